// Where SQLite and PostgreSQL differ by nature, and the store must not.
#include <gmock/gmock.h>

#include <latch>
#include <thread>

#include "base/json.hpp"
#include "base/text.hpp"
#include "db/own_tables.hpp"
#include "rows/backup.hpp"
#include "rows/open.hpp"
#include "rows/row_writer.hpp"
#include "run/sql/virtual_tables.hpp"
#include "tests/support/apps.hpp"
#include "tests/support/databases.hpp"

namespace decant {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class EitherDatabase : public testing::Test {
 protected:
  void open(const std::string& item) {
    write_spec(folder, R"("shapes": {"s": {"asks": "x"}}, "entities": {"item": {)" + item + "}}");
    spec = must_load(folder.path());
    store = must(open_store(database, *spec));
  }

  Result<> add(const std::vector<Record>& rows) {
    return store->write([&](Transaction& transaction) -> Result<> {
      for (const Record& row : rows) {
        TRY(RowWriter(transaction, *spec, spec->entities[0], {}).insert(row));
      }
      return {};
    });
  }

  Strings ids(const std::string& where, const Strings& order = {}) {
    return ids_of({must(parse_json(where)).record(), order});
  }

  Strings ids_of(const Query& query) {
    Strings found;
    must(store->read([&](Connection& connection) -> Result<> {
      for (const Record& row : TRY(Rows(connection, *spec, spec->entities[0], {}).list(query))) {
        found.push_back(row["id"].text());
      }
      return {};
    }));
    return found;
  }

  static std::vector<Array> answer(Store& asked, const std::string& sql, const Array& given = {}) {
    std::vector<Array> rows;
    must(asked.read([&](Connection& connection) -> Result<> {
      rows = TRY(connection.query(sql, given));
      return {};
    }));
    return rows;
  }

  Scratch folder;
  std::string database = new_database(folder);
  std::shared_ptr<const Spec> spec;
  std::unique_ptr<Store> store;
};

TEST_F(EitherDatabase, FoldsTextAsTheProgramDoes) {
  open(R"("fields": {"name": "string"})");
  for (const char* text :
       {"Plain", "CAFÉ Crème", "Weiß GROẞ", "Kırmızı İnce", "ΚΑΦΈΣ ᾳ", "ЗЕЛЁНЫЙ", "ＸＬ ﬁne №½",
        "Đỏ đậm", "soft\u00ADhyphen", "がぎ 파랑", "नीला", "أَحْمَر"}) {
    EXPECT_EQ(answer(*store, "SELECT fold($1)", {text})[0][0].text(), fold(text));
  }
}

TEST_F(EitherDatabase, SortsTextByItsBytes) {
  open(R"("fields": {"name": "string?"})");
  must(add({{{"id", "none"}},
            {{"id", "a"}, {"name", "a"}},
            {{"id", "é"}, {"name", "é"}},
            {{"id", "Z"}, {"name", "Z"}}}));
  EXPECT_THAT(ids("{}", {"name"}), ElementsAre("Z", "a", "é", "none"));
  EXPECT_THAT(ids(R"({"name": {"gt": "Z"}})", {"-id"}), ElementsAre("é", "a"));
}

TEST_F(EitherDatabase, FiltersByChoicesAndListsOfEachKind) {
  open(
      R"("fields": {"n": "int", "x": "number", "on": "boolean", "ns": "int[]", "ts": "string[]"})");
  const auto rows = must(parse_json(R"([
    {"id": "a", "n": 9007199254740993, "x": 0.1, "on": true, "ns": [1, 2], "ts": ["\\u0000", "1"]},
    {"id": "b", "n": 2, "x": 1e300, "on": false, "ns": [3], "ts": ["true"]}])"));
  must(add({rows.at("0").record(), rows.at("1").record()}));
  for (const char* only_a :
       {R"({"n": [9007199254740993, 7]})", R"({"x": [0.1, 5]})", R"({"x": {"lt": 1}})",
        R"({"on": [true, true]})", R"({"ns": 2})", R"({"ns": [1, 9]})", R"({"ts": "\\u0000"})",
        R"({"ts": {"not": ["true", "x"]}})", R"({"id": ["a", "\u0000"]})"}) {
    EXPECT_THAT(ids(only_a), ElementsAre("a")) << only_a;
  }
}

TEST_F(EitherDatabase, BytesThatAreNotTextMatchNothing) {
  open(R"("fields": {"name": "string?"})");
  must(add({{{"id", "a"}}}));
  for (const std::string& id : {std::string("a\0b", 3), std::string("a\xFF")}) {
    EXPECT_THAT(ids_of({{{"id", id}}}), ElementsAre());
  }
}

TEST_F(EitherDatabase, TakesAnyNameForAField) {
  // The names of the two indexes differ only after their 63rd byte.
  open(R"("unique": [["theFirstOfTwoRatherLongNames", "theSecondOfTwoRatherLongNames", "xmin"],
                     ["theFirstOfTwoRatherLongNames", "theSecondOfTwoRatherLongNames", "order"]],
          "fields": {"xmin": "int", "order": "int", "theFirstOfTwoRatherLongNames": "int=0",
                     "theSecondOfTwoRatherLongNames": "int=0"})");
  must(add({{{"id", "a"}, {"xmin", 1}, {"order", 1}}, {{"xmin", 2}, {"order", 2}}}));
  EXPECT_EQ(add({{{"xmin", 3}, {"order", 1}}}).error().code, "conflict");
  EXPECT_THAT(ids(R"({"xmin": 1})"), ElementsAre("a"));
}

