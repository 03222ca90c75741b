// examples.txt: sentences, one to a line, under a heading for each shape.
#pragma once

#include "spec/json_text.hpp"

namespace decant {

inline constexpr std::string_view kExamplesFile = "examples.txt";

/// An object with an array of sentences for each heading, as often as it stands. Those above the
/// first heading are under "". A heading is `# name`, and a line that starts with `//` is a
/// comment.
JsonText read_examples(std::string_view text);

/// The text with one more sentence under that heading, which is added if need be.
std::string append_example(std::string_view text, const std::string& heading,
                           std::string_view sentence);

}  // namespace decant
