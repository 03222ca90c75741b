// Signing in and out. A code is read here and goes no further: not to a draft, a pour or a log.
#pragma once

#include "turn/state.hpp"

namespace decant {

/// Whether the answers are `SignIn` or `SignOut`.
bool changes_account(const Answers& answers);

/// Sends a code, tries one, or signs out, and gives what to show then.
Task<Answers> change_account(TurnState& turn, const Answers& answers);

/// Masks what may be a sign-in code, and gives it if it is to be tried. Where another form could
/// take the digits, as a postcode, only the real code is one.
Task<std::string> take_code(TurnState& turn, std::string& text);

}  // namespace decant
