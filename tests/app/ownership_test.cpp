// Whose a row is, and how much of it anyone else is sent.
#include "tests/app/strangers.hpp"

namespace decant {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST(Ownership, AnOrderInAnothersNameIsMarkedAndCanBeDisowned) {
  Running shop;
  Guest ada = shop.signed_in("ada@example.com");
  order(shop, ada, 1, buyer("ada@example.com"));
  Guest stranger(*shop);
  order(shop, stranger, 1, buyer("ada@example.com"));

  const std::vector<Item> items = items_in(pick(ada, "orderHistory").pour.parts[0]);
  ASSERT_EQ(items.size(), 2);
  EXPECT_TRUE(items[0].data["unverified"].truthy());
  EXPECT_FALSE(items[1].data["unverified"].truthy());
  EXPECT_FALSE(is_receipt(commit(ada, "disownOrder", {{"row", items[1].id}})));
  EXPECT_FALSE(is_receipt(commit(stranger, "disownOrder", {{"row", items[0].id}})));
  Guest boss = shop.signed_in("boss@example.com");
  EXPECT_THAT(text_of(pick(boss, "openOrders")), HasSubstr("without signing in"));

  const Chip& disown = items[0].actions.back();
  EXPECT_TRUE(is_receipt(commit(ada, disown.shape, disown.args)));
  EXPECT_THAT(text_of(pick(ada, "orderHistory")), AllOf(HasSubstr("1001"), Not(HasSubstr("1002"))));
  EXPECT_THAT(text_of(pick(boss, "openOrders")), HasSubstr("Disowned"));
  shop.wait();
  const size_t mailed = shop.mailbox().size();
  commit(boss, "cancelOrder", {{"order", items[0].id}});
  shop.wait();
  EXPECT_EQ(shop.mailbox().size(), mailed);
}

TEST(Ownership, WhoeverSignsInNextGetsTheCartButNotAnothersOrderOrStreet) {
  for (const bool has_account : {false, true}) {
    Running shop;
    if (has_account) {
      shop.signed_in("cy@example.com");
    }
    Guest browser(*shop);
    order(shop, browser, 1, buyer("ed@example.com"));
    fill_cart(shop, browser, 2);
    pick(browser, "checkout");
    sign_in_as(shop, browser, "cy@example.com");
    EXPECT_THAT(text_of(pick(browser, "orderHistory")), Not(HasSubstr("1001")));
    EXPECT_THAT(json_of(pick(browser, "checkout")),
                AllOf(HasSubstr("2 × "), Not(HasSubstr("Quince"))));
    EXPECT_THAT(to_json(shop.query("SELECT * FROM turns")), Not(HasSubstr("Quince")));
    Guest ed = shop.signed_in("ed@example.com");
    EXPECT_THAT(text_of(pick(ed, "orderHistory")), HasSubstr("1001"));
  }
}

TEST(Ownership, SigningInWithTheOrdersEmailVerifiesItAndKeepsTheAnswers) {
  Running shop;
  shop.signed_in("ed@example.com");
  Guest browser(*shop);
  order(shop, browser, 1, buyer("ed@example.com"));
  sign_in_as(shop, browser, "ed@example.com");
  EXPECT_THAT(text_of(pick(browser, "orderHistory")),
              AllOf(HasSubstr("1001"), Not(HasSubstr("Unverified"))));
  fill_cart(shop, browser, 1);
  EXPECT_THAT(text_of(commit(browser, "checkout")), HasSubstr("1002"));
  Guest boss = shop.signed_in("boss@example.com");
  commit(boss, "cancelOrder", {{"order", shop.query("SELECT id FROM e_order").at("0")}});
  EXPECT_THAT(mail_to(shop, "ed@example.com").back(), HasSubstr("Hello Edda Voss"));
}

constexpr std::string_view kClinic = R"(
  "entities": {
    "therapist": {"show": {"subtitle": "skill", "facts": []}, "expose": ["room"],
                  "fields": {"name": "string", "skill": "string", "room": "string", "note": "text", "likes": "int=0"}},
    "review": {"owned": true, "title": "stars", "show": {"facts": []}, "fields": {"stars": "string", "email": "email"}}},
  "shapes": {"clinic": {"asks": "The clinic", "data": {"write": ["therapist", "review"]}, "shapes": {
    "team": {"asks": "Who works here", "plan": [{"call": "therapist.list"}]},
    "nested": {"asks": "The day's therapist", "plan": [{"id": "all", "call": "therapist.list"}],
               "assemble": {"title": "Today", "who": {"first": "$all.0", "all": "$all"}}},
    "aside": {"asks": "A note on one", "vessel": "note", "plan": [{"call": "therapist.get", "with": {"id": "tom"}}]},
    "like": {"asks": "Like one", "effect": "write",
             "plan": [{"id": "who", "call": "therapist.get", "with": {"id": "tom"}},
                      {"call": "therapist.update", "with": {"id": "$who.id", "likes": 1}}]},
    "reviews": {"asks": "All reviews", "plan": [{"call": "review.list", "across": true}]},
    "review": {"asks": "Leave a review", "effect": "write", "input": {"email": "email"},
               "plan": [{"call": "review.insert", "with": {"stars": "five", "email": "$email"}}]}}},
    "signIn": {"asks": "Sign in", "plan": [{"call": "identity.signIn"}]}})";

