#include <gmock/gmock.h>

#include "base/text.hpp"
#include "db/layout.hpp"
#include "db/own_tables.hpp"
#include "db/transfer.hpp"
#include "tests/support/databases.hpp"

namespace decant {
namespace {

class Format : public testing::Test {
 protected:
  static void write(Database& database, const Store::Write& work) {
    const auto link = must(database.connect(Database::Access::write));
    must(link->begin(Purpose::reshape));
    Transaction transaction(*link);
    must(work(transaction));
    must(link->commit(transaction));
  }

  /// With one visitor.
  std::unique_ptr<Database> made_at(int64_t format) {
    auto database = must(database_at(new_database(folder)));
    write(*database, [&](Transaction& transaction) -> Result<> {
      TRY(fit_format(transaction, format));
      TRY(transaction.execute("INSERT INTO visitors (id, email) VALUES ('v', 'ada@example.com')"));
      return {};
    });
    return database;
  }

  static void expect_upgrades_from(Database& database, int64_t format) {
    write(database, [&](Transaction& transaction) -> Result<> {
      EXPECT_EQ(TRY(fit_format(transaction)), format);
      EXPECT_EQ(TRY(fit_format(transaction)), kFormatVersion);
      EXPECT_EQ(TRY(transaction.query("SELECT email FROM visitors")),
                std::vector<Array>{Array{"ada@example.com"}});
      return {};
    });
  }

  Scratch folder;
};

TEST_F(Format, EveryFormatUpgradesWithItsRows) {
  EXPECT_TRUE(std::ranges::is_sorted(kFormatSteps, {}, &FormatStep::format));
  for (int64_t format = 1; format <= kFormatVersion; ++format) {
    expect_upgrades_from(*made_at(format), format);
  }
}

TEST_F(Format, ACopyKeepsItsFormatAndUpgradesLater) {
  for (int64_t format = 1; format <= kFormatVersion; ++format) {
    const auto copy = must(database_at(new_database(folder)));
    must(transfer_all(*made_at(format), *copy));
    expect_upgrades_from(*copy, format);
  }
}

TEST_F(Format, EachTableDeclaresTheKeyThatItIsCopiedBy) {
  write(*must(scratch_database("")), [](Transaction& transaction) -> Result<> {
    TRY(fit_format(transaction));
    for (const Array& row : TRY(transaction.query(
             R"(SELECT name, (SELECT group_concat(name, ' ') FROM (
                  SELECT name FROM pragma_table_info(made.name) WHERE pk > 0 ORDER BY pk))
                FROM sqlite_schema AS made WHERE type = 'table')"))) {
      const auto* step = std::ranges::find(kFormatSteps, row[0].text(), &FormatStep::table);
      EXPECT_TRUE(step != kFormatSteps.end() && step->key == row[1].text()) << row[0].text();
    }
    return {};
  });
}

}  // namespace
}  // namespace decant
