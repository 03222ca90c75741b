// A reply as a tool's result, and a confirmation as a question for the person.
#pragma once

#include "mcp/offering.hpp"
#include "pour/pour.hpp"

namespace decant {

/// Structured content with a short text. It never holds a confirmation's token. `conversation` is
/// given back if there is one, and `link` is where the person can confirm.
Record tool_result(const Offering& offering, const Reply& reply, const std::string& conversation,
                   const std::string& link = {});

/// A result that tells the model what it did wrong.
Record tool_mistake(const std::string& text);

/// The parameters of `elicitation/create`, for a reply that asks for a confirmation.
Record elicitation_for(const Reply& reply);

/// Only a form that came back with its box ticked is a yes.
bool is_approval(const Value& elicited);

}  // namespace decant
