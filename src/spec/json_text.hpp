// JSON with its comments, layout and lines, so that a program can read a file that a person keeps,
// and edit it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"
#include "base/value.hpp"

namespace decant {

/// One value, with the text around it. An untouched tree prints back byte for byte.
struct JsonText {
  std::string before;  ///< The white space and comments above it.
  std::string name;    ///< Its key, in an object.
  std::string head;    ///< That key and its colon, as they are spelled.
  std::string token;   ///< A scalar as it is spelled, or the opening bracket.
  std::vector<JsonText> children;
  std::string closing;  ///< What stands before the closing bracket.
  std::string gap;      ///< What stands before its comma.
  std::string after;    ///< A comment that ends its line.
  int line = 1;         ///< Where it was read, from its key on.

  /// The error is `invalid_json`.
  static Result<JsonText> parse(std::string_view text);
  std::string print() const;
  Value value() const;

  bool is_object() const { return token == "{"; }
  bool is_text() const { return token.starts_with('"'); }
  bool is_array() const { return token == "["; }

  /// Adds a last child, laid out like the others. `key` is ignored in an array.
  JsonText& append(const std::string& key, const Value& member);
  /// The indentation of the line that it starts; nothing if it shares a line.
  std::optional<size_t> indentation() const;
  /// Moves all of its lines to the right, or the left.
  void shift(int columns);
};

/// The JSON with `text` added to the array at `path`, unless it is there already. The last key is
/// created if it is absent, and a lone string there becomes an array. Nothing else changes.
Result<std::string> append_text(std::string_view json, const Strings& path, std::string_view text);

/// As a person would write it: whatever fits in 100 columns stays on one line.
std::string lay_out_json(const Value& value);

}  // namespace decant
