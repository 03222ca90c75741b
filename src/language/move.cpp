#include "language/move.hpp"

#include <algorithm>

#include "language/sentence.hpp"
#include "language/words_literal.hpp"

namespace decant {

Move read_move(std::string_view text) {
  const Sentence sentence(text);
  Move said = Move::none;
  bool acknowledges = false;
  for (size_t at = 0; at < sentence.size();) {
    const size_t nod = sentence.phrase_at(at, "moves.acknowledgement"_words);
    size_t length = std::max(nod, sentence.phrase_at(at, "moves.filler"_words));
    length = std::max(length,
                      said == Move::farewell ? sentence.phrase_at(at, "moves.parting"_words) : 0);
    Move here = Move::none;
    for (size_t move = 1; move < kMoveNames.size(); ++move) {
      const WordList& phrases = word_list(std::string("moves.").append(kMoveNames.at(move)));
      if (const size_t found = sentence.phrase_at(at, phrases); found > length) {
        length = found;
        here = static_cast<Move>(move);
      }
    }
    if (length == 0) {
      return Move::none;
    }
    acknowledges = acknowledges || nod > 0;
    said = std::max(said, here);
    at += length;
  }
  return said == Move::none && acknowledges ? Move::thanks : said;
}

}  // namespace decant
