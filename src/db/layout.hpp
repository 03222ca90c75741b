// What a database records of itself, in its table `decant`: its format, and each entity's table.
#pragma once

#include "db/connection.hpp"

namespace decant {

/// The layout of Decant's own tables. The database records it, and a higher one is refused.
inline constexpr int64_t kFormatVersion = 1;

/// The error is `newer_format`.
Result<> check_format(Connection& connection);

/// Creates Decant's own tables if they are not there, and says whether it did.
Result<bool> fit_format(Connection& connection);

/// By the entity's name: `columns` with their forms, `indexes` with their SQL, `owned` and
/// `connector`.
Result<Record> known_tables(Connection& connection);
Result<> record_table(Connection& connection, const std::string& entity, const Value& known);
Result<> forget_table(Connection& connection, const std::string& entity);

/// With the columns and indexes that `known` lists, which may be none.
Result<> create_table(Connection& connection, const std::string& entity, const Value& known);

}  // namespace decant
