// The present stage: from a turn's answers to its pour. Nothing here reads or writes anything.
#pragma once

#include "run/answers.hpp"

namespace decant {

/// A turn's answer, and all that committing it will change.
struct Poured {
  Reply reply;
  Context context;
  std::optional<Token> issued;
  Strings revoked;
  bool unmet = false;           ///< The sentence found no answer.
  bool recorded = false;        ///< It is in the trail already.
  bool stands_as_said = false;  ///< Its shape would not pour it again, so it is stored whole.
};

/// The pour so far: a part that is awaited is `pending`.
Poured present(const Dialogue& dialogue, const Answers& answers);

/// A write that has just been made.
Poured present_receipt(const Dialogue& dialogue, const Shape& write, const Filling& filling,
                       const Outcome& outcome, double ms);

/// A pour's last touch: the offer to resume, what was said and understood, and that it is whole.
void finish(const Dialogue& dialogue, Poured& poured);

/// `fresh` shows `turn`, which the dialogue stands at, with today's data. It is a new turn only if
/// that changed what the next sentence could refer to.
void keep_if_unchanged(const Dialogue& dialogue, const Turn& turn, Poured& fresh);

}  // namespace decant
