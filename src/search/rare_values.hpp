// The rows behind each facet value that few have, which a scan would take long to meet.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <set>

#include "spec/spec.hpp"

namespace decant {

/// Up to this many rows are few: reading them all costs a search little.
inline constexpr size_t kFewRows = 2000;

/// Safe to use from any thread. It never forgets a row, so what it names must still be filtered.
class RareValues {
 public:
  explicit RareValues(const Spec& spec);

  /// `row` is one of `entity`: either a row with facets of its own, or the child of one.
  void note(const Entity& entity, const Record& row);

  /// Every row that can have the wanted value, or one of those values. Nothing if they are not few,
  /// or if `path` is not one of the entity's facets.
  std::optional<Strings> holders(const Entity& entity, const std::string& path,
                                 const Value& wanted) const;

 private:
  struct Facet {
    std::string entity;
    std::string path;
    std::string source;  ///< The entity that has the field.
    std::string field;
    std::string link;  ///< The source's field that holds the id of a row of `entity`.
    /// By folded value. One row more than `kFewRows` stands for many.
    std::map<std::string, std::set<std::string>> holders;
  };

  mutable std::mutex mutex_;
  std::vector<Facet> facets_;
};

}  // namespace decant
