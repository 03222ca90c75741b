#include "rows/rows.hpp"

#include <gmock/gmock.h>

#include "base/json.hpp"
#include "rows/ownership.hpp"
#include "rows/row_writer.hpp"
#include "tests/support/apps.hpp"
#include "tests/support/databases.hpp"

namespace decant {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class ShopRows : public testing::Test {
 protected:
  void within_write(const std::function<void(Transaction&)>& work) {
    must(store->write([&](Transaction& transaction) { return work(transaction), Result<>(); }));
  }

  RowWriter writer(Transaction& transaction, const char* entity, const Viewer& viewer = {}) {
    return {transaction, *spec, *spec->entity(entity), viewer};
  }

  std::vector<Record> rows(const char* entity, const char* where, const Viewer& viewer = {}) {
    std::vector<Record> found;
    must(store->read([&](Connection& connection) -> Result<> {
      found = TRY(Rows(connection, *spec, *spec->entity(entity), viewer)
                      .list({must(parse_json(where)).record()}));
      return {};
    }));
    return found;
  }

  static Record line(const std::string& variant, int qty) {
    return {{"name", "Mug"}, {"product", "camp-mug"}, {"variant", variant}, {"qty", qty}};
  }

  std::shared_ptr<const Spec> spec = must_load(shop_folder());
  std::unique_ptr<Store> store = seeded_store(*spec);
};

TEST_F(ShopRows, FacetsMustMatchOnOneChild) {
  EXPECT_THAT(rows("product",
                   R"({"id": "ridge-fleece", "variant.color": "green", "variant.size": "Small"})"),
              IsEmpty());
  const auto found =
      rows("product", R"({"id": "camp-mug", "variant.color": {"not": ["RED", "Green"]}})");
  ASSERT_EQ(found.size(), 1);
  EXPECT_EQ(found[0]["colors"], Value(Strings{"Blue"}));
  EXPECT_EQ(found[0]["price"], Value(Money{1400}));
}

TEST_F(ShopRows, FiltersByListsBoundsAndDerivedFields) {
  const auto teapots = rows("product", R"({"tags": "teapot", "price": {"gte": 20, "lte": 45}})");
  ASSERT_EQ(teapots.size(), 2);
  EXPECT_THAT(rows("product", R"({"id": []})"), IsEmpty());
  EXPECT_THAT(rows("product", R"({"name": "x' OR '1' = '1"})"), IsEmpty());
  EXPECT_THROW(rows("product", R"({"nope\" OR 1": 1})"), std::runtime_error);
}

TEST_F(ShopRows, AHiddenRowHidesItsChildren) {
  within_write([&](Transaction& transaction) {
    must(writer(transaction, "product").update({{"id", "camp-mug"}}, {{"published", false}}));
  });
  EXPECT_THAT(rows("product", R"({"id": "camp-mug"})"), IsEmpty());
  EXPECT_THAT(rows("variant", R"({"product": "camp-mug"})"), IsEmpty());
  EXPECT_EQ(rows("variant", R"({"product": "camp-mug"})", {.reach = {.hidden = true}}).size(), 3);
}

TEST_F(ShopRows, OwnedRowsAreOnlyTheirVisitors) {
  within_write([&](Transaction& transaction) {
    const std::string id =
        must(writer(transaction, "cartLine", {"ann"}).insert(line("camp-mug-blue", 1)));
    EXPECT_THAT(must(writer(transaction, "cartLine", {"bob"}).update({{"id", id}}, {{"qty", 9}})),
                IsEmpty());
    EXPECT_THAT(must(writer(transaction, "cartLine", {"bob"}).remove({{"id", id}})), IsEmpty());
  });
  EXPECT_EQ(rows("cartLine", "{}", {"ann"}).at(0)["qty"], Value(1));
  EXPECT_THAT(rows("cartLine", "{}", {"bob"}), IsEmpty());
  EXPECT_THAT(rows("cartLine", "{}"), IsEmpty());
}

TEST_F(ShopRows, AGuestsRowsMergeIntoTheAccounts) {
  within_write([&](Transaction& transaction) {
    must(writer(transaction, "cartLine", {"account"}).insert(line("camp-mug-blue", 2)));
    must(writer(transaction, "cartLine", {"account"}).insert(line("camp-mug-red", 1)));
    must(writer(transaction, "cartLine", {"guest"}).insert(line("camp-mug-blue", 3)));
    must(hand_over_rows(transaction, *spec, "guest", "account", "ann@example.com"));
  });
  Array quantities;
  for (const Record& row : rows("cartLine", "{}", {"account"})) {
    quantities.push_back(row["qty"]);
  }
  EXPECT_THAT(quantities, ElementsAre(Value(1), Value(5)));
}

TEST_F(ShopRows, AValueOutOfBoundsIsNeverStored) {
  within_write([&](Transaction& transaction) {
    EXPECT_EQ(writer(transaction, "variant")
                  .update({{"id", "camp-mug-blue"}}, {{"price", -1}})
                  .error()
                  .field,
              "price");
    EXPECT_FALSE(
        writer(transaction, "cartLine", {"ann"}).check_references(line("no-such-variant", 1)));
  });
}

}  // namespace
}  // namespace decant
