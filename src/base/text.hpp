// UTF-8 text: checking, folding, cutting and comparing.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace decant {

bool valid_utf8(std::string_view bytes);
size_t count_characters(std::string_view text);

/// Without case, accents or compatibility forms, for matching: "Café" is "cafe".
std::string fold(std::string_view text);
std::string lower(std::string_view text);
std::string capitalise(std::string_view text);

/// Without the white space, of any script, at either end.
std::string_view trim(std::string_view text);
std::vector<std::string> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& pieces, std::string_view separator);

/// Whether there was any to replace. An empty `from` is found nowhere.
bool replace_each(std::string& text, std::string_view from, std::string_view to);

/// At most that many characters, the last being "…" when some were cut.
std::string shorten(std::string_view text, size_t characters);

/// With a space for each control character, so that it cannot steer a terminal or forge a line.
std::string printable(std::string_view text);

/// A name from a spec as lower-case words: "addToCart" and "add_to-cart" are "add to cart".
std::string name_as_words(std::string_view name);

/// Insertions, deletions, changes and swaps of neighbours, counted in bytes.
size_t edit_distance(std::string_view a, std::string_view b);

/// The candidate that `word` is most likely a typo of; empty when none is near.
std::string nearest(std::string_view word, const std::vector<std::string>& candidates);

/// Nothing unless the whole text is an integer.
std::optional<int64_t> parse_integer(std::string_view text);

std::string percent_encode(std::string_view text);
/// Leaves a malformed escape as it stands. A `+` stays a `+`.
std::string percent_decode(std::string_view text);

template <class Range, class T>
bool has(const Range& range, const T& wanted) {
  return std::find(std::begin(range), std::end(range), wanted) != std::end(range);
}

/// The first member whose `name` is that, or null.
template <class Range>
auto named(Range& range, std::string_view name) -> decltype(&*std::begin(range)) {
  for (auto& member : range) {
    if (member.name == name) {
      return &member;
    }
  }
  return nullptr;
}

}  // namespace decant
