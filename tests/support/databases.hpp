// Databases for tests: on PostgreSQL under `tests/support/postgres with`, and otherwise on SQLite.
#pragma once

#include "db/database.hpp"
#include "db/store.hpp"
#include "rows/open.hpp"
#include "tests/support/scratch.hpp"

namespace decant {

inline bool on_postgres() {
  return !environment("TEST_POSTGRES").empty();
}

/// Where an empty database is: a new schema, or else a new file in that folder.
inline std::string new_database(const Scratch& folder) {
  const std::string name = random_id("test_");
  if (!on_postgres()) {
    return folder.path() / "data" / (name + ".db");
  }
  const auto server = must(database_at(environment("TEST_POSTGRES")));
  must(must(server->connect(Database::Access::read))->execute("CREATE SCHEMA " + name));
  return environment("TEST_POSTGRES") + "&options=-csearch_path%3D" + name;
}

/// The spec's seeds, in a database that goes with the store.
inline std::unique_ptr<Store> seeded_store(const Spec& spec) {
  return must(store_over(must(scratch_database(environment("TEST_POSTGRES"))), spec));
}

}  // namespace decant
