// Keeping the jobs of verbs with `at` in step with their rows.
#pragma once

#include "db/connection.hpp"
#include "spec/spec.hpp"

namespace decant {

/// Sets, moves or ends the timers of one row, which may be gone. With no id, of every row.
Result<> set_timers(Transaction& transaction, const Spec& spec, const Entity& entity,
                    const std::string& id = {});

/// Whether the row is there, and still one that the timer is for.
Result<bool> timer_stands(Connection& connection, const Spec& spec, const Timer& timer,
                          const std::string& id);

/// The visitor who owns a row. Empty if nobody does.
Result<std::string> owner_of(Connection& connection, const Entity& entity, std::string_view id);

/// Makes a row's timers run for its new owner.
Result<> hand_over_timers(Transaction& transaction, const Spec& spec, const Entity& entity,
                          const std::string& id, std::string_view owner);

}  // namespace decant
