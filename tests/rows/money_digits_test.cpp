#include "spec/money_digits.hpp"

#include "tests/support/entities.hpp"

namespace decant {
namespace {

using MoneyDigits = DeclaredEntities;

TEST_F(MoneyDigits, AmountsKeepTheirWorthWhenIcuChangesItsMind) {
  write_entities(R"("item": {"fields": {"price": "money=5"}})", R"(, "currency": "JPY")");
  const auto today = must_load(folder.path());
  ASSERT_EQ(today->business.locale.money_digits(), 0);
  spec = must(with_money_digits(today, 2));
  store = must(open_store(database, *spec));
  insert("item", {{"price", 4990.5}});
  store.reset();

  EXPECT_EQ(open_store(database, *today).error().code, "money_digits");
  spec = must(with_recorded_digits(today, database));
  store = must(open_store(database, *spec));
  insert("item", {});
  const auto items = rows("item");
  EXPECT_EQ(spec->business.locale.display(items[0]["price"]), "¥4,990.50");
  EXPECT_EQ(items[1]["price"], Value(Money{500, 2}));
}

}  // namespace
}  // namespace decant
