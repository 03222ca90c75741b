#include "tools/fishtea/migrate.hpp"

#include <gmock/gmock.h>

#include <random>

#include "app/guest.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "tests/support/apps.hpp"
#include "tests/support/models.hpp"
#include "tools/eval/eval_cases.hpp"

namespace decant {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

Result<std::vector<Embedding>> embed_asks(const Strings& texts) {
  return test_encoder().embed_all(texts, 1);
}

class Migrating : public testing::Test {
 protected:
  const Path kFlat = Path(DECANT_SOURCE_DIR) / "tests/tools/flat/shop";

  void SetUp() override { copy(kFlat, app.path(), std::filesystem::copy_options::recursive); }

  std::shared_ptr<const Spec> migrate(const Value& areas = {}) {
    const Migration migration = must(plan_migration(app.path(), areas, embed_asks));
    must(apply_edits(app.path(), migration.edits));
    report = describe(migration);
    return must_load(app.path());
  }

  Scratch app;
  std::string report;
};

TEST_F(Migrating, KeepsTheOriginalsAndGroupsWhatBelongsTogether) {
  const auto spec = migrate();
  EXPECT_FALSE(is_flat(app.path()));
  for (const char* file : {"spec.json", "calls/takings.sql", "seed/order.json"}) {
    const Path kept = Path(file).replace_extension(".fishtea") += Path(file).extension();
    EXPECT_EQ(must(read_bytes(app.path() / kept)), must(read_bytes(kFlat / file)));
  }
  const auto area_of = [&](const char* shape) { return spec->shape(shape)->area; };
  EXPECT_EQ(area_of("findProducts"), "products");
  EXPECT_EQ(area_of("compareProducts"), "products");
  EXPECT_EQ(area_of("orders"), area_of("orderStatus"));
  EXPECT_NE(area_of("orders"), area_of("viewCart"));
  EXPECT_EQ(spec->home, "findProducts");
  EXPECT_EQ(spec->settings.classify_budget, Millis(300));
  EXPECT_EQ(must(read_cases(app.path() / "eval/cases.jsonl", *spec)).size(), 2);
}

TEST_F(Migrating, FindsReferencesOwnersAndMoney) {
  const auto spec = migrate();
  EXPECT_EQ(spec->shape("compareProducts")->input[1].type.entity, "product");
  EXPECT_EQ(spec->shape("orderStatus")->input[0].type.entity, "order");
  EXPECT_TRUE(spec->entity("cartLine")->owned);
  EXPECT_THAT(spec->entity("cartLine")->unique, ElementsAre(Strings{"productId"}));
  EXPECT_FALSE(spec->call("cartLines")->reach.across);
  EXPECT_TRUE(spec->call("takings")->reach.across);
  EXPECT_EQ(spec->shape("findProducts")->phrase,
            "Teas{text? like $text}{maxPrice? under $maxPrice}");
  EXPECT_EQ(spec->shape("shipping")->phrase, "Delivery, free over $50");

  const Predicate& browsing = named(spec->personas, "browsing")->when;
  const auto searched = [](std::string_view name, auto) { return name == "catalogSearch"; };
  EXPECT_TRUE(browsing.holds({{{"cookie", true}}, 1, searched}));
  EXPECT_FALSE(browsing.holds({{{"cookie", false}}, 1, searched}));
}

TEST_F(Migrating, ListsWhatItCannotCarry) {
  const auto spec = migrate();
  for (const char* call : {"recentOrders", "getOrder", "addLine", "placeOrder", "charge"}) {
    EXPECT_EQ(spec->call(call)->kind, Call::Kind::todo) << call;
    EXPECT_THAT(report, HasSubstr(std::string(call) + ": todo"));
  }
  EXPECT_EQ(spec->call("rates")->kind, Call::Kind::http);
  for (const char* thing :
       {"lost.sql is missing", "notifications.shipped", "echoes.restock", "plugins.club",
        "operator.inbox", "envelope.accept", "greeting.customer", "rules.familiarity", "joinClub",
        "issuedUrl", "$envelope", "classify.jsonl:4", "product.supplierId", "product.notes"}) {
    EXPECT_THAT(report, HasSubstr(thing));
  }
}

TEST_F(Migrating, TheApplicationAnswersAtOnce) {
  const auto application = must(Application::open(migrate(), test_models(), {.threads = 1}));
  Guest guest(*application);
  const auto pour = [&](const char* shape, const Record& args) {
    return must(guest.utter(Record{{"shape", shape}, {"args", args}})).pour;
  };
  const List found = std::get<List>(pour("findProducts", {{"maxPrice", 10}}).parts.at(0).body);
  ASSERT_EQ(found.items.size(), 1);
  EXPECT_EQ(found.items[0].title, "Sencha");
  EXPECT_THAT(found.items[0].actions,
              AllOf(testing::Contains(testing::Field(&Chip::label, "Add Sencha for $9.00")),
                    testing::Contains(testing::Field(&Chip::shape, "showProduct"))));
  EXPECT_EQ(std::get<Card>(pour("showProduct", {{"productId", "p1"}}).parts.at(0).body).item.amount,
            "$12.50");
  const Pour compared = pour("compareProducts", {{"leftId", "p1"}, {"rightId", "p2"}});
  EXPECT_EQ(std::get<Compare>(compared.parts.at(0).body).items.at(1).title, "Sencha");
  EXPECT_TRUE(std::get<List>(pour("viewCart", {}).parts.at(0).body).items.empty());
}

TEST_F(Migrating, TakesTheOwnersAreasAndLiftsTheirGuards) {
  for (const char* bad :
       {R"({"orders": ["orders"]})", R"({"a": ["nope"]})", R"({"a b": ["orders"]})",
        R"({"a": ["orders"], "b": ["orders"]})", R"({"a": []})", "[1]"}) {
    EXPECT_EQ(plan_migration(app.path(), must(parse_json(bad)), {}).error().code, "bad_usage");
  }
  const auto spec = migrate(Record{{"mine", Strings{"orders", "orderStatus"}},
                                   {"cart", Strings{"viewCart", "addToCart", "checkout"}}});
  EXPECT_THAT(spec->area("mine")->allow, ElementsAre("customer", "invited"));
  EXPECT_THAT(spec->area("cart")->writes, ElementsAre("cartLine", "order"));
  EXPECT_TRUE(spec->shape("orders")->next.empty());
  ASSERT_EQ(spec->shape("viewCart")->next.size(), 1);
  EXPECT_EQ(spec->shape("viewCart")->next[0].shape, "shipping");
}

TEST_F(Migrating, WorksWithoutTheCallsFolderAndRefusesAnUnknownVersion) {
  remove_all(app.path() / "calls");
  EXPECT_EQ(migrate()->call("catalogSearch")->kind, Call::Kind::todo);
  EXPECT_THAT(report, AllOf(HasSubstr("search.sql is missing"), Not(HasSubstr("SQLite"))));
  app.write("spec.json", R"({"fishtea": "2.0"})");
  EXPECT_THAT(plan_migration(app.path(), {}, {}).error().message, HasSubstr("2.0"));
}

TEST(Migration, EveryPersonaKeepsExactlyItsShapes) {
  const Strings names{"staff", "member", "stranger", "guest"};
  for (unsigned seed = 0; seed < 40; ++seed) {
    std::mt19937 random(seed);
    Record personas;
    for (const std::string& name : names) {
      if (personas.empty() || random() % 4 != 0) {
        personas.set(name, Record{{"when", random() % 3 == 0 ? "true" : "trail.length > 2"}});
      }
    }
    Record shapes;
    const unsigned count = 1 + random() % 9;
    for (unsigned i = 0; i < count; ++i) {
      Strings allow;
      std::ranges::copy_if(names, std::back_inserter(allow),
                           [&](auto& name) { return personas.contains(name) && random() % 2; });
      shapes.set(
          "s" + std::to_string(i),
          Record{{"asks", names[random() % 4]},
                 {"effect", random() % 2 ? "read" : "write"},
                 {"allow", allow},
                 {"next", Array(1, Record{{"shape", "s" + std::to_string(random() % count)}})}});
    }
    const Scratch app;
    app.write("spec.json", to_json(Record{{"fishtea", "1.0"},
                                          {"business", Record{{"name", "Any"}}},
                                          {"personas", personas},
                                          {"shapes", shapes}}));
    must(apply_edits(app.path(), must(plan_migration(app.path(), {}, embed_asks)).edits));
    const auto spec = must_load(app.path());
    ASSERT_EQ(spec->shapes.size(), count) << seed;
    for (const auto& [name, shape] : shapes) {
      for (const std::string& persona : names) {
        EXPECT_EQ(spec->shape(name)->allows(persona), has(shape["allow"].strings(), persona))
            << "seed " << seed << ": " << persona << " and " << name;
      }
    }
  }
}

}  // namespace
}  // namespace decant
