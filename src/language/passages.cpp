#include "language/passages.hpp"

#include <cctype>

#include "base/text.hpp"
#include "language/words_literal.hpp"

namespace decant {
namespace {

/// Text with no full stops is cut at a space once it is this long.
constexpr size_t kLongestPassage = 360;

bool is_alphabetic(char letter) {
  return std::isalpha(static_cast<unsigned char>(letter)) != 0;
}

/// Whether the full stop at the end of `before` belongs to its last word. ICU's rules would do,
/// but that they never end a sentence before a small letter, and many catalogues are all in those.
bool is_abbreviated(std::string_view before, char next) {
  before.remove_suffix(1);
  const size_t space = before.find_last_of(" (");
  const std::string word = lower(before.substr(space == std::string_view::npos ? 0 : space + 1));
  const bool is_initial = word.size() == 1 && is_alphabetic(word[0]);
  const bool is_dotted =
      word.size() > 2 && word[word.size() - 2] == '.' && is_alphabetic(word.back());
  const bool goes_on = std::isupper(static_cast<unsigned char>(next)) == 0;
  return "questions.titles"_words.has(word) || (is_initial && !goes_on) ||
         (goes_on && (is_dotted || "questions.abbreviations"_words.has(word)));
}

/// Whether the space at `at` follows the end of a sentence.
bool ends_sentence(std::string_view text, size_t at) {
  std::string_view before = text.substr(0, at);
  for (const std::string_view closing : {")", "\"", "”", "’"}) {
    before.remove_suffix(before.ends_with(closing) ? closing.size() : 0);
  }
  const size_t next = text.find_first_not_of(' ', at);
  return before.ends_with('!') || before.ends_with('?') ||
         (before.ends_with('.') && next != std::string_view::npos &&
          !is_abbreviated(before, text[next]));
}

Passage piece_of(const TextBlock& block, std::string_view words) {
  const auto begin = static_cast<size_t>(words.data() - block.text.data());
  Passage passage{.text = std::string(words)};
  for (const TextLink& link : block.links) {
    if (link.begin < begin + words.size() && begin < link.end) {
      passage.links.push_back({std::max(link.begin, begin) - begin,
                               std::min(link.end - begin, words.size()), link.url});
    }
  }
  return passage;
}

std::vector<Passage> sentences_of(const TextBlock& block) {
  std::vector<Passage> sentences;
  const std::string_view text = block.text;
  for (size_t begin = 0, at = 0; at <= text.size(); ++at) {
    const bool ends = at == text.size() || text[at] == '\n' ||
                      (text[at] == ' ' && (at - begin >= kLongestPassage ||
                                           ends_sentence(text.substr(begin), at - begin)));
    if (const std::string_view words = ends ? trim(text.substr(begin, at - begin)) : "";
        !words.empty()) {
      sentences.push_back(piece_of(block, words));
    }
    begin = ends ? at : begin;
  }
  return sentences;
}

}  // namespace

std::vector<Passage> passages_of(const std::vector<TextBlock>& blocks) {
  std::vector<Passage> passages;
  std::string heading;
  size_t section = 0;
  std::string lead;
  for (const TextBlock& block : blocks) {
    bool opens = true;
    if (!lead.empty() && (block.opens_list || block.kind != TextBlock::Kind::line)) {
      lead.clear();
      ++section;
    }
    if (block.opens_list && !passages.empty() && passages.back().section == section &&
        passages.back().text.ends_with(':')) {
      lead = passages.back().text;
      passages.back().section = ++section;
    }
    if (block.kind == TextBlock::Kind::heading) {
      heading = block.text;
      ++section;
      continue;
    }
    for (Passage& sentence : sentences_of(block)) {
      if (opens && sentence.text.ends_with('?')) {
        heading = sentence.text;
        ++section;
        continue;
      }
      sentence.heading = heading;
      sentence.section = section;
      sentence.lead = lead;
      sentence.marker = opens ? block.marker : "";
      sentence.opens_block = std::exchange(opens, false);
      passages.push_back(std::move(sentence));
    }
  }
  return passages;
}

std::vector<Passage> passages_of(std::string_view text) {
  std::vector<TextBlock> blocks;
  for (std::string& line : split(text, '\n')) {
    blocks.push_back({.text = std::move(line)});
  }
  return passages_of(blocks);
}

}  // namespace decant
