// SQLite's own dialect, over the entities of a database of another kind.
#pragma once

#include "db/connection.hpp"
#include "spec/spec.hpp"

namespace decant {

/// Runs a SELECT in an empty SQLite database, whose entities' tables read through to `source`. It
/// fetches only the columns that the query uses and, where the query tests a column for equality,
/// only those rows.
Result<Table> run_on_virtual_tables(Connection& source, const Spec& spec,
                                    const Connection::Statement& statement);

}  // namespace decant
