#include "db/postgres/database.hpp"

#include <fmt/core.h>
#include <libpq-fe.h>

#include "base/ids.hpp"
#include "db/postgres/link.hpp"
#include "db/sqlite/database.hpp"
#include "db/transfer.hpp"

namespace decant {

namespace {

/// A commit waits for the disk whatever the server's default. Compiling a plan never pays here.
constexpr std::string_view kSettings = R"(
  SET lock_timeout = '10s'; SET jit = off; SET standard_conforming_strings = on;
  SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off';)";

Result<std::string> name_in(const std::string& url) {
  const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> options(
      url.starts_with("postgres") ? PQconninfoParse(url.c_str(), nullptr) : nullptr,
      PQconninfoFree);
  if (!options) {
    return Error{"bad_usage",
                 "the database must be a SQLite file, or a URL like postgres://user:password@host/"
                 "name, with the password's signs percent-encoded"};
  }
  for (const PQconninfoOption* option = options.get(); option->keyword; ++option) {
    if (std::string_view(option->keyword) == "dbname" && option->val) {
      return fmt::format("the PostgreSQL database \"{}\"", option->val);
    }
  }
  return "the PostgreSQL database";
}

class PostgresSchema : public Database {
 public:
  PostgresSchema(std::string url, std::string name)
      : url_(std::move(url)), name_(std::move(name)) {}

  ~PostgresSchema() override {
    if (!scratch_.empty()) {
      std::ignore = run_once(fmt::format("DROP SCHEMA {} CASCADE", scratch_));
    }
  }

  Result<> move_to_scratch() {
    const std::string schema = random_id("decant_scratch_");
    TRY(run_once("CREATE SCHEMA " + schema));
    scratch_ = schema;
    settings_ += fmt::format("SET search_path = {}; SET synchronous_commit = off", schema);
    return {};
  }

  Result<std::unique_ptr<Link>> connect(Access access) override {
    return link_to_postgres(url_, settings_, access);
  }

  Result<bool> exists() override {
    return TRY(run_once("SELECT to_regclass('decant') IS NOT NULL"))[0][0].truthy();
  }

  Result<> copy_to(const Path& file) override {
    TRY(transfer_all(*this, *sqlite_at(file)));
    return {};
  }

  std::string name() const override { return name_; }

 private:
  Result<std::vector<Array>> run_once(const std::string& sql) {
    return TRY(connect(Access::read))->query(sql);
  }

  std::string url_;
  std::string name_;
  std::string settings_{kSettings};
  std::string scratch_;
};

}  // namespace

Result<std::unique_ptr<Database>> postgres_at(const std::string& url) {
  return std::make_unique<PostgresSchema>(url, TRY(name_in(url)));
}

Result<std::unique_ptr<Database>> scratch_postgres(const std::string& url) {
  auto schema = std::make_unique<PostgresSchema>(url, TRY(name_in(url)));
  TRY(schema->move_to_scratch());
  return schema;
}

}  // namespace decant
