#include "db/transcript.hpp"

#include <algorithm>

#include "db/cache.hpp"

namespace decant {

namespace {

constexpr int kMostBufferedRuns = 3;

bool only_reads(std::string_view sql) {
  return sql.starts_with("SELECT") || sql.starts_with("WITH");
}

/// Once it holds a change, a statement's result depends on that. So the writer tries the statement
/// after the changes so far, and takes them all back.
class BufferedConnection : public Connection {
 public:
  BufferedConnection(Store& store, bool sqlite) : store_(store), sqlite_(sqlite) {}

  Result<Table> run(const Statement& statement) override {
    if (statement.sql.starts_with("SAVEPOINT")) {
      savepoints_.push_back(transcript.size());
    } else if (statement.sql.starts_with("ROLLBACK TO")) {
      transcript.truncate(savepoints_.back());
    } else if (statement.sql.starts_with("RELEASE")) {
      savepoints_.pop_back();
    } else {
      Table result = TRY(try_out(statement));
      transcript.add(statement, result);
      return result;
    }
    return Table();
  }

  bool is_sqlite() const override { return sqlite_; }

  Transcript transcript;

 private:
  Result<Table> try_out(const Statement& statement) {
    std::optional<Table> result;
    const auto attempt = [&](Connection& connection) -> Result<> {
      result.reset();
      TRY(transcript.apply(connection));
      result = TRY(connection.run(statement));
      return Error{"undone"};
    };
    const bool reads = only_reads(statement.sql) && !transcript.writes();
    const Result<> ended = reads ? store_.read(attempt) : store_.write(attempt);
    return result ? Result<Table>(*std::move(result)) : ended.error();
  }

  Store& store_;
  bool sqlite_;
  std::vector<size_t> savepoints_;
};

}  // namespace

void Transcript::add(const Connection::Statement& statement, const Table& result) {
  entries_.push_back({std::string(statement.sql), statement.parameters, result});
}

Result<bool> Transcript::replay(Connection& connection) const {
  for (const Entry& entry : entries_) {
    const Result<Table> again = connection.run({entry.sql, entry.parameters});
    if (!again) {
      return again.error().code == "conflict" ? Result<bool>(false) : again.error();
    }
    if (again->rows != entry.result.rows ||
        (!only_reads(entry.sql) && again->changed != entry.result.changed)) {
      return false;
    }
  }
  return true;
}

Result<> Transcript::apply(Connection& connection) const {
  for (const Entry& entry : entries_) {
    if (!only_reads(entry.sql)) {
      TRY(connection.run({entry.sql, entry.parameters}));
    }
  }
  return {};
}

bool Transcript::writes() const {
  return !std::ranges::all_of(entries_, only_reads, &Entry::sql);
}

size_t Transcript::bytes() const {
  size_t bytes = 0;
  for (const Entry& entry : entries_) {
    bytes += sizeof(Entry) + entry.sql.size() + (entry.parameters.size() * sizeof(Value));
    for (const auto& row : entry.result.rows) {
      for (const Value& cell : row) {
        bytes += bytes_in(cell);
      }
    }
  }
  return bytes;
}

Result<Table> SnapshotConnection::run(const Statement& statement) {
  Table result = TRY(reader_.run(statement));
  if (transcript_) {
    transcript_->add(statement, result);
  }
  return result;
}

Result<> write_buffered(Store& store, const Store::Write& work) {
  bool sqlite = true;
  TRY(store.read([&](Connection& connection) {
    sqlite = connection.is_sqlite();
    return Result<>();
  }));
  for (int run = 0; run < kMostBufferedRuns; ++run) {
    BufferedConnection buffer(store, sqlite);
    Transaction draft(buffer);
    TRY(draft.attempt([&] { return work(draft); }));
    Result<> applied = store.write([&](Transaction& transaction) -> Result<> {
      if (!TRY(buffer.transcript.replay(transaction))) {
        return Error{"outdated"};
      }
      for (const Change& change : draft.changes()) {
        transaction.announce(change);
      }
      return {};
    });
    if (applied || applied.error().code != "outdated") {
      return applied;
    }
  }
  return Error{"outdated", "the rows that a slow rule reads kept changing while it ran"};
}

}  // namespace decant
