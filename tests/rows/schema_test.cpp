#include "rows/schema.hpp"

#include <gmock/gmock.h>

#include <thread>

#include "rows/backup.hpp"
#include "rows/open.hpp"
#include "rows/row_writer.hpp"
#include "tests/support/apps.hpp"
#include "tests/support/databases.hpp"

namespace decant {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class EntityChanges : public testing::Test {
 protected:
  void SetUp() override {
    folder.write("seed/item.json", R"([{"id": "m", "name": "Mug", "price": 7, "size": "12"},
                                       {"id": "j", "name": "Jug", "price": 9, "size": "big"}])");
    must(open(item(kFields)));
    remove_all(folder.path() / "seed");
  }

  static std::string item(const std::string& fields, const std::string& more = "") {
    return R"("item": {"fields": {)" + fields + "}" + more + "}";
  }

  void declare(const std::string& entities, const std::string& shapes = "") {
    write_spec(folder, R"("shapes": {"s": {"asks": "x"})" + shapes + R"(}, "entities": {)" +
                           entities + "}");
    spec = must_load(folder.path());
  }

  Result<std::unique_ptr<Store>> open(const std::string& entities, const std::string& shapes = "") {
    declare(entities, shapes);
    return open_store(database, *spec);
  }

  Array column(const std::string& entity, const std::string& field, const Path& file = {}) {
    Array values;
    const auto store = must(open_store(file.empty() ? database : file.string(), *spec));
    must(store->read([&](Connection& connection) -> Result<> {
      for (const Record& row : TRY(Rows(connection, *spec, *spec->entity(entity), {}).list())) {
        values.push_back(row[field]);
      }
      return {};
    }));
    return values;
  }

  const std::string kFields = R"("name": "string", "price": "int", "size": "string", "x": "int?")";
  Scratch folder;
  std::string database = new_database(folder);
  std::shared_ptr<const Spec> spec;
};

TEST_F(EntityChanges, ADeclaredRenameKeepsTheValues) {
  must(open(item(kFields, R"(, "unique": ["name"])")));
  for (int time = 0; time < 2; ++time) {
    declare(R"("Item": {"was": "item", "unique": ["title"], "fields": {
      "title": {"type": "string", "was": "name"}, "name": "string?",
      "Price": {"type": "int", "was": "price"}, "size": "string"}})");
    EXPECT_EQ(column("Item", "title"), (Array{"Mug", "Jug"}));
    EXPECT_EQ(column("Item", "Price"), (Array{7, 9}));
    EXPECT_EQ(column("Item", "name"), Array(2));
  }
}

TEST_F(EntityChanges, ARenameMayTakeTheNameOfAnEmptyField) {
  declare(item(R"("name": "string", "size": "string", "x": {"type": "int", "was": "price"})"));
  EXPECT_EQ(column("item", "x"), (Array{7, 9}));
}

TEST_F(EntityChanges, WhatIsEmptyGoesWithoutAQuestion) {
  must(open(item(kFields, R"(, "index": ["x"])") + R"(, "spare": {"fields": {"a": "int"}})"));
  must(open(item(R"("name": "string", "price": "int", "size": "string", "x": "date?")",
                 R"(, "index": ["x"])")));
  declare(item(R"("name": "string", "price": "int", "size": "string")"));
  EXPECT_EQ(column("item", "price"), (Array{7, 9}));
}

TEST_F(EntityChanges, EveryLossIsRefusedAtOnceAndNothingChanges) {
  const Error error = open(item(R"("name": "string", "size": "int")")).error();
  EXPECT_EQ(error.code, "would_lose_data");
  EXPECT_THAT(error.message, AllOf(HasSubstr("item.price is no longer"),
                                   HasSubstr("item.size changes from text to int in 2 rows, of "
                                             "which 1 cannot"),
                                   HasSubstr("--allow-data-loss")));
  EXPECT_THAT(open("").error().message, HasSubstr("item is gone from the spec, and has 2 rows"));
  EXPECT_EQ(refit_database(database, *spec, OnLoss::refuse).error().code, "would_lose_data");
  EXPECT_EQ(must(refit_database(database, *spec, OnLoss::report)).losses.size(), 1);
  declare(item(kFields));
  EXPECT_EQ(column("item", "price"), (Array{7, 9}));
  EXPECT_EQ(column("item", "size"), (Array{"12", "big"}));
}

