// Where a conversation stands as a turn begins.
#pragma once

#include <optional>
#include <string>

#include "identity/identity.hpp"
#include "plan/context.hpp"
#include "pour/pour.hpp"

namespace decant {

struct Dialogue {
  const Spec& spec;
  Identity identity;
  std::string turn;    ///< This turn's id. Empty at an address, which is no turn.
  std::string parent;  ///< The turn on screen, and...
  Context before;      ///< ...what it left.

  /// A form that is still on screen, though its write has been made, in another tab or turn.
  struct Finished {
    std::string shape;
    std::string receipt;  ///< That turn.
  };
  std::optional<Finished> finished;

  std::string said;
  std::optional<Understood> understood;

  bool may_use(const Shape& shape) const { return shape.allows(identity.persona); }
};

}  // namespace decant
