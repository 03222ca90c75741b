// Sign-in codes, while strangers ask for them too.
#include "tests/app/strangers.hpp"

namespace decant {
namespace {

using testing::HasSubstr;

const std::string kBoss = "boss@example.com";

Guest asking(Running& shop, const std::string& email, int client) {
  Guest guest(*shop, client_number(client));
  pick(guest, "signIn", {{"email", email}});
  return guest;
}

std::string answer_code(Guest& guest, const std::string& code) {
  return text_of(pick(guest, "signIn", {{"code", code}}));
}

TEST(Codes, TheOwnerSignsInHoweverManyStrangersAsked) {
  Running shop;
  int asked = 0;
  for (const int strangers : {5, 50}) {
    for (; asked < strangers; ++asked) {
      asking(shop, kBoss, 1);
    }
    Guest owner(*shop, client_number(1));
    EXPECT_THAT(text_of(sign_in_as(shop, owner, kBoss)), HasSubstr("signed in as"));
    EXPECT_EQ(latest_code(shop).size(), strangers == 5 ? kCodeLength : kLongCodeLength);
  }
  EXPECT_EQ(shop.mailbox().size(), 16);
  EXPECT_THAT(to_json(shop.query("SELECT * FROM turns")),
              testing::Not(HasSubstr(latest_code(shop))));
}

TEST(Codes, ASharedCodeWorksOnceAndStrangersCannotSpendItsAttempts) {
  Running shop;
  for (int client = 0; client < 15; ++client) {
    asking(shop, kBoss, client);
  }
  Guest stranger = asking(shop, kBoss, 20);
  Guest owner = asking(shop, kBoss, 21);
  Guest late = asking(shop, kBoss, 22);
  for (int i = 0; i < kMostAttempts; ++i) {
    answer_code(stranger, "1");
  }
  EXPECT_THAT(answer_code(stranger, latest_code(shop)), HasSubstr("lapsed"));
  EXPECT_THAT(answer_code(owner, latest_code(shop)), HasSubstr("signed in as"));
  EXPECT_THAT(answer_code(late, latest_code(shop)), HasSubstr("lapsed"));
}

TEST(Codes, GrowLongOnceAnEmailIsBeingGuessed) {
  Running shop;
  Guest owner = asking(shop, kBoss, 9);
  const std::string owners = latest_code(shop);
  for (int client = 0; client < 4; ++client) {
    Guest stranger = asking(shop, kBoss, client);
    EXPECT_EQ(latest_code(shop).size(), kCodeLength);
    for (int i = 0; i < kMostAttempts; ++i) {
      answer_code(stranger, "1");
    }
  }
  asking(shop, kBoss, 5);
  EXPECT_EQ(latest_code(shop).size(), kLongCodeLength);
  EXPECT_THAT(answer_code(owner, owners), HasSubstr("signed in as"));
}

TEST(Codes, AreCappedForAMailboxAndForAClient) {
  Running shop;
  for (int i = 0; i < 25; ++i) {
    asking(shop, fmt::format("ada+{}@example.com", i), i);
  }
  EXPECT_EQ(shop.mailbox().size(), 15);
  Guest ada(*shop, client_number(99));
  EXPECT_THAT(text_of(sign_in_as(shop, ada, "ada@example.com")), HasSubstr("signed in as"));
  for (int i = 0; i < 45; ++i) {
    asking(shop, fmt::format("reader{}@example.com", i), 100);
  }
  EXPECT_EQ(shop.mailbox().size(), 16 + 40);
}

TEST(Codes, ThatWereNeverSentDoNotCount) {
  Running shop;
  Guest owner(*shop, client_number(1));
  shop.mail_fails = true;
  for (int i = 0; i < 20; ++i) {
    EXPECT_THAT(text_of(pick(owner, "signIn", {{"email", kBoss}})), HasSubstr("could not send"));
  }
  shop.mail_fails = false;
  EXPECT_THAT(text_of(sign_in_as(shop, owner, kBoss)), HasSubstr("signed in as"));
  EXPECT_EQ(latest_code(shop).size(), kCodeLength);
}

}  // namespace
}  // namespace decant
