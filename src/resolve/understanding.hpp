// What is made of a visitor's words.
#pragma once

#include <string>
#include <vector>

#include "interpret/situation.hpp"
#include "language/move.hpp"
#include "quote/quotation.hpp"

namespace decant {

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
  Strings unexplained;  ///< The names, numbers, dates and operators left over, as they were typed.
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
  /// `amends`: they hold a new value for the form, among other words.
  enum class How { none, unlikely, amends, possible, certain };

  How how = How::none;
  Arguments arguments;  ///< Null clears an answer, as a new colour clears the chosen variant.
};

/// How far words that sound like a question may be an answer to the form at hand.
enum class FormClaim { none, weak, strong };

/// One thing that was asked for.
struct ShapeRequest {
  std::string shape;
  Arguments arguments;
  size_t begin = 0;  ///< Bytes of the message.
  size_t end = 0;
};

/// A question of fact, and what the business has written that answers it.
struct FactAnswer {
  std::string question;
  std::optional<Quotation> quotation;  ///< Nothing: the answer is not known.
  bool is_sure = false;  ///< Otherwise the quotation is only the nearest that was found.
  const Shape* shows_row = nullptr;  ///< With the row that it is about, if it is about one.
  Record row;
  double ms = 0;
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

  /// In the order said, and empty when the outcome is `ask` with a doubt. The first is `best`, or
  /// `guarded`. A later one too may be closed to the persona: check each guard.
  std::vector<ShapeRequest> requests;
  /// With the doubt `close`: two or three shapes that the persona may use, best first.
  std::vector<ShapeRequest> guesses;
  /// A move asks for no shape: the outcome is `ask`, and the words answer no form.
  Move move = Move::none;
  /// The clauses, as typed, that were said beside `requests` and fit no shape.
  Strings unanswered;
  /// Its questions of fact, which are in neither of those. With any, there may be no request.
  std::vector<FactAnswer> answers;
  /// It was taught, or is plainly a managed shape's, and so is no question of fact.
  bool is_settled = false;
  /// A managed request with its own verb and rows, which no open form takes for an answer.
  bool stands_alone = false;
  bool is_late = false;  ///< The budget ran out, and none of this is to be acted on.
  std::string gloss;     ///< For tools: the English that was read, if it was not typed.
};

}  // namespace decant
