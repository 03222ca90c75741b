// What an argument is now, before the sentence changes it.
#pragma once

#include "resolve/binding.hpp"

namespace decant {

/// The rows that one of a write's references stands for: the row itself, or for a child that is
/// not chosen yet, all that fit.
struct Subject {
  const Entity* entity = nullptr;
  std::vector<Record> rows;
};

/// The most specific first: a variant before its product.
Result<std::vector<Subject>> subjects_of(const Binding& binding);

/// From the open form or the question being refined, or else from the like-named field of the row
/// that a write is about, or its only field of that type. Null if there is none, or if the rows
/// disagree.
Result<Value> current_value(const Binding& binding, const Field& field);

/// The same, whatever the form holds.
Result<Value> stored_value(const Binding& binding, const Field& field);

/// The same, or else the value last spoken of. Only for words that plainly refer to one.
Result<Value> recalled_value(const Binding& binding, const Field& field);

}  // namespace decant
