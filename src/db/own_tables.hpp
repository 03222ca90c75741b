// The tables that every database has, whatever its entities. Times are Unix milliseconds.
#pragma once

#include <array>
#include <string_view>

namespace decant {

struct OwnTable {
  std::string_view name;
  std::string_view key;  ///< The columns of its primary key, parted by spaces.
  std::string_view definition;
};

/// The first records the format of the rest.
inline constexpr auto kOwnTables = std::to_array<OwnTable>({
    {"decant", "name", "CREATE TABLE IF NOT EXISTS decant (name TEXT PRIMARY KEY, value TEXT)"},
    {"visitors", "id",
     R"(CREATE TABLE visitors (
         id TEXT PRIMARY KEY, email TEXT UNIQUE, head TEXT, turns BIGINT NOT NULL DEFAULT 0,
         known TEXT NOT NULL DEFAULT '{}'))"},
    {"cookies", "hash",
     R"(CREATE TABLE cookies (
         hash TEXT PRIMARY KEY, visitor TEXT NOT NULL, expires BIGINT NOT NULL))"},
    {"turns", "id",
     R"(CREATE TABLE turns (
         id TEXT PRIMARY KEY, visitor TEXT NOT NULL, number BIGINT NOT NULL, parent TEXT,
         at BIGINT NOT NULL, said TEXT NOT NULL, phrase TEXT NOT NULL, kind TEXT NOT NULL,
         shape TEXT NOT NULL, context TEXT NOT NULL, reply TEXT))"},
    {"marks", "visitor name",
     R"(CREATE TABLE marks (
         visitor TEXT NOT NULL, name TEXT NOT NULL, at BIGINT NOT NULL,
         PRIMARY KEY (visitor, name)))"},
    {"unmet", "turn",
     R"(CREATE TABLE unmet (
         turn TEXT PRIMARY KEY, visitor TEXT NOT NULL, at BIGINT NOT NULL, area TEXT NOT NULL,
         said TEXT NOT NULL))"},
    {"tokens", "id",
     R"(CREATE TABLE tokens (
         id TEXT PRIMARY KEY, visitor TEXT NOT NULL, shape TEXT NOT NULL, args TEXT NOT NULL,
         figures TEXT NOT NULL, turn TEXT NOT NULL, expires BIGINT NOT NULL, receipt TEXT))"},
    {"codes", "id",
     R"(CREATE TABLE codes (
         id TEXT PRIMARY KEY, visitor TEXT NOT NULL, email TEXT NOT NULL, hash TEXT NOT NULL,
         sent BIGINT NOT NULL, attempts BIGINT NOT NULL DEFAULT 0))"},
    {"jobs", "id",
     R"(CREATE TABLE jobs (
         id TEXT PRIMARY KEY, kind TEXT NOT NULL, name TEXT NOT NULL, payload TEXT NOT NULL,
         visitor TEXT NOT NULL, planned BIGINT NOT NULL, due BIGINT,
         attempts BIGINT NOT NULL DEFAULT 0, trouble TEXT))"},
    {"vectors", "entity id",
     R"(CREATE TABLE vectors (
         entity TEXT NOT NULL, id TEXT NOT NULL, digest TEXT NOT NULL, vector TEXT NOT NULL,
         PRIMARY KEY (entity, id)))"},
});

inline constexpr auto kOwnIndexes = std::to_array<std::string_view>({
    "CREATE INDEX cookies_by_visitor ON cookies (visitor)",
    "CREATE INDEX turns_by_visitor ON turns (visitor, number)",
    "CREATE INDEX turns_by_age ON turns (at)",
    "CREATE INDEX unmet_by_visitor ON unmet (visitor)",
    "CREATE INDEX tokens_by_visitor ON tokens (visitor)",
    "CREATE INDEX codes_by_visitor ON codes (visitor, sent)",
    "CREATE INDEX codes_by_email ON codes (email, sent)",
    "CREATE INDEX jobs_by_time ON jobs (due)",
    "CREATE INDEX jobs_by_visitor ON jobs (visitor)",
});

}  // namespace decant
