// The plan stage: what to run, ask or propose. Nothing here reads or writes anything.
#pragma once

#include <variant>

#include "plan/dialogue.hpp"
#include "plan/input.hpp"

namespace decant {

/// A step to offer as a chip.
struct Offer {
  const Shape* shape = nullptr;
  Record args;
};

/// What a pour says under its parts, so that nothing that was asked for is dropped in silence.
struct Footnotes {
  Strings texts;
  std::vector<Offer> offers;
  std::vector<FactAnswer> answers;  ///< These go above the parts.
};

/// Answer a shape, ask for what it lacks, or propose its write.
struct Visit {
  const Shape* shape = nullptr;
  Draft draft;
  Arguments arguments;
  std::string notice;                ///< What its form or confirmation should point out.
  std::vector<ShapeRequest> beside;  ///< Other reads of the same message, as further parts.
  Footnotes footnotes;
};

/// Say something that needs no data.
struct Remark {
  Reply::Kind kind = Reply::Kind::answer;
  std::string phrase;
  std::string text;
  std::string reason;            ///< For the verify strip.
  std::vector<Offer> offers;     ///< With none, the usual ways on are offered.
  bool unmet = false;            ///< The sentence found no answer.
  const Shape* about = nullptr;  ///< The shape that it concludes, if it does.
};

/// Answer questions of fact, and nothing else.
struct Quote {
  Footnotes footnotes;
};

/// The shape is not open to this visitor.
struct Gate {
  const Shape* shape = nullptr;
  Record args;
  std::string why;  ///< Set when it is not the persona that bars the way, but a cap on guests.
};

/// Show a stored turn. With a notice it is a new turn, which adds that.
struct Repeat {
  std::string turn;
  std::string notice;
};

struct SignOut {};

using Plan =
    std::variant<Visit, Remark, Quote, Gate, Repeat, Input::Confirm, Input::Cancel, SignOut>;

/// A remark that the words could not be acted on.
Remark doubt(const Spec& spec, std::string text, std::string reason);

/// Every road to a shape goes through this, and so through its guard.
Plan plan_visit(const Dialogue& dialogue, const Shape& shape, Arguments arguments);

/// Several requests as one pour: the reads as its parts, and the writes proposed in turn.
Plan plan_requests(const Dialogue& dialogue, std::vector<ShapeRequest> requests);

Plan plan_cancel(const Dialogue& dialogue);

/// For anything but a sentence and a rewind.
Plan plan_input(const Dialogue& dialogue, const Input& input);

/// Shows `turn`, which the dialogue stands at, again.
Plan plan_again(const Dialogue& dialogue, const Turn& turn);

/// What an address shows. With no shape, a greeting.
Plan plan_place(const Dialogue& dialogue, const Shape* shape, const Record& args);

}  // namespace decant
