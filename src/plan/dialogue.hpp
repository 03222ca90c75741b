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

  std::string gloss;     ///< Of what was said, unless that was English.
  std::string language;  ///< That it was said in, if the application has several.

  /// What the word lists are to read.
  const std::string& in_english() const { return gloss.empty() ? said : gloss; }
  bool may_use(const Shape& shape) const { return identity.may_use(shape); }

  /// The open draft, or one that only a quotation or a fixed text has put aside. Null if neither.
  const Draft* form_in_view() const {
    const Shape* read = spec.shape(before.shape);
    const bool is_covered =
        !before.open && ((read && !read->plan.empty()) || !before.written.empty());
    return is_covered ? nullptr : before.form_at_hand();
  }
};

}  // namespace decant
