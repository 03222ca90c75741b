#include "run/sql/statement.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <cctype>
#include <map>
#include <memory>

#include "base/ids.hpp"
#include "base/text.hpp"
#include "spec/builtin.hpp"

namespace decant {

namespace {

const Strings kSqlFunctions = split(
    "abs avg ceil coalesce count date dense_rank first_value floor group_concat ifnull iif instr "
    "julianday lag last_value lead length like lower ltrim max min nullif rank replace round "
    "row_number rtrim strftime substr substring sum total trim upper",
    ' ');

/// The length of the comment or quoted run that the text starts with, or else 0.
size_t opaque_run(std::string_view text) {
  for (const auto& [open, close] : std::initializer_list<std::array<std::string_view, 2>>{
           {"--", "\n"}, {"/*", "*/"}, {"'", "'"}, {"\"", "\""}, {"`", "`"}, {"[", "]"}}) {
    if (text.starts_with(open)) {
      const size_t end = text.find(close, open.size());
      return end == std::string_view::npos ? text.size() : end + close.size();
    }
  }
  return 0;
}

/// Blanks the comments, keeping their lines, and numbers the named parameters.
SqlStatement numbered(std::string_view source) {
  SqlStatement statement;
  while (!source.empty()) {
    const size_t opaque = opaque_run(source);
    std::string piece(source.substr(0, std::max<size_t>(opaque, 1)));
    source.remove_prefix(piece.size());
    if (piece.starts_with("--") || piece.starts_with("/*")) {
      std::ranges::replace_if(piece, [](char c) { return c != '\n'; }, ' ');
    } else if (piece == ":" || piece == "$" || piece == "@" || piece == "?") {
      const std::string name(source.begin(), std::ranges::find_if(source, [](unsigned char c) {
                               return std::isalnum(c) == 0 && c != '_';
                             }));
      source.remove_prefix(name.size());
      statement.parameters.push_back(name);
      piece = fmt::format("${}", statement.parameters.size());
    }
    statement.text += piece;
  }
  statement.text.erase(statement.text.find_last_not_of("; \t\r\n") + 1);
  return statement;
}

/// The entities as empty tables. They stand in a schema that no query can name, so a qualified
/// name such as `main.t` is never one of them.
class EmptyEntities {
 public:
  using Prepared = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

  explicit EmptyEntities(const Spec& spec) {
    sqlite3_open(":memory:", &database_);
    sqlite3_db_config(database_, SQLITE_DBCONFIG_DQS_DML, 0, nullptr);
    const std::string schema = random_id("s");
    run("ATTACH ':memory:' AS " + schema);
    for (const Entity& entity : spec.entities) {
      std::string columns = "id";
      for (const Field& field : entity.fields) {
        columns += fmt::format(", \"{0}\" '{1}.{0}'", field.name, entity.name);
      }
      run(fmt::format("CREATE TABLE {}.\"{}\" ({})", schema, entity.name, columns));
    }
    const Prepared pages =
        prepare(fmt::format("SELECT rootpage, name FROM {}.sqlite_master", schema));
    while (sqlite3_step(pages.get()) == SQLITE_ROW) {
      roots_[sqlite3_column_int(pages.get(), 0)] = text_at(pages, 1);
    }
    sqlite3_set_authorizer(database_, authorize, nullptr);
  }
  ~EmptyEntities() { sqlite3_close_v2(database_); }
  EmptyEntities(const EmptyEntities&) = delete;
  EmptyEntities& operator=(const EmptyEntities&) = delete;

  Prepared prepare(const std::string& sql, const char** rest = nullptr) {
    sqlite3_stmt* prepared = nullptr;
    sqlite3_prepare_v2(database_, sql.c_str(), -1, &prepared, rest);
    return {prepared, sqlite3_finalize};
  }

  std::string complaint() const { return sqlite3_errmsg(database_); }
  int offset() const { return std::max(0, sqlite3_error_offset(database_)); }

  /// Goes by the program itself, since the authorizer misses NATURAL and USING joins. Nothing if
  /// it opens anything but an entity.
  std::optional<Strings> entities_read(const std::string& sql) {
    constexpr int kAttached = 2;
    Strings names;
    const Prepared program = prepare("EXPLAIN " + sql);
    while (program && sqlite3_step(program.get()) == SQLITE_ROW) {
      const std::string opcode = text_at(program, 1);
      if (!has(Strings{"OpenRead", "ReopenIdx", "VOpen"}, opcode)) {
        continue;
      }
      const auto root = roots_.find(sqlite3_column_int(program.get(), 3));
      if (opcode == "VOpen" || sqlite3_column_int(program.get(), 4) != kAttached ||
          root == roots_.end()) {
        return std::nullopt;
      }
      if (!has(names, root->second)) {
        names.push_back(root->second);
      }
    }
    return program ? std::optional(names) : std::nullopt;
  }

 private:
  static int authorize(void* /*context*/, int action, const char* /*first*/, const char* second,
                       const char* /*schema*/, const char* /*view*/) {
    const bool allowed =
        action == SQLITE_FUNCTION
            ? has(kSqlFunctions, lower(second))
            : has(std::array{SQLITE_SELECT, SQLITE_READ, SQLITE_RECURSIVE}, action);
    return allowed ? SQLITE_OK : SQLITE_DENY;
  }

  static std::string text_at(const Prepared& row, int column) {
    return reinterpret_cast<const char*>(sqlite3_column_text(row.get(), column));
  }

  void run(const std::string& sql) {
    sqlite3_exec(database_, sql.c_str(), nullptr, nullptr, nullptr);
  }

  sqlite3* database_ = nullptr;
  std::map<int, std::string> roots_;
};

std::optional<Field> field_shown(const char* declared, const Spec& spec) {
  const Strings path = split(declared ? declared : "", '.');
  const Entity* entity = path.size() == 2 ? spec.entity(path[0]) : nullptr;
  const Field* field = entity ? named(entity->fields, path[1]) : nullptr;
  return field ? std::optional(*field) : std::nullopt;
}

}  // namespace

Result<SqlStatement, Fault> compile_sql(const Call& call, const Spec& spec) {
  SqlStatement statement = numbered(call.source);
  const std::string& text = statement.text;
  const auto fault = [&](const std::string& message, size_t offset) {
    const auto line = std::ranges::count(text.substr(0, offset), '\n') + 1;
    return Fault{call.file, static_cast<int>(line), "bad_sql", message,
                 "write one SELECT over the spec's entities, with :named parameters"};
  };
  for (const std::string& name : statement.parameters) {
    if (name.empty() || parse_integer(name) || (call.in && !named(*call.in, name))) {
      return fault(fmt::format("the parameter \"{}\" is not the name of an argument", name), 0);
    }
  }
  EmptyEntities entities(spec);
  const char* rest = nullptr;
  const EmptyEntities::Prepared prepared = entities.prepare(text, &rest);
  if (!prepared) {
    return fault(text.empty() ? "the file holds no query" : entities.complaint(),
                 entities.offset());
  }
  if (*rest != '\0' || sqlite3_stmt_readonly(prepared.get()) == 0) {
    return fault("this is not one SELECT", rest - text.c_str());
  }
  const auto reads = entities.entities_read(text);
  if (!reads) {
    return fault("the query reads something that is not an entity", 0);
  }
  statement.reads = *reads;
  for (int column = 0; column < sqlite3_column_count(prepared.get()); ++column) {
    statement.columns.push_back(field_shown(sqlite3_column_decltype(prepared.get(), column), spec));
  }
  return statement;
}

}  // namespace decant