TEST(Disclosure, ARowThatIsNotTheVisitorsCarriesOnlyWhatIsShownOrExposed) {
  const Scratch folder;
  write_spec(folder, std::string(kClinic));
  folder.write(
      "seed/therapist.json",
      R"([{"id": "tom", "name": "Tom", "skill": "Backs", "room": "R7", "note": "SECRET"}])");
  Running clinic(folder.path());
  Guest ann(*clinic);
  const Reply proposal = pick(ann, "like");
  for (const Reply& reply : {proposal, press(ann, proposal), pick(ann, "team"), pick(ann, "nested"),
                             pick(ann, "aside")}) {
    EXPECT_THAT(json_of(reply),
                AllOf(HasSubstr("R7"), Not(HasSubstr("SECRET")), Not(HasSubstr("withheld"))));
  }
  EXPECT_EQ(items_in(pick(ann, "team").pour.parts[0])[0].data["note"], Value("SECRET"))
      << "for templates";
  Guest boss = clinic.signed_in("boss@example.com");
  EXPECT_THAT(json_of(pick(boss, "team")), HasSubstr("SECRET"));

  Guest bob(*clinic);
  commit(ann, "review", {{"email", "ann@example.com"}});
  commit(bob, "review", {{"email", "bob@example.com"}});
  EXPECT_THAT(json_of(pick(ann, "reviews")), AllOf(HasSubstr("ann@"), Not(HasSubstr("bob@"))));
  EXPECT_THAT(json_of(pick(bob, "reviews")), AllOf(HasSubstr("bob@"), Not(HasSubstr("ann@"))));
}

TEST(Disclosure, WithNoListOfFactsFieldsAreCarriedOnlyWhereTheyAreOnScreen) {
  const Scratch folder;
  write_spec(folder, R"(
    "entities": {"coach": {"fields": {"name": "string", "image": "url", "email": "email"}}},
    "shapes": {"gym": {"asks": "The gym", "data": {"read": ["coach"]}, "shapes": {
      "tiles": {"asks": "All coaches", "plan": [{"call": "coach.list"}]},
      "one": {"asks": "One coach", "plan": [{"call": "coach.get", "with": {"id": "jo"}}]}}}})");
  folder.write("seed/coach.json",
               R"([{"id": "jo", "name": "Jo", "image": "/jo.png", "email": "jo@example.com"}])");
  Running gym(folder.path());
  Guest guest(*gym);
  EXPECT_THAT(json_of(pick(guest, "tiles")), AllOf(HasSubstr("jo.png"), Not(HasSubstr("jo@"))));
  EXPECT_THAT(text_of(pick(guest, "one")), HasSubstr("jo@example.com"));
}

}  // namespace
}  // namespace decant