TEST_F(EitherDatabase, VirtualTablesAnswerAsSqliteItselfDoes) {
  open(R"("fields": {"name": "string", "group": "int?", "x": "number", "twin": "string"})");
  std::vector<Record> rows;
  rows.reserve(100);
  for (int i = 0; i < 100; ++i) {
    rows.push_back({{"id", std::to_string(i)},
                    {"name", std::string(i % 2 == 0 ? "mug " : "MUG ") + std::to_string(i % 5)},
                    {"group", i % 9 == 0 ? Value() : Value(i % 7)},
                    {"x", i / 4.0},
                    {"twin", std::to_string(i * 37 % 120)}});
  }
  must(add(rows));
  const auto sqlite = must(open_store_copy(database, *spec));
  for (const std::string sql :
       {"SELECT * FROM e_item", "SELECT Name, iif(x > 3, 'y', 'n') FROM E_Item WHERE id = 17",
        R"(SELECT "group", total(x), group_concat(id) FROM e_item GROUP BY 1)",
        R"(SELECT id FROM e_item WHERE "group" = '3' OR "group" = 4.0 OR x = 2)",
        "SELECT id FROM e_item WHERE name = 'Mug 1' COLLATE NOCASE OR name LIKE 'mug 4'",
        "SELECT id FROM e_item WHERE id IN ('5', '6', 'none') OR twin = '37'",
        "SELECT a.id, b.x FROM e_item AS a LEFT JOIN e_item AS b ON b.id = a.twin",
        R"(SELECT id, (SELECT count(*) FROM e_item WHERE "group" = a."group") FROM e_item AS a)"}) {
    const std::string ordered = "SELECT * FROM (" + sql + ") ORDER BY 1";
    must(store->read([&](Connection& connection) -> Result<> {
      const auto seen = TRY(run_on_virtual_tables(connection, *spec, {ordered, {}})).rows;
      EXPECT_FALSE(seen.empty()) << sql;
      EXPECT_EQ(seen, answer(*sqlite, ordered)) << sql;
      return {};
    }));
  }
}

TEST_F(EitherDatabase, AMoveKeepsEveryRowAndRuleAndOverwritesNothing) {
  open(R"("unique": ["name"], "fields": {"name": "string", "x": "number?", "price": "money?"})");
  std::vector<Record> rows;
  for (int i = 500; i > 0; --i) {
    rows.push_back({{"name", "é\"'" + std::to_string(i)}, {"x", 1.0 / i}, {"price", i}});
  }
  must(add(rows));
  must(store->write([](Transaction& transaction) -> Result<> {
    for (int i = 0; i < 500; ++i) {
      TRY(transaction.execute("INSERT INTO marks VALUES ($1, $2, $3)",
                              {std::to_string(i % 3), std::to_string(i), i}));
    }
    return {};
  }));
  const auto everything = [](Store& asked) {
    std::vector all(1, answer(asked, "SELECT id, name, x, price FROM e_item ORDER BY _created"));
    for (const FormatStep& step : kFormatSteps) {
      if (!step.table.empty()) {
        all.push_back(answer(asked, "SELECT * FROM " + std::string(step.table) + " ORDER BY 1, 2"));
      }
    }
    return all;
  };
  const auto before = everything(*store);
  const Path file = folder.path() / "between.db";
  if (!on_postgres()) {
    EXPECT_EQ(move_database(database, file).error().code, "in_use");
  }
  store.reset();
  must(move_database(database, file));
  EXPECT_EQ(move_database(file, database).error().code, "not_empty");
  database = new_database(folder);
  must(move_database(file, database));

  store = must(open_store(database, *spec));
  EXPECT_EQ(everything(*store), before);
  EXPECT_EQ(add({rows[0]}).error().code, "conflict");
  must(add({{{"id", "newest"}, {"name", "new"}}}));
  EXPECT_EQ(ids("{}").back(), "newest");
}

TEST_F(EitherDatabase, StoresThatReadThenWriteAtOnceLoseNoUpdate) {
  open(R"("fields": {"n": "int"})");
  const Store::Write add_next = [&](Transaction& transaction) -> Result<> {
    const int64_t count = TRY(Rows(transaction, *spec, spec->entities[0], {}).count());
    TRY(RowWriter(transaction, *spec, spec->entities[0], {}).insert({{"n", count}}));
    return {};
  };
  std::latch ready(3);
  std::vector<std::jthread> nodes(3);
  for (std::jthread& node : nodes) {
    node = std::jthread([&] {
      const auto own = must(open_store(database, *spec));
      ready.arrive_and_wait();
      for (int i = 0; i < 40; ++i) {
        EXPECT_TRUE(own->write(add_next));
      }
    });
  }
  nodes.clear();
  EXPECT_THAT(answer(*store, "SELECT count(*), count(DISTINCT n) FROM e_item")[0],
              ElementsAre(120, 120));
}

TEST_F(EitherDatabase, ABadUrlIsNamedWithoutItsPassword) {
  open(R"("fields": {"n": "int"})");
  const std::string nowhere = "@/shop?host=" + folder.path().string();
  for (const std::string& url : {"postgres://me:hunter2" + nowhere, "mysql://me:hunter2" + nowhere,
                                 "postgres://me:hunter2%zz" + nowhere}) {
    const std::string message = open_store(url, *spec).error().message;
    EXPECT_THAT(message, HasSubstr("database"));
    EXPECT_THAT(message, Not(HasSubstr("hunter2")));
  }
}

}  // namespace
}  // namespace decant
