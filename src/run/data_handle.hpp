// The one road from a call to the data. It knows the area and the visitor.
#pragma once

#include "rows/row_writer.hpp"
#include "run/outcome.hpp"
#include "spec/builtin.hpp"

namespace decant {

/// Beyond this, a list or a report must be paged or narrowed.
inline constexpr int64_t kMostRows = 10'000;
inline constexpr int64_t kPageSize = 12;

/// A call's `limit`, up to `kMostRows`.
int64_t limit_in(const Record& with, int64_t otherwise);

/// `$visitor`, `$now`, `$today`, `$settings` and `$business`.
Record ambient_values(const Run& run);
Value ambient_value(const Run& run, std::string_view name);

/// Those of them that may differ between two runs on the same rows.
inline const Strings kUnrepeatableNames{"visitor", "now", "today"};

/// Refuses entities outside the area's `data`, sees rows as the visitor does, and records what was
/// read and written. It lives for one step.
class DataHandle {
 public:
  /// With no `writer`, every write is refused.
  DataHandle(const Run& run, Reach reach, Connection& connection, Transaction* writer);

  /// A built-in call.
  Result<Value> call(const std::string& name, const Record& with);

  /// Leave to read an entity, which is then on the record.
  Result<> permit_read(const std::string& entity);
  /// The transaction, if this step may write. `what` is for the error.
  Result<Transaction*> writer_for(const std::string& what);
  /// If this step may write the entity. Staff's changes, and a managed shape's, are logged.
  Result<RowWriter> writer_of(const Entity& entity);

  /// The answer depends on more than rows, such as the visitor or the clock, so it is not kept.
  void mark_unrepeatable() { audit_.basis.repeatable = false; }
  void mark_unreplayable() { audit_.basis.replayable = false; }
  void count_rows(size_t rows) { audit_.rows += static_cast<int64_t>(rows); }

  const Run& run() const { return run_; }
  const Viewer& viewer() const { return viewer_; }
  Connection& connection() { return connection_; }
  const Audit& audit() const { return audit_; }

 private:
  Result<> permit_filter(const Record& where);
  Result<Value> read(const EntityCall& call, const Record& with);
  Result<Value> page_of(const EntityCall& call, const Record& with, Query query);
  Result<Value> answer_from(const Entity& entity, Rows& rows, const Record& with);
  Result<Value> write(const EntityCall& call, const Record& with);
  Result<> check_within_reach(const Entity& entity, const Strings& ids);

  /// Empty unless this step can see the row, and somebody owns it.
  Result<std::string> owner_of_row(const Value& row);
  Result<Value> read_service(const std::string& name, const Record& with);
  Result<> write_service(const std::string& name, const Record& with);
  Value shown(std::vector<Record> rows);

  const Run& run_;
  Viewer viewer_;
  Connection& connection_;
  Transaction* writer_;
  Audit audit_;
};

}  // namespace decant
