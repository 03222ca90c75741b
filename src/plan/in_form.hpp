// What a sentence does while a form is at hand: answers it, corrects it, or leaves it be.
#pragma once

#include "plan/plan.hpp"
#include "resolve/understanding.hpp"

namespace decant {

Plan carry_on(const Dialogue& dialogue, const Draft& draft, Arguments arguments = {});

/// Inside a form, the words are an answer unless they are plainly about something else.
std::optional<Plan> plan_answer(const Dialogue& dialogue, const Understanding& heard,
                                const FormAnswer& form);

/// A statement that fits nothing is no reason to put a form aside.
std::optional<Plan> plan_staying(const Dialogue& dialogue, const Understanding& heard,
                                 std::vector<Offer> guesses);

/// Another row for the open write takes the place of its own, but not of those that wait behind it.
/// Its own waits too, if the words add to it or correct one of those.
void keep_waiting_items(const Dialogue& dialogue, Visit& visit);

FormClaim form_claim(const Dialogue& dialogue, const FormAnswer& form);

}  // namespace decant
