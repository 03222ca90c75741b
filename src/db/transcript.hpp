// Statements with their results, to be checked against a later state or applied by the writer.
#pragma once

#include "db/store.hpp"

namespace decant {

class Transcript {
 public:
  void add(const Connection::Statement& statement, const Table& result);

  /// Runs every statement again. False as soon as one gives another result: then the caller must
  /// undo what the earlier ones wrote.
  Result<bool> replay(Connection& connection) const;
  /// Runs those that write, unchecked.
  Result<> apply(Connection& connection) const;

  bool writes() const;
  /// Roughly the memory that it takes.
  size_t bytes() const;
  size_t size() const { return entries_.size(); }
  void truncate(size_t size) { entries_.resize(size); }

 private:
  struct Entry {
    std::string sql;
    Array parameters;
    Table result;
  };

  std::vector<Entry> entries_;
};

/// One snapshot, which reads each row once. With a transcript, it writes down each statement.
class SnapshotConnection : public Connection {
 public:
  explicit SnapshotConnection(Connection& reader, Transcript* transcript = nullptr)
      : reader_(reader), transcript_(transcript) {}

  Result<Table> run(const Statement& statement) override;
  bool is_sqlite() const override { return reader_.is_sqlite(); }
  RowCache* row_cache() override { return &rows_; }

 private:
  Connection& reader_;
  Transcript* transcript_;
  RowCache rows_;
};

/// Runs `work` on this thread with its changes buffered, so that nobody waits for it. The writer
/// then checks that all it read is unchanged, and applies the changes; if not, `work` runs again.
/// Blocks. After a few such runs the error is `outdated`.
Result<> write_buffered(Store& store, const Store::Write& work);

}  // namespace decant
