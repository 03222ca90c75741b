// A training example's entity annotations, from Rasa's syntax to Decant's.
#pragma once

#include <functional>

#include "base/result.hpp"
#include "base/value.hpp"

namespace decant::rasa {

struct Annotation {
  size_t begin = 0;  ///< Bytes of the example's text.
  size_t end = 0;
  std::string entity;
  std::string role;
  std::string value;  ///< The words themselves, unless another is given.
};

struct Annotated {
  std::string text;
  std::vector<Annotation> annotations;  ///< In order, and apart.
};

/// Reads `[words](entity)`, `[words](entity:value)`, `[words]{json}` and `[words][{json}, …]`, of
/// which the first entity counts. Any other bracket is text. The error is for JSON that does not
/// parse, or names no entity.
Result<Annotated> read_annotated(std::string_view example);

/// As a line of examples.txt. `argument_of` gives an empty name for words that are not to be
/// marked.
std::string as_example(const Annotated& example,
                       const std::function<std::string(const Annotation&)>& argument_of);

}  // namespace decant::rasa
