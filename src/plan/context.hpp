// What one turn leaves for the next. Each turn has its own, so two tabs never share one.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "resolve/understanding.hpp"

namespace decant {

/// A shape that was begun and is not done: a form, or a confirmation not yet given.
struct Draft {
  std::string shape;
  Record args;          ///< The answers accepted so far.
  Record rejected;      ///< Answers that were not, kept so that the form can show them...
  Record errors;        ///< ...with these messages.
  std::string awaited;  ///< The field that a typed answer goes to.
  std::string token;    ///< Set while its confirmation is showing.
  Record choices;       ///< By field: the `{value, label}` options to which a rule narrowed it.
  std::vector<ShapeRequest> agenda;  ///< What was asked for with it, and comes once it is done.
  std::string id;  ///< The same through every edit. Each of its tokens starts with it.
  /// Of a managed edit: the row's id, and a digest of each value that the form showed.
  Record seen;
};

struct Context {
  std::string area;
  std::string shape;  ///< The read that is on screen, with its...
  Record args;        ///< ...arguments.
  std::vector<Listed> screen;
  std::optional<Draft> open;
  std::vector<Draft> paused;       ///< Interrupted drafts, the latest last.
  bool offered = false;            ///< This turn asked whether to resume the latest of them.
  std::optional<Draft> gated;      ///< What to carry on with after signing in.
  std::vector<RowAction> actions;  ///< Of the computed rows on screen.
  Record focus;   ///< The values last spoken of, by argument name, the latest last.
  Record wishes;  ///< The dates and numbers that were searched with, for the next shape to take.
  std::optional<ShapeRequest> undo;  ///< What would take back the last write.
  std::string written;               ///< The write that this turn made, if any.
  int64_t misses = 0;  ///< How many sentences in a row, up to this one, found no answer.

  std::string language;  ///< Of the last sentence typed, if the application has several.

  /// The open draft, or else the one that this turn interrupted. Null if there is neither.
  const Draft* form_at_hand() const;
  /// The open or paused draft of that shape.
  const Draft* draft_of(std::string_view name) const;
  Draft* draft_of(std::string_view name);
};

Value encode(const Context& context);
/// With a note of the language in which its open form was shown.
Value encode(const Context& context, const Spec& spec);
/// Whether that was another language than the spec's.
bool is_in_other_language(const Value& encoded, const Spec& spec);

/// Drops whatever names a shape that the spec no longer has.
Context decode_context(const Value& encoded, const Spec& spec);

}  // namespace decant
