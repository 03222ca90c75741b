// Sentences with where they were said, and labelled files of them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "resolve/understanding.hpp"

namespace decant {

struct Question {
  std::string text;
  Situation situation;
};

/// From `{text, persona?, area?, listed?, now?}`. Other keys are ignored.
Result<Question> read_question(const Value& line, const Spec& spec);

struct Case : Question {
  size_t line = 0;
  std::string shape;           ///< Empty when the right answer is a refusal.
  std::optional<Record> args;  ///< Unset when they are not labelled.
  Strings tags;
};

/// One JSON object a line: a question, with `shape`, `args?` and `tags?`. The error names the line.
Result<std::vector<Case>> read_cases(const Path& file, const Spec& spec);

}  // namespace decant
