#include "run/sql/virtual_tables.hpp"

#include <fmt/core.h>

#include <deque>

#include "base/json.hpp"
#include "base/text.hpp"
#include "db/columns.hpp"
#include "db/sqlite/connection.hpp"

namespace decant {

namespace {

/// A join that looks up more keys than this is quicker with the whole table in hand.
constexpr int kMostLookups = 32;
constexpr int kNoKey = -1;
constexpr int kLastColumnBit = 63;

using RowList = std::vector<Array>;

struct RemoteQuery {
  Connection& source;
  Deadline deadline;
  Result<> status;
};

/// One entity's table, as SQLite sees it. Its first column is the rowid.
struct VirtualTable : sqlite3_vtab {
  RemoteQuery* remote = nullptr;
  std::string name;
  Strings columns{"_created", "id", "_owner"};
  Strings types{"BIGINT", "TEXT", "TEXT"};
};

/// One place at which the query reads a table, with what it has fetched there.
struct VirtualCursor : sqlite3_vtab_cursor {
  VirtualTable& table() const { return *static_cast<VirtualTable*>(pVtab); }

  /// The rows that may have that value in the column `key`. SQLite tests them again.
  Result<const RowList*> find(uint64_t used, int key, const Value& wanted) {
    const bool comparable =
        key != kNoKey &&
        (wanted.is<std::string>() ? table().types[key] == "TEXT"
                                  : wanted.is<int64_t>() && table().types[key] == "BIGINT");
    if (comparable && ++lookups <= kMostLookups) {
      looked_up = TRY(fetch(used, table().columns[key] + " = $1", Array(1, wanted)));
      return &looked_up;
    }
    const auto [groups, is_new] = grouped.try_emplace({used, comparable ? key : kNoKey});
    for (Array& row : is_new ? TRY(fetch(used, "TRUE", {})) : RowList()) {
      groups->second[comparable ? to_json(row[key]) : ""].push_back(std::move(row));
    }
    return &groups->second[comparable ? to_json(wanted) : ""];
  }

  Result<RowList> fetch(uint64_t used, const std::string& where, const Array& parameters) const {
    Strings columns = table().columns;
    for (int column = 1; column < std::ssize(columns); ++column) {
      if ((used >> std::min(column, kLastColumnBit) & 1) == 0) {
        columns[column] = "NULL";
      }
    }
    const std::string sql = fmt::format("SELECT {} FROM {} WHERE {} ORDER BY _created",
                                        join(columns, ", "), table().name, where);
    return TRY(table().remote->source.run({sql, parameters, table().remote->deadline})).rows;
  }

