// The temporary table in which an entity's imported rows wait.
#pragma once

#include "db/connection.hpp"
#include "spec/spec.hpp"

namespace decant {

/// Few enough that another process's write waits only a few milliseconds for each batch.
inline constexpr size_t kRowsSetAsideTogether = 500;

/// `id` and the column of each stored field, separated by commas.
std::string stored_columns(const Entity& entity);

/// The row that has these cells, which are those of `stored_columns`.
Record stored_row(const Entity& entity, Array& cells, const Locale& locale);

/// A new row, or with `is_change` the fields to set in the row that has the id.
Array staged_row(const Entity& entity, const std::string& id, const Record& values, bool is_change);

/// It lasts as long as the writer's connection.
Result<> create_staged(Transaction& transaction, const Entity& entity, const std::string& table);

Result<> add_staged(Transaction& transaction, const std::string& table,
                    const std::vector<Array>& rows);

/// `table` has what rows held when they were read. The error is `conflict` if one holds another
/// value now, in a field that is set there.
Result<> check_unedited(Transaction& transaction, const Entity& entity, const std::string& table);

/// Changes and adds the entity's rows, and announces that.
Result<> apply_staged(Transaction& transaction, const Spec& spec, const Entity& entity,
                      const std::string& table);

Result<> drop_staged(const std::string& table, Transaction& transaction);

}  // namespace decant
