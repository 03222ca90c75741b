#include "tools/scaffold/own_catalogue.hpp"

#include <thread>

#include "app/guest.hpp"
#include "pour/plain.hpp"
#include "rows/open.hpp"
#include "tests/support/models.hpp"
#include "tests/tools/importing.hpp"
#include "tools/test/conversation.hpp"
#include "turn/addresses.hpp"

namespace decant {
namespace {

using testing::Not;

class OwnCatalogue : public testing::Test {
 protected:
  void open_shop(const char* catalogue) {
    must(make_with_catalogue(shop, "shop", catalogue_fixture(catalogue), {.now = now}));
    spec = must_load(shop);
    application = must(Application::open(
        spec, test_models(), {.jobs_by_hand = true, .clock = [this] { return now.load(); }}));
    guest.emplace(*application);
  }

  static std::string shown(const Result<Reply>& reply) {
    return reply ? join(plain_lines(reply->pour), "\n")
                 : reply.error().code + " " + reply.error().message;
  }

  /// Confirms, if it is asked to.
  std::string act(const char* shape, const Record& args) {
    const Reply reply = must(guest->utter(Record{{"shape", shape}, {"args", args}}));
    for (const Part& part : reply.pour.parts) {
      if (const auto* confirm = std::get_if<ConfirmWrite>(&part.body)) {
        return shown(guest->utter(Record{{"confirm", confirm->token}}));
      }
    }
    return shown(reply);
  }

  std::string check_out() {
    return act("checkout", {{"name", "Ada"},
                            {"email", "ada@example.com"},
                            {"street", "1 Quay"},
                            {"city", "Portland"},
                            {"postcode", "97205"},
                            {"country", "US"}});
  }

  Scratch folder;
  Path shop = folder.path() / "harbor-goods";
  std::atomic<Instant> now = *parse_timestamp("2027-03-10T12:00:00Z");
  std::shared_ptr<const Spec> spec;
  std::unique_ptr<Application> application;
  std::optional<Guest> guest;
};

TEST_F(OwnCatalogue, IsAWorkingShopOfItsPublishedProductsAlone) {
  open_shop("shopify.csv");
  EXPECT_EQ(spec->business.name, "Harbor goods");
  EXPECT_FALSE(exists(shop / "static/products"));
  EXPECT_THAT(shown(guest->open("/browse")),
              AllOf(HasSubstr("Dune Mug"), HasSubstr("Scarves"), Not(HasSubstr("Kite")),
                    Not(HasSubstr("Fleece"))));
  EXPECT_THAT(act("findProducts", {{"text", "secret kite"}}), Not(HasSubstr("Secret Kite")));
  EXPECT_EQ(shown(guest->open("/products/dune-mug")), "moved /product/dune-mug");
  for (const char* hidden : {"/product/secret-kite", "/products/secret-kite", "/browse/kites"}) {
    EXPECT_THAT(shown(guest->open(hidden)), testing::StartsWith("not_found"));
  }
  must(application->services().store.read([&](Connection& connection) -> Result<> {
    EXPECT_THAT(TRY(list_addresses(connection, *spec, 0, 100)).paths,
                AllOf(Contains("/product/oak-peg"), Not(Contains(HasSubstr("kite")))));
    return {};
  }));

  EXPECT_THAT(act("addToCart", {{"product", "dune-mug-1"}}), HasSubstr("sold out"));
  EXPECT_THAT(act("addToCart", {{"product", "quay-scarf"}, {"color", "Teal"}, {"qty", 9}}),
              HasSubstr("Added 9"));
  EXPECT_THAT(act("addToCart", {{"product", "quay-scarf"}, {"color", "Ochre"}, {"qty", 1}}),
              HasSubstr("Added 1"));
  EXPECT_THAT(check_out(), HasSubstr("$1,310.00"));
  must(replay((*read_conversations(shop)).at(0), spec, test_models(), ""));
}

TEST_F(OwnCatalogue, VariantsThatShareAStockSellItOnce) {
  open_shop("woocommerce.csv");
  EXPECT_THAT(act("addToCart", {{"product", "tide-tables"}}),
              HasSubstr("sold at https://tides.example"));
  EXPECT_THAT(shown(guest->open("/product/boat-kit")), HasSubstr("Bilge Pump"));
  const Record thin{{"product", "rope"}, {"variant", "rope-thin-long"}, {"qty", 2}};
  EXPECT_THAT(act("addToCart", {{"product", "rope"}, {"variant", "rope-thick"}, {"qty", 2}}),
              HasSubstr("Added 2"));
  EXPECT_THAT(act("addToCart", thin), HasSubstr("only 3"));
  EXPECT_THAT(check_out(), HasSubstr("Order 1001"));
  EXPECT_THAT(act("addToCart", thin), HasSubstr("only 1"));
}

TEST_F(OwnCatalogue, ASaleLastsForItsDates) {
  open_shop("woocommerce.csv");
  Store& store = application->services().store;
  must(import_file(store, *spec, "product",
                   folder.write("sale.csv",
                                "ID,Regular price,Sale price,Date sale price starts,"
                                "Date sale price ends\n2,30,24,2027-03-12,2027-03-13\n"),
                   {.now = now}));
  const auto price_after = [&](int days) {
    now = now.load() + std::chrono::days(days);
    must(application->run_due_jobs());
    return items_in(must(guest->open("/product/bilge-pump")).pour.parts.at(0)).at(0).amount;
  };
  EXPECT_EQ(price_after(1), "$30.00");
  EXPECT_EQ(price_after(2), "$24.00");
  EXPECT_EQ(price_after(1), "$30.00");
}

TEST_F(OwnCatalogue, ARunningShopLearnsTheFacetsThatAnotherProcessImports) {
  open_shop("woocommerce.csv");
  const auto ask = [&] {
    return must(Guest(*application).utter(Record{{"text", "anything in ochre?"}}));
  };
  EXPECT_TRUE(ask().args["color"].is_null());
  must(import_file(*must(open_store(database_of(*spec, ""), *spec)), *spec, "product",
                   folder.write("mug.csv", "name,color,price\nDune Mug,Ochre,9\n")));
  for (const Deadline patience(Millis(20'000));
       ask().args["color"].is_null() && !patience.passed();) {
    std::this_thread::sleep_for(Millis(50));
  }
  EXPECT_EQ(ask().args["color"], Value("Ochre"));
  EXPECT_THAT(shown(ask()), HasSubstr("Dune Mug"));
}

TEST_F(OwnCatalogue, ABadCatalogueLeavesNothingBehind) {
  EXPECT_FALSE(
      make_with_catalogue(shop, "shop", folder.write("bad.csv", "name,price\nMug,cheap\n")));
  EXPECT_EQ(make_with_catalogue(shop, "blank", catalogue_fixture("shopify.csv")).error().code,
            "bad_usage");
  EXPECT_FALSE(exists(shop));
}

}  // namespace
}  // namespace decant
