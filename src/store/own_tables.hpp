// The tables that every database has, whatever its entities. Times are Unix milliseconds.
#pragma once

#include <array>
#include <string_view>

namespace decant {

inline constexpr auto kOwnTables = std::to_array<std::string_view>({
    R"(CREATE TABLE visitors (
         id TEXT PRIMARY KEY, email TEXT UNIQUE, head TEXT, turns BIGINT NOT NULL DEFAULT 0,
         known TEXT NOT NULL DEFAULT '{}'))",
    R"(CREATE TABLE cookies (
         hash TEXT PRIMARY KEY, visitor TEXT NOT NULL, expires BIGINT NOT NULL))",
    "CREATE INDEX cookies_by_visitor ON cookies (visitor)",
    R"(CREATE TABLE turns (
         id TEXT PRIMARY KEY, visitor TEXT NOT NULL, number BIGINT NOT NULL, parent TEXT,
         at BIGINT NOT NULL, said TEXT NOT NULL, phrase TEXT NOT NULL, kind TEXT NOT NULL,
         shape TEXT NOT NULL, context TEXT NOT NULL, reply TEXT))",
    "CREATE INDEX turns_by_visitor ON turns (visitor, number)",
    "CREATE INDEX turns_by_age ON turns (at)",
    R"(CREATE TABLE marks (
         visitor TEXT NOT NULL, name TEXT NOT NULL, at BIGINT NOT NULL,
         PRIMARY KEY (visitor, name)))",
    R"(CREATE TABLE unmet (
         turn TEXT PRIMARY KEY, visitor TEXT NOT NULL, at BIGINT NOT NULL, area TEXT NOT NULL,
         said TEXT NOT NULL))",
    "CREATE INDEX unmet_by_visitor ON unmet (visitor)",
    R"(CREATE TABLE tokens (
         id TEXT PRIMARY KEY, visitor TEXT NOT NULL, shape TEXT NOT NULL, args TEXT NOT NULL,
         figures TEXT NOT NULL, turn TEXT NOT NULL, expires BIGINT NOT NULL, receipt TEXT))",
    "CREATE INDEX tokens_by_visitor ON tokens (visitor)",
    R"(CREATE TABLE codes (
         id TEXT PRIMARY KEY, visitor TEXT NOT NULL, email TEXT NOT NULL, hash TEXT NOT NULL,
         sent BIGINT NOT NULL, attempts BIGINT NOT NULL DEFAULT 0))",
    "CREATE INDEX codes_by_visitor ON codes (visitor, sent)",
    "CREATE INDEX codes_by_email ON codes (email, sent)",
    R"(CREATE TABLE jobs (
         id TEXT PRIMARY KEY, kind TEXT NOT NULL, name TEXT NOT NULL, payload TEXT NOT NULL,
         visitor TEXT NOT NULL, planned BIGINT NOT NULL, due BIGINT,
         attempts BIGINT NOT NULL DEFAULT 0, trouble TEXT))",
    "CREATE INDEX jobs_by_time ON jobs (due)",
    "CREATE INDEX jobs_by_visitor ON jobs (visitor)",
    R"(CREATE TABLE vectors (
         entity TEXT NOT NULL, id TEXT NOT NULL, digest TEXT NOT NULL, vector TEXT NOT NULL,
         PRIMARY KEY (entity, id)))",
});

}  // namespace decant
