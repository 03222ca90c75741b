// The plan for a typed sentence: an answer to the form, a move in the dialogue, or requests.
#pragma once

#include "language/assent.hpp"
#include "plan/plan.hpp"

namespace decant {

/// What the interpret and resolve stages need to know of the dialogue.
Situation situation_of(const Dialogue& dialogue);

/// "Yes", "no" and the like answer what the turn on screen asked, and need no model.
std::optional<Plan> plan_assent(const Dialogue& dialogue, Assent assent);

/// `form` is the same words taken as an answer to the open draft, if there is one.
Plan plan_sentence(const Dialogue& dialogue, const Understanding& heard, const FormAnswer& form);

}  // namespace decant
