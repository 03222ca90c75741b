// Where a visitor stands when they speak, and what is made of their words.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/clock.hpp"
#include "rows/rows.hpp"
#include "spec/spec.hpp"

namespace decant {

/// The rows that one part shows, in order.
struct Listed {
  std::string part;    ///< Its shape, whose name, label and triggers can point at it. May be empty.
  std::string entity;  ///< Empty when only the ids are known.
  Strings ids;
};

struct Situation {
  std::string persona;
  std::string area;  ///< Empty on a first turn.
  /// The lead first. If that is a single row, it is what "it" means, and the last list that the
  /// visitor saw comes second, for "the third one".
  std::vector<Listed> screen;
  std::string last_shape;  ///< The question on screen, which "cheaper" or "in blue" refines.
  Record last_args;
  Viewer viewer;
  Instant now;
  std::optional<ScopeMode> scope;  ///< Overrides the spec's.
};

/// A reference that fits several rows, or none.
struct Unclear {
  std::string argument;
  std::string words;        ///< What was said for it.
  Strings candidates;       ///< Ids, best first. Empty for "the third" of two, or an unknown name.
  bool off_screen = false;  ///< It pointed at the screen, and no such row is there.
};

struct Arguments {
  Record said;  ///< Only what the words hold: no defaults.
  std::vector<Unclear> unclear;
  std::vector<Arguments> more;  ///< Further items for the same shape: "two mugs and four candles".
  bool refines = false;         ///< `said` changes the last question's arguments; null removes one.
};

/// A form that is on screen.
struct OpenForm {
  const Shape& shape;
  Record args;          ///< The answers so far.
  std::string awaited;  ///< The field that was asked for. Empty while a confirmation shows.
};

struct FormAnswer {
  /// `possible`: the words would do as the awaited text, but so would a change of topic.
  /// `unlikely`: they name no row that could be chosen, so any other reading is better.
  enum class How { none, unlikely, possible, certain };

  How how = How::none;
  Arguments arguments;  ///< Null clears an answer, as a new colour clears the chosen variant.
};

/// `ask` with no doubt and a `best` means that the shape is clear and a reference is not.
struct Understanding {
  enum class Outcome { shape, ask, gate };
  enum class Doubt { none, unknown, unsupported, close, negated };

  Outcome outcome = Outcome::ask;
  Doubt doubt = Doubt::none;
  std::string best;     ///< The top shape or area that the persona may use, whatever the outcome.
  std::string rival;    ///< The other of two close candidates.
  std::string guarded;  ///< For `gate`: the shape that was meant.
  double confidence = 0;
  Arguments arguments;  ///< For `best`, or for `guarded`.
};

}  // namespace decant
