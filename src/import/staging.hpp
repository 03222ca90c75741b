// An import's rows, checked and set aside, so that applying them is one short transaction.
#pragma once

#include <map>
#include <optional>
#include <unordered_map>

#include "import/declaration.hpp"
#include "import/import.hpp"
#include "import/pictures.hpp"
#include "import/staged_baselines.hpp"

namespace decant {

struct MergeRules {
  std::string source;  ///< As in ImportFile.
  ImportDeclarations declarations;
};

/// A row at fault is recorded, and the rest go on: an error that a method returns is the store's.
class Staging {
 public:
  /// With no store, the rows are only checked.
  Staging(Store* store, Connection& snapshot, const Spec& spec, Pictures& pictures,
          const ImportOptions& options, const MergeRules& rules);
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

  /// Adds the row, or else merges the fields that `values` has into the row that is there.
  /// `settle` may amend the changes that the merge leaves.
  Result<> put(const Entity& entity, int row, const std::string& id, const Record& values,
               const Record* there, const std::function<void(Record& changes)>& settle = {});
  /// Whether an absent row was deleted since it was imported or exported, which is a conflict.
  Result<bool> stays_deleted(const Entity& entity, int row, const std::string& id);
  /// Whether a new row could have this id.
  Result<bool> is_free(const Entity& entity, const std::string& id);

  void fault(int row, std::string_view message);
  /// Said once, with how often it applied and the first row that it applied to.
  void note(int row, const std::string& message);

  /// With no store: each change from now on goes into the plan, up to `most` of them.
  void gather(ImportPlan& plan, size_t most);

  const std::vector<std::pair<int, std::string>>& faults() const { return faults_; }
  /// The error `bad_rows`, if any row is at fault.
  Result<> verdict();
  /// Adds the tallies, notes and conflicts.
  void tell(ImportReport& report) const;
  Result<> commit(ImportReport& report);

 private:
  struct Buffer {
    std::string table;  ///< Empty until a row is written to it.
    std::vector<Array> waiting;
  };
  struct Pile {
    Buffer changes;
    Buffer replaced;  ///< The values that the changes replace.
    /// The row that took each id, and each value that must be unique.
    std::unordered_map<std::string, int> taken;
    ImportReport::Tally tally;
  };
  struct Remark {
    int first_row = 0;
    size_t times = 0;
  };

  struct Merge {
    const Entity& entity;
    int row;
    const Record& there;
    const Baseline& baseline;
  };

  // In staging_merge.cpp.
  static bool is_live_count(const Entity& entity, const Field& field);
  bool is_counter(const Entity& entity, const Field& field) const;
  bool takes_count(const Merge& merge, const Field& field, const Value& given);
  bool takes_value(const Merge& merge, const Field& field, const Value& given);
  Record changes_to(const Merge& merge, const Record& given);
  void conflict(int row, const Entity& entity, const std::string& id, const std::string& what);

  Result<> add_defaults(const Entity& entity, int row, Record& values);
  Record fitted(const Entity& entity, int row, const Record& values, bool is_new);
  Result<> stage(const Entity& entity, const std::string& id, const Record& changes,
                 const Record* there);
  Result<> check_unique(const Entity& entity, int row, const Record& whole, const Record& changes);
  Result<> set_aside(const Entity& entity, Buffer& buffer);

  Store* store_;
  Connection& snapshot_;
  const Spec& spec_;
  Pictures& pictures_;
  const ImportOptions& options_;
  const MergeRules& rules_;
  std::optional<StagedBaselines> baselines_;
  ImportPlan* plan_ = nullptr;
  size_t most_planned_ = 0;
  std::map<const Field*, int64_t> next_numbers_;
  Strings conflicts_;
  std::map<const Entity*, Pile> piles_;
  std::vector<std::pair<int, std::string>> faults_;
  std::map<std::string, Remark> notes_;
};

}  // namespace decant
