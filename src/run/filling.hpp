// Fitting a visitor's answers to a shape's input.
#pragma once

#include "identity/identity.hpp"
#include "plan/context.hpp"
#include "pour/pour.hpp"
#include "rows/titles.hpp"

namespace decant {

struct Filling {
  Draft draft;
  Record args;      ///< The draft's, with defaults: what a plan gets.
  Record scope;     ///< The same with a row for each reference: what wording gets.
  Strings missing;  ///< Required and not given, or given wrongly.
  Record changed;   ///< What this turn gave.
  std::string prompt;
  Record found;  ///< By reference: the `{value, label}` of the rows that a search for it found.
  std::string notice;  ///< Of an edit whose row was changed by someone else meanwhile.

  bool complete() const { return missing.empty(); }

  /// Turns down a field's answer. If it replaced a good one in `earlier`, that one is kept.
  void reject(const std::string& field, const std::string& message, const Record& earlier);
};

/// A reference may be given as `{find: words}`, and for a list `id` then holds those it has
/// already.
inline constexpr std::string_view kFindMember = "find";

/// Reads references through the visitor's own eyes, so an id that they cannot see is no row.
class Filler {
 public:
  Filler(Connection& connection, const Spec& spec, const Identity& identity, const Shape& shape);

  /// Applies `changes` to the draft, and checks every answer. Null clears one.
  Result<Filling> fill(const Draft& draft, const Record& changes);

  /// The rows with these ids, as choices.
  Result<std::vector<Form::Option>> options_among(const Field& field, const Strings& ids);

  Result<bool> has_no_row_for(const Field& field);

  /// All the choices for a field, or none where they would be too many to list.
  Result<std::vector<Form::Option>> options_for(const Field& field, const Record& args);

  Result<Form> form(const Filling& filling);

 private:
  Rows rows_of(const Field& field);
  Titles titles();
  Result<> accept(const Field& field, const Value& given, Filling& filling);
  Result<Value> default_for(const Field& field);
  Result<> check_uploads(const Field& field, const Value& addresses, const Filling& filling);

  // In options.cpp.
  Result<Form::Option> option_of(const Record& row);
  Result<std::vector<Form::Option>> options_of(const std::vector<Record>& rows);
  bool is_searchable(const Field& field) const;
  /// By id, by title or, with `loosely`, by words of the title that only one row has.
  Result<Value> row_named(const Field& field, const std::string& name, bool loosely,
                          Filling& filling);
  Result<Value> rows_given(const Field& field, const Value& given, Filling& filling);

  // In editing.cpp.
  bool is_as_stored(const Field& field, const Value& given, const Filling& filling) const;
  Result<> keep_changes(const Draft& before, Filling& filling);

  // In form.cpp.
  Result<Form::Input> input_for(const Field& field, const Filling& filling);
  Result<> add_options(const Field& field, const Filling& filling, Form::Input& input);

  Connection& connection_;
  const Spec& spec_;
  const Identity& identity_;
  const Shape& shape_;
};

}  // namespace decant
