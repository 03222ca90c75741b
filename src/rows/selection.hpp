// The SQL for the rows that a viewer may see and a filter lets through.
#pragma once

#include <string>

#include "rows/rows.hpp"

namespace decant {

/// Every value goes into `parameters`, and none into the text.
class Selection {
 public:
  Selection(const Spec& spec, const Viewer& viewer) : spec_(spec), viewer_(viewer) {}

  /// "FROM … AS t WHERE …"
  Result<std::string> from(const Entity& entity, const Record& where);

  /// A field of `t`, stored or derived. `where` narrows the children that it is derived from.
  Result<std::string> value(const Entity& entity, const Field& field, const Record& where);

  /// `from`, with the query's order, limit and offset.
  Result<std::string> page(const Entity& entity, const Query& query);

  /// "FROM … AS c WHERE …": the children of those rows that their derived fields count.
  Result<std::string> children_of(Array ids, const Entity& parent, const Entity& child,
                                  const Record& where);

  /// `from`, with each row joined to `edge`: the child that gives a `min` or `max` its value.
  Result<std::string> through_child(const Entity& entity, const Field& field, const Record& where);

  /// The filter alone, on the table with that alias, whatever the viewer may see.
  Result<std::string> conditions(const Entity& entity, const std::string& alias,
                                 const Record& where);

  /// "$n"
  std::string bind(Value value);

  Array parameters;

 private:
  Result<std::string> visibility(const Entity& entity, const std::string& alias, int depth);
  /// In restriction.cpp. Empty if the viewer's persona may see every row.
  std::string restriction(const Entity& entity, const std::string& alias, int depth);
  std::string leads_to_viewer(const Entity& entity, const std::string& alias,
                              std::string_view path);
  /// In text_match.cpp.
  std::string holds_text(const std::string& column, std::string_view text);
  Result<std::string> holds_words(const Entity& entity, const std::string& alias,
                                  const Value& wanted);
  Result<std::string> children(const Entity& parent, const Entity& child, const Record& where);
  Result<std::string> counted_child(const Entity& child, const std::string& alias,
                                    const Record& where);
  Result<std::string> test(const Field& field, const std::string& column, bool folds,
                           const Value& wanted);
  Result<std::string> one_of(const Field& field, const std::string& column, bool folds,
                             const Value& wanted);
  Result<std::string> within(const Field& field, const std::string& column, const Value& range);
  Result<Value> operand(const Field& field, const Value& given) const;

  const Spec& spec_;
  const Viewer& viewer_;
};

/// A field that is not a child's. The error is `bad_query`.
Result<const Field*> own_field(const Spec& spec, const Entity& entity, std::string_view name);

}  // namespace decant
