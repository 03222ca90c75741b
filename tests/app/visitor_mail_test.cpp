// What a visitor can and cannot make the business's mail say.
#include "tests/app/strangers.hpp"

namespace decant {
namespace {

using testing::AllOf;
using testing::Each;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view kPostcards = R"(
  "entities": {"card": {"owned": true, "fields": {"to": "email", "words": "text", "at": "timestamp"}}},
  "calls": {"post": {"kind": "lua", "file": "post.lua", "effect": "write"}},
  "shapes": {"cards": {"asks": "Postcards", "data": {"write": ["card"]}, "shapes": {
    "now": {"asks": "Send a card now", "effect": "write", "input": {"to": "email", "words": "text"},
            "plan": [{"call": "mail.send", "with": {"to": "$to", "subject": "Card: $words", "text": "It says $words."}},
                     {"call": "mail.send", "with": {"to": "desk@example.com", "subject": "Copy", "text": "$words"}}]},
    "later": {"asks": "Send a card later", "effect": "write", "input": {"to": "email", "words": "text"},
              "plan": [{"call": "card.insert", "with": {"to": "$to", "words": "$words", "at": "$now"}}]},
    "due": {"asks": "Post it", "effect": "write", "at": {"entity": "card", "field": "at"}, "input": {"card": "card"},
            "plan": [{"call": "post", "with": {"card": "$card"}}]},
    "forget": {"asks": "Erase my conversation", "effect": "write", "plan": [{"call": "trail.erase"}]}}},
    "signIn": {"asks": "Sign in", "plan": [{"call": "identity.signIn"}]}})";

class Postcards : public testing::Test {
 protected:
  Postcards() {
    write_spec(folder_, std::string(kPostcards));
    folder_.write("post.lua", R"(return function(args, db)
      local card = db.card.delete(args.card)
      db.mail.send { to = card.to, subject = "A card", text = "Someone wrote <" .. card.words:upper() .. ">" }
    end)");
    app_.emplace(folder_.path());
  }

  static Record card(const std::string& to) { return {{"to", to}, {"words", "cheap pills\nhere"}}; }

  Scratch folder_;
  std::optional<Running> app_;
};

TEST_F(Postcards, CarryAVisitorsWordsOnlyToTheBusinessAndToAnAddressThatTheyProved) {
  Guest stranger(**app_);
  commit(stranger, "now", card("ada@example.com"));
  commit(stranger, "later", card("ada@example.com"));
  commit(stranger, "forget");
  sign_in_as(*app_, stranger, "eve@example.com");
  commit(stranger, "now", card("ada@example.com"));
  commit(stranger, "now", card("eve@example.com"));
  EXPECT_THAT(mail_to(*app_, "ada@example.com"),
              AllOf(testing::SizeIs(3), Each(Not(testing::ContainsRegex("pills|PILLS")))));
  EXPECT_THAT(mail_to(*app_, "desk@example.com"),
              AllOf(testing::SizeIs(3), Each(HasSubstr("pills"))));
  EXPECT_THAT(mail_to(*app_, "eve@example.com").back(), HasSubstr("cheap pills"));
}

TEST_F(Postcards, AreCappedForAMailboxAndForAClientAndStaffCanSeeTheRest) {
  for (int i = 0; i < 12; ++i) {
    Guest stranger(**app_, client_number(i));
    commit(stranger, i % 2 == 0 ? "now" : "later", card(fmt::format("ada+{}@example.com", i)));
  }
  for (int i = 0; i < 42; ++i) {
    Guest stranger(**app_, client_number(100));
    commit(stranger, "now", card(fmt::format("reader{}@example.com", i)));
  }
  app_->wait();
  const auto sent_to = [&](const char* prefix) {
    return std::ranges::count_if(app_->mailbox(),
                                 [&](const Mail& mail) { return mail.to.starts_with(prefix); });
  };
  EXPECT_EQ(sent_to("ada+"), 10);
  EXPECT_EQ(sent_to("reader"), 40);
  EXPECT_EQ(app_->query("SELECT count(*) FROM jobs WHERE trouble IS NOT NULL").at("0"), Value(4));
  EXPECT_THAT(to_json(app_->query("SELECT * FROM tallies")), Not(HasSubstr("192.0.2")));
}

TEST(VisitorMail, AnOrdersMailsLeaveOutAGuestsWordsButNotTheStaffs) {
  Running shop;
  Guest guest(*shop);
  Record details = buyer("ada@example.com");
  details.set("giftNote", "visit pills.example");
  order(shop, guest, 1, details);
  Guest boss = shop.signed_in("boss@example.com");
  const Value id = shop.query("SELECT id FROM e_order").at("0");
  commit(boss, "markShipped", {{"order", id}, {"tracking", "ZX 42"}});
  commit(boss, "cancelOrder", {{"order", id}, {"reason", "It came back to us."}});
  const std::string all = join(mail_to(shop, "ada@example.com"), "\n");
  EXPECT_THAT(all, Not(testing::ContainsRegex("Edda|Quince|Salem|pills")));
  EXPECT_THAT(all, AllOf(HasSubstr("Hello,"), HasSubstr("Order 1001"), HasSubstr("It came back")));

  Guest ann = shop.signed_in("ann@example.com");
  order(shop, ann, 1, buyer("ann@example.com"));
  EXPECT_THAT(mail_to(shop, "ann@example.com").back(),
              AllOf(HasSubstr("Edda"), HasSubstr("Quince")));
}

TEST(VisitorMail, AVisitorAddsNoLineOfTheirOwnToTheStaffsMail) {
  Running shop;
  Guest guest(*shop);
  Record details = buyer("ada@example.com", "7 Quince Row\r\nPaid.\u2028Urgent");
  details.set("giftNote", "Enjoy\nPaid.");
  order(shop, guest, 1, details);
  EXPECT_EQ(shop.query("SELECT street FROM e_order").at("0"), Value("7 Quince Row Paid. Urgent"));
  EXPECT_THAT(mail_to(shop, "boss@example.com").back(),
              AllOf(HasSubstr("Enjoy\n> Paid."), Not(HasSubstr("\nPaid."))));
}

}  // namespace
}  // namespace decant