  int lookups = 0;
  RowList looked_up;
  std::map<std::pair<uint64_t, int>, std::map<std::string, RowList>> grouped;
  const RowList* rows = nullptr;
  size_t at = 0;
};

VirtualCursor& virtual_cursor(sqlite3_vtab_cursor* cursor) {
  return *static_cast<VirtualCursor*>(cursor);
}

int declare_table(sqlite3* database, void* given, int /*count*/, const char* const* /*arguments*/,
                  sqlite3_vtab** made, char** /*error*/) {
  auto* table = static_cast<VirtualTable*>(given);
  Strings columns;
  for (size_t column = 0; column < table->columns.size(); ++column) {
    columns.push_back(table->columns[column] + " " + table->types[column]);
  }
  *made = table;
  return sqlite3_declare_vtab(database, ("CREATE TABLE x (" + join(columns, ", ") + ")").c_str());
}

/// Takes one equality as the key: on `id` if there is one, and else on the first column tested.
int choose_key(sqlite3_vtab* /*table*/, sqlite3_index_info* plan) {
  int chosen = -1;
  plan->idxNum = kNoKey;
  for (int at = 0; at < plan->nConstraint; ++at) {
    const auto& test = plan->aConstraint[at];
    if (test.usable != 0 && test.op == SQLITE_INDEX_CONSTRAINT_EQ && test.iColumn > 0 &&
        lower(sqlite3_vtab_collation(plan, at)) == "binary" &&
        (chosen < 0 || test.iColumn < plan->idxNum)) {
      chosen = at;
      plan->idxNum = test.iColumn;
    }
  }
  if (chosen >= 0) {
    plan->aConstraintUsage[chosen].argvIndex = 1;
  }
  plan->estimatedRows = chosen < 0 ? 1'000'000 : plan->idxNum == 1 ? 1 : 100;
  plan->estimatedCost = static_cast<double>(plan->estimatedRows);
  plan->idxStr = sqlite3_mprintf("%lld", static_cast<sqlite3_int64>(plan->colUsed));
  plan->needToFreeIdxStr = 1;
  return SQLITE_OK;
}

int start_reading(sqlite3_vtab_cursor* opened, int key, const char* used, int count,
                  sqlite3_value** values) {
  VirtualCursor& cursor = virtual_cursor(opened);
  const auto rows =
      cursor.find(parse_integer(used).value_or(-1), key, count > 0 ? value_in(values[0]) : Value());
  if (!rows) {
    cursor.table().remote->status = rows.error();
    return SQLITE_ERROR;
  }
  cursor.rows = *rows;
  cursor.at = 0;
  return SQLITE_OK;
}

int give_cell(sqlite3_vtab_cursor* opened, sqlite3_context* context, int column) {
  const VirtualCursor& cursor = virtual_cursor(opened);
  const Value& cell = (*cursor.rows)[cursor.at][column];
  if (cell.is<int64_t>()) {
    sqlite3_result_int64(context, cell.integer());
  } else if (cell.is<double>()) {
    sqlite3_result_double(context, cell.number());
  } else if (!cell.is_null()) {
    sqlite3_result_text64(context, cell.text().data(), cell.text().size(), SQLITE_TRANSIENT,
                          SQLITE_UTF8);
  }
  return SQLITE_OK;
}

/// With no `xCreate`, a module is itself a table of that name.
constexpr sqlite3_module kVirtualModule{
    .xConnect = declare_table,
    .xBestIndex = choose_key,
    .xDisconnect = [](sqlite3_vtab*) { return SQLITE_OK; },
    .xOpen =
        [](sqlite3_vtab*, sqlite3_vtab_cursor** made) {
          *made = new VirtualCursor();
          return SQLITE_OK;
        },
    .xClose =
        [](sqlite3_vtab_cursor* cursor) {
          delete &virtual_cursor(cursor);
          return SQLITE_OK;
        },
    .xFilter = start_reading,
    .xNext =
        [](sqlite3_vtab_cursor* cursor) {
          ++virtual_cursor(cursor).at;
          return SQLITE_OK;
        },
    .xEof =
        [](sqlite3_vtab_cursor* cursor) {
          return int{virtual_cursor(cursor).at == virtual_cursor(cursor).rows->size()};
        },
    .xColumn = give_cell,
    .xRowid =
        [](sqlite3_vtab_cursor* cursor, sqlite3_int64* rowid) {
          *rowid = (*virtual_cursor(cursor).rows)[virtual_cursor(cursor).at][0].integer();
          return SQLITE_OK;
        },
};

}  // namespace

Result<Table> run_on_virtual_tables(Connection& source, const Spec& spec,
                                    const Connection::Statement& statement) {
  RemoteQuery remote{source, statement.deadline};
  std::deque<VirtualTable> tables;
  SqliteHandle handle = TRY(open_sqlite(":memory:", SQLITE_OPEN_READWRITE));
  for (const Entity& entity : spec.entities) {
    VirtualTable& table = tables.emplace_back();
    table.remote = &remote;
    table.name = table_of(entity.name);
    for (const Field& field : entity.fields) {
      if (is_stored(field)) {
        table.columns.push_back(column_of(field.name));
        table.types.emplace_back(column_type(field.type));
      }
    }
    sqlite3_create_module(handle.get(), split(table.name, '"')[1].c_str(), &kVirtualModule, &table);
  }
  Result<Table> answer = SqliteConnection(std::move(handle)).run(statement);
  TRY(remote.status);
  return answer;
}

}  // namespace decant
