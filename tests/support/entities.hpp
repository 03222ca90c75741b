// A store for entities that a test declares on the spot, and their rows as the owner sees them.
#pragma once

#include <gmock/gmock.h>

#include "base/json.hpp"
#include "rows/row_writer.hpp"
#include "tests/support/apps.hpp"
#include "tests/support/databases.hpp"

namespace decant {

class DeclaredEntities : public testing::Test {
 protected:
  void write_entities(const std::string& entities, const std::string& business = "") {
    folder.write("spec.json", R"({"decant": 1, "business": {"name": "Test")" + business +
                                  R"(}, "shapes": {"s": {"asks": "x"}}, "entities": {)" + entities +
                                  "}}");
  }

  /// Opens the same database again.
  void declare(const std::string& entities, const std::string& business = "") {
    store.reset();
    write_entities(entities, business);
    spec = must_load(folder.path());
    store = must(open_store(database, *spec));
  }

  std::string faults_of(const std::string& entities) {
    write_entities(entities);
    const auto loaded = load_spec(folder.path());
    return loaded ? "" : describe(loaded.error(), "");
  }

  template <class Work>
  Result<> change(const char* entity, const std::string& visitor, const Work& work) {
    return store->write([&](Transaction& transaction) -> Result<> {
      RowWriter writer(transaction, *spec, *spec->entity(entity), {visitor, "", {true, true}});
      TRY(work(writer));
      return {};
    });
  }

  void insert(const char* entity, const Record& values, const std::string& visitor = "") {
    must(change(entity, visitor, [&](RowWriter& writer) { return writer.insert(values); }));
  }

  Result<> update(const char* entity, const Record& where, const Record& values) {
    return change(entity, "", [&](RowWriter& writer) { return writer.update(where, values); });
  }

  Result<> remove(const char* entity, const Record& where) {
    return change(entity, "", [&](RowWriter& writer) { return writer.remove(where); });
  }

  std::vector<Record> rows(const char* entity, const Query& query = {}) {
    std::vector<Record> found;
    must(store->read([&](Connection& connection) -> Result<> {
      found =
          TRY(Rows(connection, *spec, *spec->entity(entity), {.reach = {true, true}}).list(query));
      return {};
    }));
    return found;
  }

  /// That field of each row, as JSON.
  std::string column(const char* entity, const char* field, const Query& query = {}) {
    Array values;
    for (const Record& row : rows(entity, query)) {
      values.push_back(row[field]);
    }
    return to_json(values);
  }

  Scratch folder;
  std::string database = new_database(folder);
  std::shared_ptr<const Spec> spec;
  std::unique_ptr<Store> store;
};

}  // namespace decant
