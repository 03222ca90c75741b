#include "db/postgres/link.hpp"

#include <fmt/core.h>

#include <map>
#include <utility>

#include "base/json.hpp"
#include "base/log.hpp"
#include "db/postgres/connection.hpp"
#include "db/postgres/dialect.hpp"

namespace decant {

namespace {

/// Past this many rows of one entity, other nodes are told to read it all again.
constexpr int kMostRowsToldOneByOne = 1000;
/// PostgreSQL takes 8,000 bytes.
constexpr size_t kLongestPayload = 7900;
constexpr Millis kBetweenReconnects{500};

/// A channel belongs to the whole database, so it is named for the schema's own table.
constexpr std::string_view kChannel = "'decant_' || 'writers'::regclass::oid";

/// Locking the empty table `writers` takes no snapshot, as a function call would. The timeout frees
/// it from a node that has hung.
std::string beginning(Purpose purpose) {
  if (purpose == Purpose::read) {
    return "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY";
  }
  return fmt::format("BEGIN ISOLATION LEVEL SERIALIZABLE; SET LOCAL {}; LOCK writers IN {} MODE",
                     purpose == Purpose::reshape ? "lock_timeout = 0"
                                                 : "idle_in_transaction_session_timeout = '30s'",
                     purpose == Purpose::write ? "ROW EXCLUSIVE" : "EXCLUSIVE");
}

/// Each is a JSON array of [kind, subject, id].
Strings payloads_of(const std::vector<Change>& changes) {
  std::map<std::string, int> rows;
  Strings payloads;
  for (const Change& change : changes) {
    const int told = change.kind == Change::Kind::row ? rows[change.subject]++ : 0;
    if (told > kMostRowsToldOneByOne) {
      continue;
    }
    const bool whole = told == kMostRowsToldOneByOne || change.id.size() > kLongestPayload / 8;
    const std::string entry =
        to_json(Array{static_cast<int64_t>(change.kind), change.subject, whole ? "" : change.id});
    if (payloads.empty() || payloads.back().size() + entry.size() > kLongestPayload) {
      payloads.push_back("[" + entry + "]");
    } else {
      payloads.back().insert(payloads.back().size() - 1, "," + entry);
    }
  }
  return payloads;
}

class PostgresLink : public Link {
 public:
  PostgresLink(const std::string& url, const std::string& settings, Database::Access access)
      : connection_(url, settings), writes_(access == Database::Access::write) {}

  Result<> reconnect() {
    TRY(connection_.reconnect());
    Result<> listening = writes_ ? listen() : Result<>();
    if (!listening) {
      // A standby takes the connection and refuses the rest. Left open, it would pass for sound.
      connection_.disconnect();
    }
    return listening;
  }

  Result<Table> run(const Statement& statement) override { return connection_.run(statement); }
  bool is_sqlite() const override { return false; }

  Result<> begin(Purpose purpose) override {
    const std::string sql = beginning(purpose);
    const auto begun = connection_.script(sql);
    if (!begun && !connection_.connected()) {
      TRY(reconnect());
      TRY(connection_.script(sql));
      return {};
    }
    TRY(begun);
    return {};
  }

  Result<> commit(Transaction& transaction) override {
    TRY(transaction.status());
    static const std::string notify = fmt::format("SELECT pg_notify({}, $1)", kChannel);
    for (const std::string& payload : payloads_of(transaction.changes())) {
      TRY(execute(notify, {payload}));
    }
    // Committing a transaction that has failed is no error to PostgreSQL.
    if (TRY(connection_.script("COMMIT")) != "COMMIT") {
      return Error{"store", "database: the transaction had failed, and was undone"};
    }
    return {};
  }

  std::vector<Change> outside_changes() override {
    if (!connection_.connected() && next_reconnect_.passed()) {
      std::ignore = reconnect();
      next_reconnect_ = Deadline(kBetweenReconnects);
    }
    std::vector<Change> changes;
    if (std::exchange(missed_, false)) {
      log_info("database_reconnected");
      changes.push_back({Change::Kind::gap});
    }
    for (const std::string& payload : connection_.notifications()) {
      const Result<Value> entries = parse_json(payload);
      for (const Value& entry : entries ? entries->array() : Array()) {
        changes.push_back({static_cast<Change::Kind>(entry.at("0").integer()), entry.at("1").text(),
                           entry.at("2").text()});
      }
    }
    return changes;
  }

 private:
  Result<> listen() {
    TRY(make_ready());
    const auto channel = TRY(query(fmt::format("SELECT {}", kChannel)));
    TRY(connection_.script("LISTEN " + channel[0][0].text()));
    missed_ = std::exchange(listened_, true);
    return {};
  }

  /// Under a lock, since several nodes may start at once on an empty database.
  Result<> make_ready() {
    TRY(connection_.script("BEGIN; SELECT pg_advisory_xact_lock(hashtext('decant'))"));
    // Our `writers` has no columns. What an extension put in the schema is no program's data.
    const Array found = TRY(query(
        R"(SELECT current_setting('server_encoding'),
                  count(*) FILTER (WHERE relname = 'writers' AND relnatts = 0), min(relname::text)
           FROM pg_class AS c JOIN pg_namespace AS n ON n.oid = relnamespace
           WHERE nspname = current_schema() AND relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT EXISTS (
             SELECT 1 FROM pg_depend
             WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e'))"))[0];
    if (!found[1].truthy() && !found[2].is_null()) {
      return Error{"foreign_database",
                   fmt::format("its schema holds another program's table \"{}\", and was left "
                               "untouched: give Decant a schema or a database of its own",
                               found[2].text())};
    }
    if (found[0].text() != "UTF8") {
      return Error{"store", fmt::format("its encoding is {}: create it with ENCODING 'UTF8'",
                                        found[0].text())};
    }
    if (found[1].integer() == 0) {
      TRY(connection_.script("CREATE TABLE writers ();" + sqlite_functions_for_postgres()));
    }
    TRY(connection_.script("COMMIT"));
    return {};
  }

  PostgresConnection connection_;
  bool writes_;
  bool listened_ = false;
  bool missed_ = false;
  Deadline next_reconnect_{Millis(0)};
};

}  // namespace

Result<std::unique_ptr<Link>> link_to_postgres(const std::string& url, const std::string& settings,
                                               Database::Access access) {
  auto link = std::make_unique<PostgresLink>(url, settings, access);
  TRY(link->reconnect());
  return link;
}

}  // namespace decant
