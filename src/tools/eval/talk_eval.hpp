// Scores an application on whole conversations.
#pragma once

#include "app/application.hpp"
#include "tools/eval/eval.hpp"
#include "tools/eval/talk.hpp"

namespace decant {

struct TalkEvaluation {
  Share turns;         ///< Of typed turns: all that is wanted holds.
  Share talks;         ///< Of conversations: every turn is right.
  Share wrong_writes;  ///< Of typed turns: a confirmation that was not asked for.
  std::map<std::string, Share> turns_by_kind;
  Recognition recognition;
  std::vector<Miss> misses;
};

/// Each is played by a new visitor on a fresh copy of the seeds, in a `scratch_database` beside
/// `database`.
Result<TalkEvaluation> evaluate_talks(std::span<const Talk> talks,
                                      const std::shared_ptr<const Spec>& spec, const Models& models,
                                      const std::string& database);

}  // namespace decant
