#include "db/store.hpp"

#include <gmock/gmock.h>

#include <latch>

#include "rows/open.hpp"
#include "rows/row_writer.hpp"
#include "tests/support/apps.hpp"
#include "tests/support/databases.hpp"

namespace decant {
namespace {

using testing::HasSubstr;

class Opening : public testing::Test {
 protected:
  Result<std::unique_ptr<Store>> open(const std::string& fields) {
    write_spec(folder, R"("shapes": {"s": {"asks": "x"}}, "entities": {"item": {"fields": {)" +
                           fields + "}}}");
    spec = must_load(folder.path());
    return open_store(database, *spec);
  }

  std::vector<Record> items(Store& store) {
    std::vector<Record> rows;
    must(store.read([&](Connection& connection) -> Result<> {
      rows = TRY(Rows(connection, *spec, spec->entities[0], {}).list());
      return {};
    }));
    return rows;
  }

  Store::Write adding(const std::string& name, const Result<>& then = {}) {
    return [=, this](Transaction& transaction) -> Result<> {
      TRY(RowWriter(transaction, *spec, spec->entities[0], {})
              .insert({{"id", name}, {"name", name}}));
      return then;
    };
  }

  Scratch folder;
  std::string database = new_database(folder);
  std::shared_ptr<const Spec> spec;
};

TEST_F(Opening, SeedsOnceAndAddsWhatAnEntityGains) {
  folder.write("seed/item.json", R"([{"name": "Mug"}])");
  must(open(R"("name": "string")"));
  const auto store = must(open(R"("name": "string", "stock": "int=3")"));
  const auto rows = items(*store);
  ASSERT_EQ(rows.size(), 1);
  EXPECT_EQ(rows[0]["stock"], Value(3));
}

TEST_F(Opening, RefusesANewerFormat) {
  must(must(open(R"("name": "string")"))->write([](Transaction& transaction) -> Result<> {
    TRY(transaction.execute("UPDATE decant SET value = '99' WHERE name = 'format'"));
    return {};
  }));
  EXPECT_EQ(open(R"("name": "string")").error().code, "newer_format");
}

TEST_F(Opening, ReadsSeedsHoweverASpreadsheetSavedThem) {
  for (const char* csv :
       {"name,price,tags\n\"Mug, tall\",7.50,a|b\n",
        "\xEF\xBB\xBFOur items;;\r\n\r\nName;PRICE; Tags\r\nMug, tall;7,50;a|b\r\n;;\r\n",
        "name\tprice\ttags\t\nMug, tall\t7.5\t\"[\"\"a\"\",\"\"b\"\"]\"\t"}) {
    folder.write("seed/item.csv", csv);
    database = new_database(folder);
    const auto rows =
        items(*must(open(R"("name": "string", "price": "money", "tags": "string[]")")));
    ASSERT_EQ(rows.size(), 1) << csv;
    EXPECT_EQ(rows[0]["name"], Value("Mug, tall"));
    EXPECT_EQ(rows[0]["price"], Value(Money{750}));
    EXPECT_EQ(rows[0]["tags"], Value(Strings{"a", "b"}));
  }
}

TEST_F(Opening, NamesABadSeedAndLoadsItOnceMended) {
  folder.write("seed/item.csv", "name,price\nMug,7\n\nCup,cheap\n");
  EXPECT_THAT(open(R"("name": "string", "price": "money")").error().message,
              HasSubstr("row 4: Price must be an amount"));
  folder.write("seed/item.csv", "name,price\nMug,7\n\nCup,5\n");
  EXPECT_EQ(items(*must(open(R"("name": "string", "price": "money")"))).size(), 2);
}

TEST_F(Opening, ACopyLeavesNoTrace) {
  must(must(open(R"("name": "string")"))->write(adding("kept")));
  const auto copy = must(open_store_copy(database, *spec));
  must(copy->write(adding("lost")));
  EXPECT_EQ(items(*copy).size(), 2);
  EXPECT_EQ(std::distance(std::filesystem::recursive_directory_iterator(folder.path()), {}),
            on_postgres() ? 1 : 3);
  EXPECT_EQ(items(*must(open(R"("name": "string")"))).size(), 1);
}

TEST_F(Opening, TellsOfTheRowsThatAnotherProcessChanged) {
  const auto store = must(open(R"("name": "string")"));
  std::latch noticed(1);
  Strings told;
  const auto feed = store->subscribe([&](const Change& change) {
    told.push_back(change.subject + ":" + change.id);
    if (told.size() == 1) {
      noticed.count_down();
    }
  });
  must(must(open(R"("name": "string")"))->write(adding("theirs")));
  noticed.wait();
  must(store->write(adding("ours")));
  EXPECT_THAT(told, testing::ElementsAre(on_postgres() ? "item:theirs" : "item:", "item:ours"));
}

TEST_F(Opening, AFailedWriteSparesTheOthersInItsCommit) {
  const auto store = must(open(R"("name": "string")"));
  Strings told;
  const auto feed = store->subscribe([&](const Change& change) { told.push_back(change.id); });
  std::latch queued(1);
  const auto ignore = [](const Result<>&) {};
  store->write([&](Transaction&) { return queued.wait(), Result<>(); }, ignore);
  store->write(adding("first"), ignore);
  store->write(adding("refused", Error{"refused"}), ignore);
  store->write(
      [&](Transaction& transaction) -> Result<> {
        TRY(adding("thrown")(transaction));
        throw std::runtime_error("thrown");
      },
      ignore);
  store->write(adding("second"), ignore);
  queued.count_down();
  EXPECT_EQ(store->write(adding("first")).error().code, "conflict");
  EXPECT_THAT(told, testing::ElementsAre("first", "second"));
  EXPECT_EQ(items(*store).size(), 2);
}

}  // namespace
}  // namespace decant
