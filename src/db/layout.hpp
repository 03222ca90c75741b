// What a database records of itself, in its table `decant`: its format, and each entity's table.
#pragma once

#include <optional>

#include "base/locale.hpp"
#include "db/connection.hpp"

namespace decant {

/// 0 for a database that no application has opened. The error is `newer_format`.
Result<int64_t> recorded_format(Connection& connection);

/// Runs the steps of own_tables.hpp that the database lacks, up to that format or else the newest,
/// and gives the format that it had.
Result<int64_t> fit_format(Connection& connection, std::optional<int64_t> wanted = {});

/// Null if it is not recorded.
Result<Value> read_fact(Connection& connection, std::string_view name);
Result<> write_fact(Connection& connection, std::string_view name, const Value& value);

/// The decimal places with which amounts in that currency are stored, once any have been recorded.
Result<std::optional<int>> recorded_money_digits(Connection& connection,
                                                 const std::string& currency);
/// Records the locale's. The error is `money_digits` if others are recorded already.
Result<> record_money_digits(Connection& connection, const Locale& locale);

/// By the entity's name: `columns` with their forms, `indexes` with their SQL, `owned`,
/// `totals` and `connector`.
Result<Record> known_tables(Connection& connection);
Result<> record_table(Connection& connection, const std::string& entity, const Value& known);
Result<> forget_table(Connection& connection, const std::string& entity);

/// With the columns and indexes that `known` lists, which may be none.
Result<> create_table(Connection& connection, const std::string& entity, const Value& known);

}  // namespace decant
