#include "language/phrasebook/tokens.hpp"

#include "base/text.hpp"
#include "language/words.hpp"

namespace decant {
namespace {

/// With every byte where it was.
std::string without_apostrophes(std::string_view text) {
  std::string spaced(text);
  replace_each(spaced, "’", "   ");
  for (const char mark : {'\'', '`'}) {
    std::ranges::replace(spaced, mark, ' ');
  }
  return spaced;
}

TypedWord token_at(std::string_view text, Word::Kind kind, size_t begin, size_t end) {
  const std::string_view typed = text.substr(begin, end - begin);
  return {.kind = kind,
          .typed = std::string(typed),
          .lower = lower(typed),
          .folded = fold(typed),
          .begin = begin,
          .end = end};
}

/// Whatever stands between two words, such as a thumb that points down, is not to be lost.
void add_gap(std::vector<TypedWord>& tokens, std::string_view text, size_t end) {
  const size_t from = tokens.empty() ? 0 : tokens.back().end;
  const std::string_view gap = trim(text.substr(from, end - from));
  if (!gap.empty() && gap != "-") {
    const auto begin = static_cast<size_t>(gap.data() - text.data());
    tokens.push_back(token_at(text, Word::Kind::mark, begin, begin + gap.size()));
  }
}

bool goes_on_code(const std::vector<TypedWord>& tokens, size_t at) {
  const auto is = [&](size_t place, Word::Kind kind) {
    return place < tokens.size() && tokens[place].kind == kind;
  };
  const auto touches = [&](size_t place) {
    return place < tokens.size() && tokens[place - 1].end == tokens[place].begin;
  };
  const auto is_dash = [&](size_t place) {
    return place > 0 && tokens[place].lower == "-" && touches(place) && touches(place + 1) &&
           is(place - 1, Word::Kind::letters) && is(place + 1, Word::Kind::digits);
  };
  const bool changes = (is(at - 1, Word::Kind::letters) && is(at, Word::Kind::digits)) ||
                       (is(at - 1, Word::Kind::digits) && is(at, Word::Kind::letters));
  return (touches(at) && changes) || is_dash(at) || is_dash(at - 1);
}

}  // namespace

bool TypedWord::ends_clause() const {
  return kind == Word::Kind::mark && among(folded, ", . ; : ! ? ¿ ¡ ( ) ... \n");
}

std::vector<TypedWord> tokens_of(std::string_view text) {
  const Sentence sentence(without_apostrophes(text));
  const std::string& spaced = sentence.text();
  std::vector<TypedWord> tokens;
  for (size_t at = 0; at < sentence.size(); ++at) {
    const Word& word = sentence.word(at);
    add_gap(tokens, spaced, word.begin);
    tokens.push_back(token_at(spaced, word.kind, word.begin, word.end));
  }
  add_gap(tokens, spaced, spaced.size());
  const auto has_small_letters = [&](const TypedWord& token) {
    return token.is_word() && text.substr(token.begin).starts_with(token.lower);
  };
  const bool capitals_count = std::ranges::any_of(tokens, has_small_letters);
  for (size_t at = 1; at < tokens.size(); ++at) {
    TypedWord& token = tokens[at];
    token.has_capital = capitals_count && token.is_word() && !has_small_letters(token) &&
                        !tokens[at - 1].ends_clause();
    token.in_code = goes_on_code(tokens, at);
  }
  // A name may open a clause: "Camila Duarte".
  for (size_t at = 0; at + 1 < tokens.size(); ++at) {
    tokens[at].opens_name = tokens[at + 1].has_capital && !has_small_letters(tokens[at]);
  }
  return tokens;
}

}  // namespace decant
