// What a conversation's step expects of its reply.
#pragma once

#include "base/result.hpp"
#include "pour/pour.hpp"

namespace decant {

inline const Strings kExpectationKeys{"kind",   "shape", "area",  "args",   "parts",
                                      "items",  "chips", "shows", "hides",  "awaits",
                                      "errors", "error", "same",  "mailed", "notified"};

/// A line for each way in which the reply differs. `same` is the reply that the key `same` names.
Strings differences(const Record& expected, const Result<Reply>& reply, const Reply* same);

/// Each expected text must be in one of the messages, and `[]` expects that there are none.
Strings differences(const std::string& key, const Value& expected, const Strings& messages);

}  // namespace decant
