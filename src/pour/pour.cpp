#include "pour/pour.hpp"

namespace decant {

std::string_view type_of(const Part& part) {
  return kPartTypes.at(part.body.index());
}

std::string_view kind_name(Reply::Kind kind) {
  return kPourKinds.at(static_cast<size_t>(kind));
}

}  // namespace decant
