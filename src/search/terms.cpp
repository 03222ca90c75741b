#include "search/terms.hpp"

#include <fmt/core.h>

#include <charconv>

#include "encoder/encoder.hpp"
#include "language/words_literal.hpp"

namespace decant {

namespace {

/// The number that the text starts with, and the rest. All of the text is left if there is none.
std::pair<double, std::string_view> leading_number(std::string_view text) {
  double number = 0;
  const size_t length = std::min(text.find_first_not_of("0123456789."), text.size());
  const auto read = std::from_chars(text.begin(), text.begin() + length, number);
  return {number, read.ec == std::errc() ? text.substr(length) : text};
}

}  // namespace

bool is_real_word(std::string_view word, const Encoder& encoder) {
  return is_stop_word(word) || encoder.knows_word(word) || encoder.knows_word(singular(word));
}

std::string measure_key(double number, std::string_view unit) {
  const auto [factor, base] = leading_number("search.units"_words.value(unit));
  return base.empty() ? "" : fmt::format("{:.9g}{}", number * factor, base.substr(1));
}

Strings terms_of(std::string_view text) {
  Strings words = words_of(text);
  Strings terms;
  for (size_t at = 0; at < words.size(); ++at) {
    const auto [number, rest] = leading_number(words[at]);
    const bool unit_follows = rest.empty() && at + 1 < words.size();
    std::string measure = rest.size() == words[at].size()
                              ? ""
                              : measure_key(number, unit_follows ? words[at + 1] : rest);
    at += unit_follows && !measure.empty() ? 1 : 0;
    terms.push_back(measure.empty() ? std::move(words[at]) : std::move(measure));
  }
  return terms;
}

Strings keys_of(std::string_view text) {
  Strings keys = terms_of(text);
  for (std::string& key : keys) {
    key = singular(key);
  }
  return keys;
}

}  // namespace decant
