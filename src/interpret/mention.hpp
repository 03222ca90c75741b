// The values and rows that a sentence names, which bear on the shape that it asks for.
#pragma once

#include <string>

namespace decant {

/// Bytes of the sentence that stand for a value.
struct Mention {
  enum class Kind {
    row,        ///< By id, name or part of a name.
    catalogue,  ///< A word of a searchable entity's rows that singles none out: "earrings".
    on_screen,  ///< "the second one", "it"
    facet,
    money,
    number,
    date,
    time,
    email
  };

  Kind kind = Kind::row;
  size_t begin = 0;
  size_t end = 0;
  std::string entity;  ///< For the first four kinds, if it is known.
};

}  // namespace decant
