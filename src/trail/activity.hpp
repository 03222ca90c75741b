// What all visitors have said lately, for the owner's eyes.
#pragma once

#include <string>
#include <vector>

#include "trail/trails.hpp"

namespace decant {

/// One wording that found no answer, in any case of letters.
struct UnmetWording {
  std::string said;
  int64_t times = 0;
  Instant last;
  std::string area;
};

/// What visitors typed within a quarter of an hour, which no time zone divides.
struct Typing {
  Instant from;
  int64_t sentences = 0;
  int64_t unmet = 0;
};

/// One visitor's sentences.
struct Speaker {
  std::string visitor;
  std::string last_said;
  Instant last;
  int64_t sentences = 0;
  int64_t unmet = 0;
};

/// Newest first, without their parent, context or reply.
Result<std::vector<Turn>> recent_turns(Connection& connection, int64_t most);

/// The commonest first. Unless `by_staff` is given, whoever said it.
Result<std::vector<UnmetWording>> unmet_wordings(Connection& connection, int64_t most,
                                                 std::optional<bool> by_staff = {});

/// These three leave out what staff said.
Result<std::vector<Typing>> typing_since(Connection& connection, Instant since);
Result<int64_t> count_speakers(Connection& connection, Instant since);
/// Those who spoke last come first.
Result<std::vector<Speaker>> latest_speakers(Connection& connection, int64_t most);

}  // namespace decant