TEST_F(EntityChanges, OwnedRowsDoNotBecomePublicUnasked) {
  must(open(item(kFields, R"(, "owned": true)")));
  EXPECT_THAT(open(item(kFields)).error().message, HasSubstr("no longer owned"));
}

TEST_F(EntityChanges, AnAllowedLossConvertsWhatFitsAfterABackup) {
  declare(item(R"("price": "money", "size": "int=0")"));
  const Refitting done = must(refit_database(database, *spec, OnLoss::back_up));
  EXPECT_EQ(done.losses.size(), 3);
  EXPECT_THAT(column("item", "price"), ElementsAre(Money{700, 2}, Money{900, 2}));
  EXPECT_EQ(column("item", "size"), (Array{12, 0}));
  EXPECT_TRUE(must(refit_database(database, *spec, OnLoss::back_up)).backup.empty());

  declare(item(R"("price": "string", "size": "int=0")"));
  must(refit_database(database, *spec, OnLoss::back_up));
  EXPECT_THAT(column("item", "price").at(0).text(), testing::StartsWith("7"));

  declare(item(kFields));
  EXPECT_EQ(column("item", "name", done.backup), (Array{"Mug", "Jug"}));
}

TEST_F(EntityChanges, NothingIsLostIfTheBackupCannotBeMade) {
  folder.write("data/backups", "a file where the folder would be");
  declare("");
  EXPECT_FALSE(refit_database(database, *spec, OnLoss::back_up));
  declare(item(kFields));
  EXPECT_EQ(column("item", "name").size(), 2);
}

TEST_F(EntityChanges, AnUnmountedConnectorKeepsItsRows) {
  const std::string mount = R"(, "till": {"connector": "till"})";
  const std::string area = R"({"asks": "x", "shapes": {"t": {"asks": "x"}})";
  folder.write("connectors/till/connector.json",
               area + R"(, "entities": {"sale": {"fields": {"n": "int"}}}})");
  folder.write("connectors/till/seed/sale.json", R"([{"n": 1}])");
  must(open(item(kFields), mount));
  remove_all(folder.path() / "connectors/till/seed");
  must(open(item(kFields)));
  declare(item(kFields), mount);
  EXPECT_EQ(column("sale", "n"), Array(1, 1));

  folder.write("connectors/till/connector.json", area + "}");
  EXPECT_EQ(open(item(kFields), mount).error().code, "would_lose_data");
}

TEST_F(EntityChanges, ABackupTakenDuringWritesRestoresWholeTransactions) {
  const Path copy = folder.path() / "copies/a.db";
  {
    const auto store = must(open(item(kFields)));
    const Store::Write add_two = [&](Transaction& transaction) -> Result<> {
      RowWriter writer(transaction, *spec, spec->entities[0], {});
      TRY(writer.insert({{"name", "a"}, {"price", 1}, {"size", "s"}}));
      TRY(writer.insert({{"name", "b"}, {"price", 1}, {"size", "s"}}));
      return {};
    };
    must(store->write(add_two));
    const std::jthread writing([&](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
        must(store->write(add_two));
      }
    });
    must(back_up(database, copy));
  }
  EXPECT_EQ(back_up(database, copy).error().code, "file_exists");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(copy.parent_path()), {}), 1);

  database = new_database(folder);
  EXPECT_EQ(back_up(database, folder.path() / "b.db").error().code, "no_database");
  must(move_database(copy, database));
  const size_t rows = column("item", "name").size();
  EXPECT_GE(rows, 4);
  EXPECT_EQ(rows % 2, 0);
}

}  // namespace
}  // namespace decant
