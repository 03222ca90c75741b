#include "run/lua/constructors.hpp"

#include <fmt/core.h>

#include <array>
#include <cctype>
#include <vector>

#include "base/text.hpp"

namespace decant {

namespace {

constexpr auto kBlockOpeners =
    std::to_array<std::string_view>({"(", "[", "{", "function", "do", "if", "repeat"});
constexpr auto kBlockClosers = std::to_array<std::string_view>({")", "]", "}", "end", "until"});

bool is_word_byte(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

/// The length of the `[[...]]` or `[==[...]==]` that the text starts with, or else 0.
size_t long_bracket_length(std::string_view text) {
  const size_t second = text.starts_with('[') ? text.find_first_not_of('=', 1) : text.npos;
  if (second == text.npos || text[second] != '[') {
    return 0;
  }
  const std::string closing = fmt::format("]{}]", text.substr(1, second - 1));
  const size_t end = text.find(closing, second);
  return end == text.npos ? text.size() : end + closing.size();
}

size_t token_length(std::string_view text) {
  if (text.starts_with("--")) {
    const size_t block = long_bracket_length(text.substr(2));
    return block > 0 ? block + 2 : std::min(text.find_first_of("\r\n"), text.size());
  }
  if (const size_t block = long_bracket_length(text); block > 0) {
    return block;
  }
  size_t end = 1;
  if (text[0] == '"' || text[0] == '\'') {
    while (end < text.size() && text[end] != text[0]) {
      end += text[end] == '\\' ? 2 : 1;
    }
    return std::min(end + 1, text.size());
  }
  if (is_word_byte(text[0])) {
    return std::ranges::find_if_not(text, is_word_byte) - text.begin();
  }
  return has(std::string_view("=~<>"), text[0]) && text.substr(1).starts_with('=') ? 2 : 1;
}

/// A bracket or a block that is open. Directly inside braces, `=` can only follow a key.
struct OpenBlock {
  bool is_table = false;
  std::string names;
  int keyed = 0;
  bool computed = false;

  /// `before` holds the three tokens before the `=`, the nearest last.
  void add_key(const std::array<std::string_view, 3>& before) {
    std::string_view name = before[2];
    if (name == "]" && before[0] == "[" && before[1].size() > 2 &&
        has(std::string_view("\"'"), before[1][0])) {
      name = before[1].substr(1, before[1].size() - 2);
    }
    if (std::ranges::all_of(name, is_word_byte)) {
      names.append(names.empty() ? "" : " ").append(name);
    } else {
      computed = true;
    }
    ++keyed;
  }
};

}  // namespace

std::string with_constructor_keys(std::string_view source) {
  std::string rewritten;
  std::vector<OpenBlock> open(1);
  std::array<std::string_view, 3> before;
  while (!source.empty()) {
    const std::string_view token = source.substr(0, token_length(source));
    source.remove_prefix(token.size());
    rewritten += token == "{" ? fmt::format("({}({{", kConstructedGlobal) : std::string(token);
    if (token.starts_with("--") || std::isspace(static_cast<unsigned char>(token[0])) != 0) {
      continue;
    }
    if (has(kBlockOpeners, token)) {
      open.push_back({.is_table = token == "{"});
    } else if (has(kBlockClosers, token) && open.size() > 1) {
      if (const OpenBlock& block = open.back(); block.is_table) {
        rewritten += fmt::format(",\"{}\",{}))", block.names, block.computed ? block.keyed : 0);
      }
      open.pop_back();
    } else if (token == "=" && open.back().is_table) {
      open.back().add_key(before);
    }
    before = {before[1], before[2], token};
  }
  return rewritten;
}

}  // namespace decant
