// The tables that every database has, whatever its entities, as the steps that make them.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace decant {

/// One statement, which must mean the same to SQLite and to PostgreSQL. Times are Unix
/// milliseconds.
struct FormatStep {
  int64_t format;  ///< The first format that has it.
  std::string_view sql;
  /// For a step that creates a table: its name, and its primary key's columns, space-separated.
  std::string_view table;
  std::string_view key;
};

/// In the order that they run. A new database takes them all, and an old one those that it lacks,
/// so the steps of a released format never change: add to the end.
inline constexpr auto kFormatSteps = std::to_array<FormatStep>({
    {1, "CREATE TABLE IF NOT EXISTS decant (name TEXT PRIMARY KEY, value TEXT)", "decant", "name"},
    {1,
     R"(CREATE TABLE visitors (
         id TEXT PRIMARY KEY, email TEXT UNIQUE, head TEXT, turns BIGINT NOT NULL DEFAULT 0,
         known TEXT NOT NULL DEFAULT '{}'))",
     "visitors", "id"},
    {1,
     R"(CREATE TABLE cookies (
         hash TEXT PRIMARY KEY, visitor TEXT NOT NULL, expires BIGINT NOT NULL))",
     "cookies", "hash"},
    {1,
     R"(CREATE TABLE turns (
         id TEXT PRIMARY KEY, visitor TEXT NOT NULL, number BIGINT NOT NULL, parent TEXT,
         at BIGINT NOT NULL, said TEXT NOT NULL, phrase TEXT NOT NULL, kind TEXT NOT NULL,
         shape TEXT NOT NULL, context TEXT NOT NULL, reply TEXT))",
     "turns", "id"},
    {1,
     R"(CREATE TABLE marks (
         visitor TEXT NOT NULL, name TEXT NOT NULL, at BIGINT NOT NULL,
         PRIMARY KEY (visitor, name)))",
     "marks", "visitor name"},
    {1,
     R"(CREATE TABLE unmet (
         turn TEXT PRIMARY KEY, visitor TEXT NOT NULL, at BIGINT NOT NULL, area TEXT NOT NULL,
         said TEXT NOT NULL))",
     "unmet", "turn"},
    {1,
     R"(CREATE TABLE tokens (
         id TEXT PRIMARY KEY, visitor TEXT NOT NULL, shape TEXT NOT NULL, args TEXT NOT NULL,
         figures TEXT NOT NULL, turn TEXT NOT NULL, expires BIGINT NOT NULL, receipt TEXT))",
     "tokens", "id"},
    {1,
     R"(CREATE TABLE codes (
         id TEXT PRIMARY KEY, visitor TEXT NOT NULL, email TEXT NOT NULL, hash TEXT NOT NULL,
         sent BIGINT NOT NULL, attempts BIGINT NOT NULL DEFAULT 0))",
     "codes", "id"},
    {1,
     R"(CREATE TABLE jobs (
         id TEXT PRIMARY KEY, kind TEXT NOT NULL, name TEXT NOT NULL, payload TEXT NOT NULL,
         visitor TEXT NOT NULL, planned BIGINT NOT NULL, due BIGINT,
         attempts BIGINT NOT NULL DEFAULT 0, trouble TEXT))",
     "jobs", "id"},
    {1,
     R"(CREATE TABLE vectors (
         entity TEXT NOT NULL, id TEXT NOT NULL, digest TEXT NOT NULL, vector TEXT NOT NULL,
         PRIMARY KEY (entity, id)))",
     "vectors", "entity id"},
    {1, "CREATE INDEX cookies_by_visitor ON cookies (visitor)"},
    {1, "CREATE INDEX turns_by_visitor ON turns (visitor, number)"},
    {1, "CREATE INDEX turns_by_age ON turns (at)"},
    {1, "CREATE INDEX unmet_by_visitor ON unmet (visitor)"},
    {1, "CREATE INDEX tokens_by_visitor ON tokens (visitor)"},
    {1, "CREATE INDEX codes_by_visitor ON codes (visitor, sent)"},
    {1, "CREATE INDEX codes_by_email ON codes (email, sent)"},
    {1, "CREATE INDEX jobs_by_time ON jobs (due)"},
    {1, "CREATE INDEX jobs_by_visitor ON jobs (visitor)"},

    {2, "ALTER TABLE codes ADD COLUMN shared TEXT NOT NULL DEFAULT ''"},
    {2,
     R"(CREATE TABLE tallies (
         event TEXT NOT NULL, name TEXT NOT NULL, at BIGINT NOT NULL, PRIMARY KEY (event, name)))",
     "tallies", "event name"},
    {2, "CREATE INDEX tallies_by_name ON tallies (name, at)"},
    {2,
     R"(CREATE TABLE typed (
         visitor TEXT NOT NULL, print BIGINT NOT NULL, bytes BIGINT NOT NULL,
         PRIMARY KEY (visitor, print)))",
     "typed", "visitor print"},
    {2, "CREATE INDEX typed_by_print ON typed (print)"},
    {2,
     R"(CREATE TABLE holdings (
         holder TEXT NOT NULL, taken TEXT NOT NULL, pool TEXT NOT NULL, visitor TEXT NOT NULL,
         client TEXT NOT NULL, units BIGINT NOT NULL, worth DOUBLE PRECISION NOT NULL,
         expires BIGINT NOT NULL, PRIMARY KEY (holder, taken, pool, visitor)))",
     "holdings", "holder taken pool visitor"},
    {2, "CREATE INDEX holdings_by_visitor ON holdings (visitor)"},
    {2, "CREATE INDEX holdings_by_client ON holdings (client)"},
    {2, "CREATE INDEX holdings_by_taken ON holdings (taken)"},
    {2, "CREATE INDEX holdings_by_pool ON holdings (pool)"},
    {2, "CREATE INDEX cookies_by_expiry ON cookies (expires)"},
    {2,
     R"(CREATE TABLE baselines (
         entity TEXT NOT NULL, id TEXT NOT NULL, seen TEXT NOT NULL, PRIMARY KEY (entity, id)))",
     "baselines", "entity id"},
    {3, "ALTER TABLE turns ADD COLUMN staff BIGINT NOT NULL DEFAULT 0"},
    {3,
     R"(CREATE TABLE changes (
       id TEXT PRIMARY KEY, at BIGINT NOT NULL, who TEXT NOT NULL, shape TEXT NOT NULL,
       entity TEXT NOT NULL, row_id TEXT NOT NULL, title TEXT NOT NULL, was TEXT, became TEXT))",
     "changes", "id"},
    {3, "CREATE INDEX changes_by_row ON changes (entity, row_id, id)"},
    {3, "CREATE INDEX changes_by_age ON changes (at)"},
    {3,
     R"(CREATE TABLE lessons (
       id TEXT PRIMARY KEY, sentence TEXT NOT NULL, shape TEXT NOT NULL, at BIGINT NOT NULL))",
     "lessons", "id"},
    {3,
     R"(CREATE TABLE files (
       id TEXT PRIMARY KEY, visitor TEXT NOT NULL, at BIGINT NOT NULL, name TEXT NOT NULL,
       size BIGINT NOT NULL, entity TEXT, row_id TEXT))",
     "files", "id"},
    {3,
     R"(CREATE TABLE file_pieces (
       file TEXT NOT NULL, width BIGINT NOT NULL, number BIGINT NOT NULL, size BIGINT NOT NULL,
       bytes TEXT NOT NULL, PRIMARY KEY (file, width, number)))",
     "file_pieces", "file width number"},
    {3, "CREATE INDEX files_by_visitor ON files (visitor)"},
    {4,
     R"(CREATE TABLE readers (
       who TEXT PRIMARY KEY, language TEXT NOT NULL, proved BIGINT NOT NULL, at BIGINT NOT NULL))",
     "readers", "who"},
    {4,
     R"(CREATE TABLE client_tokens (
       hash TEXT PRIMARY KEY, visitor TEXT NOT NULL, name TEXT NOT NULL, made BIGINT NOT NULL))",
     "client_tokens", "hash"},
    {4, "CREATE INDEX client_tokens_by_visitor ON client_tokens (visitor)"},
});

/// The database records its format, and a higher one than this is refused.
inline constexpr int64_t kFormatVersion = kFormatSteps.back().format;

}  // namespace decant
