// The words in a business's own rows.
#pragma once

#include "db/store.hpp"
#include "spec/spec.hpp"

namespace decant {

/// The values of the fields that entities `translate`, each once, of rows that no visitor owns. A
/// name that is only other values joined, such as "Blue, Small", is left out.
Result<Strings> texts_in_rows(Connection& connection, const Spec& spec);

/// Whether a visitor who is not staff may read its rows, whoever they are.
bool is_open_to_all(const Spec& spec, const Entity& entity);

struct RowWords {
  Strings names;  ///< Titles, tags and facet values.
  Strings prose;  ///< The `text` fields that are translated.

  bool operator==(const RowWords&) const = default;
};

/// Of the first few thousand visible rows of each such entity.
Result<RowWords> words_in_rows(Connection& connection, const Spec& spec);

}  // namespace decant
