// Merging the owner's edits and an archetype's, from the version that both began with.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "spec/json_text.hpp"

namespace decant {

enum class Side { mine, archetype };

template <class T>
struct Versions {
  T base;
  T mine;
  T archetype;

  const T& of(Side side) const { return side == Side::mine ? mine : archetype; }
};

struct Conflict {
  std::string where;  ///< The file, then the line or the path of keys.
  std::string mine;
  std::string archetype;
};

/// One merge in progress. Each conflict is recorded, and goes to the preferred side.
struct Merging {
  Side prefer = Side::mine;
  std::vector<Conflict> conflicts;
  Strings left_out;  ///< What the archetype changed inside things that the owner has deleted.
};

/// By line.
Result<std::string> merge_lines(const Versions<std::string>& texts, const std::string& file,
                                Merging& merging);

/// By structure: an object by its keys, and an array by its values or their `id`, `shape` or
/// `call`. Null stands for absent. The owner's comments, layout and order are kept.
std::optional<JsonText> merge_json(const Versions<const JsonText*>& nodes, const std::string& where,
                                   Merging& merging);

/// The order of the names in `kept`: the owner's, unless only the archetype has reordered them.
/// A name that is new to that order follows the one that it follows in the other.
Strings merge_order(const Versions<Strings>& orders, const Strings& kept);

/// Gives a child that comes from another tree the indentation of its new siblings.
void adopt_child(JsonText& parent, JsonText child, std::optional<size_t> indentation);

/// As `merge_json`, but a shape is the same shape in whichever area it stands.
Result<std::string> merge_specs(const Versions<std::string>& texts, const std::string& file,
                                Merging& merging);

}  // namespace decant
