// `$name.path` references in plans, parts, chips and wording.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/locale.hpp"
#include "base/value.hpp"

namespace decant {

/// Replaces the references throughout an expression. A string that is one reference becomes that
/// value, "[$x]" is x as an array (empty when null), and any other string is interpolated. A
/// record loses the members whose reference is null, so an argument not given filters nothing.
Value evaluate(const Value& expression, const Record& scope, const Locale& locale);

/// Writes each reference as the locale displays it. `$` before anything but a letter is itself,
/// and `{name? text}` is that text only when `name` is truthy.
std::string interpolate(std::string_view wording, const Record& scope, const Locale& locale);

/// The same two, with each reference in a text written by `write`.
using WriteReference = std::function<std::string(std::string_view path, const Value& value)>;
Value evaluate(const Value& expression, const Record& scope, const WriteReference& write);
std::string substitute(std::string_view wording, const Record& scope, const WriteReference& write);

/// For a program to read: a string as it is, null as nothing, and the rest as JSON.
std::string as_plain_text(const Value& value);

/// The names, joined by dots, that the text starts with. A full stop after them is not included.
std::string_view leading_path(std::string_view text);

/// The first name of each reference in an expression.
Strings names_used(const Value& expression);

}  // namespace decant
