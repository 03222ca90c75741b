// One change to one row, for the rules that judge a write by all that it did.
#pragma once

#include <string>

#include "base/value.hpp"

namespace decant {

struct Edit {
  enum class Kind { insert, update, remove };

  Kind kind = Kind::insert;
  std::string entity;
  std::string id;
  Record counts;  ///< For an update of a row that nobody owns: the ints that it set, as they were.
};

}  // namespace decant
