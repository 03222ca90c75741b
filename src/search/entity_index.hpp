// What is known in memory of one entity's rows.
#pragma once

#include <map>
#include <shared_mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "search/vector_index.hpp"
#include "spec/spec.hpp"

namespace decant {

/// A row as it is indexed.
struct Document {
  std::string id;
  std::string head;  ///< The word of its title that says what it is.
  WordIndex::Words words;
  std::string text;  ///< What is embedded.

  /// Files it under a row that it refers to, such as its category. The group's whole title or id is
  /// a label, and each word of its title counts as prose.
  void add_group(std::string_view group_id, std::string_view title);
};

/// `row` has the titles of the rows that it refers to in place of their ids.
Document document_of(const Entity& entity, const Record& row);

/// The word under which the rows of the group with these keys are indexed.
std::string group_key(Strings keys);

struct FacetValue {
  std::string value;
  size_t rows = 0;  ///< How many had it when the entity was last read whole; at least one.
};

/// It holds every row, whoever may see it: only `Rows` decides what is shown.
struct EntityIndex {
  struct Row {
    std::string id;
    std::string head;
    size_t title_words = 0;  ///< Different ones, not counting stop words.
    size_t text_hash = 0;
  };
  /// By the value's `keys_of`, joined with spaces.
  using Facet = std::map<std::string, FacetValue>;

  std::vector<Row> rows;  ///< By slot. One that was deleted has no id.
  std::unordered_map<std::string, Slot> slots;
  WordIndex words;
  VectorIndex vectors;
  std::map<std::string, Facet> facets;  ///< By field.

  /// Whether the row is new, or its text has changed.
  bool put(const Document& document);
  void erase(const std::string& id);
};

struct EntityIndexes {
  mutable std::shared_mutex mutex;
  std::map<std::string, EntityIndex, std::less<>> by_entity;  ///< The keys never change.
};

}  // namespace decant
