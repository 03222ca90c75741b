// An import's rows, checked and set aside, so that applying them is one short transaction.
#pragma once

#include <map>
#include <optional>
#include <unordered_map>

#include "tools/import/import.hpp"
#include "tools/import/pictures.hpp"

namespace decant {

/// A row at fault is recorded, and the rest go on: an error that a method returns is the store's.
class Staging {
 public:
  /// With no store, the rows are only checked.
  Staging(Store* store, Connection& snapshot, const Spec& spec, Pictures& pictures,
          const ImportOptions& options);
  ~Staging();
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;

  const Spec& spec() const { return spec_; }
  const ImportOptions& options() const { return options_; }

  /// The stored fields of the rows that had exactly these values when the import began.
  Result<std::vector<Record>> find(const Entity& entity, const Record& where);
  Result<std::optional<Record>> find_one(const Entity& entity, const Record& where);
  /// Those of a stored field, as its column holds them.
  Result<Strings> distinct(const Entity& entity, const std::string& field);

  /// Adds the row, or else changes the fields that `values` has in the row that is there.
  Result<> put(const Entity& entity, int row, const std::string& id, const Record& values,
               const Record* there);
  /// Whether a new row could have this id.
  Result<bool> is_free(const Entity& entity, const std::string& id);

  void fault(int row, std::string_view message);
  /// Said once, with how often it applied and the first row that it applied to.
  void note(int row, const std::string& message);

  /// The error `bad_rows`, if any row is at fault.
  Result<> verdict();
  Result<> commit(ImportReport& report);

 private:
  struct Pile {
    std::string table;  ///< Empty until a row is written to it.
    std::vector<Array> waiting;
    /// The row that took each id, and each value that must be unique.
    std::unordered_map<std::string, int> taken;
    ImportReport::Tally tally;
  };
  struct Remark {
    int first_row = 0;
    size_t times = 0;
  };

  Record fitted(const Entity& entity, int row, const Record& values, const Record* there);
  Result<> check_unique(const Entity& entity, int row, const Record& whole, const Record& changes);
  Result<> set_aside(const Entity& entity, Pile& pile);

  Store* store_;
  Connection& snapshot_;
  const Spec& spec_;
  Pictures& pictures_;
  const ImportOptions& options_;
  std::map<const Entity*, Pile> piles_;
  std::vector<std::pair<int, std::string>> faults_;
  std::map<std::string, Remark> notes_;
};

}  // namespace decant
