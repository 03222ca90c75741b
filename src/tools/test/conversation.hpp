// Replaying a conversation file: steps, each with what its reply must hold.
#pragma once

#include <functional>

#include "app/application.hpp"
#include "pour/pour.hpp"
#include "spec/fault.hpp"

namespace decant {

struct Conversation {
  struct Step {
    int line = 0;
    Value written;
  };

  std::string file;  ///< Relative to the application.
  Strings staff;
  std::vector<Step> steps;
  std::optional<Instant> starts;  ///< Where its clock begins. Unset: now.
};

/// Those in conversations/, in order of name.
Result<std::vector<Conversation>, Faults> read_conversations(const Path& folder);

/// How the visitors, each known by a name, reach the application.
struct Stage {
  std::function<Result<Reply>(const std::string& visitor, const Value& body)> utter;
  std::function<Result<Reply>(const std::string& visitor, const std::string& address)> open;
};

/// Plays a conversation on a fresh copy of the seeds, with a clock and a mailbox of its own. The
/// error gives the first step that went otherwise, and how. By default visitors are in process.
/// The copy is in a `scratch_database` beside `database`.
Result<> replay(const Conversation& conversation, std::shared_ptr<const Spec> spec, Models models,
                const std::string& database, const std::function<Stage(Application&)>& stage = {});

}  // namespace decant
