// What conversation files cannot say: races, restarts, and what is or is not in the database.
#include <gmock/gmock.h>

#include <latch>
#include <thread>

#include "encoder/queue.hpp"
#include "tests/support/running.hpp"
#include "turn/engine.hpp"

namespace decant {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::string kAddTaper = R"({"shape": "addToCart", "args": {"product": "beeswax-tapers"}})";

void at_once(size_t count, const std::function<void(size_t)>& work) {
  std::latch ready(static_cast<ptrdiff_t>(count));
  std::vector<std::jthread> threads;
  threads.reserve(count);
  for (size_t i = 0; i < count; ++i) {
    threads.emplace_back([&, i] {
      ready.arrive_and_wait();
      work(i);
    });
  }
}

TEST(Buying, FiftyRaceForTheLastFiveAndFiveGetThem) {
  Running shop;
  std::vector<Guest> guests(50, Guest(*shop));
  Strings tokens;
  for (Guest& guest : guests) {
    write(guest, kAddTaper);
    tokens.push_back(token_of(send(guest, kCheckout)));
  }
  std::atomic<int> receipts = 0;
  at_once(guests.size(), [&](size_t i) {
    const std::string text = text_of(must(guests[i].utter(Record{{"confirm", tokens[i]}})));
    const bool bought = text.find("is placed") != std::string::npos;
    receipts += bought ? 1 : 0;
    EXPECT_TRUE(bought || text.find("sold out") != std::string::npos) << text;
  });
  EXPECT_EQ(receipts, 5);
  EXPECT_EQ(shop.query("SELECT count(*), count(DISTINCT number) FROM e_order").at("0"),
            Value(Array{5, 5}));
  EXPECT_EQ(shop.query("SELECT stock FROM e_variant WHERE product = 'beeswax-tapers'").at("0"),
            Value(0));
}

TEST(Buying, OneConfirmationSentManyTimesAtOnceIsOneOrder) {
  Running shop;
  Guest guest(*shop);
  write(guest, kAddTaper);
  const std::string token = token_of(send(guest, kCheckout));
  std::vector<Guest> tabs(6, guest);
  Strings turns(tabs.size());
  at_once(tabs.size(),
          [&](size_t i) { turns[i] = must(tabs[i].utter(Record{{"confirm", token}})).turn; });
  EXPECT_THAT(turns, testing::Each(turns[0]));
  EXPECT_EQ(shop.query("SELECT count(*) FROM e_order").at("0"), Value(1));
  EXPECT_EQ(shop.query("SELECT stock FROM e_variant WHERE product = 'beeswax-tapers'").at("0"),
            Value(4));
}

TEST(Buying, OnlyATokenConfirms) {
  Running shop;
  Guest guest(*shop);
  send(guest, kAddTaper);
  EXPECT_EQ(guest.utter(Record{{"confirm", true}}).error().code, "bad_input");
  EXPECT_EQ(send(guest, R"({"confirm": "c_invented"})").kind, Reply::Kind::ask);
  EXPECT_EQ(
      send(guest, R"({"shape": "addToCart", "args": {"product": "cedar-candle", "confirm": true}})")
          .kind,
      Reply::Kind::confirm_write);
  EXPECT_EQ(shop.query("SELECT count(*) FROM \"e_cartLine\"").at("0"), Value(0));
}

TEST(Buying, TheTrailAndTheOrderSurviveARestart) {
  Running shop;
  Guest guest(*shop);
  write(guest, kAddTaper);
  write(guest, kCheckout);
  const std::string turn = send(guest, R"({"shape": "orderStatus"})").turn;
  shop.restart();
  const Reply resumed =
      must(block_on(shop->engine().look(shop->edition(), guest.cookie(), "/"))).reply;
  EXPECT_EQ(resumed.turn, turn);
  EXPECT_THAT(text_of(resumed), HasSubstr("Order 1001"));
}

TEST(SigningIn, RotatesTheCookieAndKeepsNoSecret) {
  Running shop;
  Guest guest(*shop);
  send(guest, R"({"shape": "signIn", "args": {"email": "ann@example.com"}})");
  Guest thief = guest;
  std::string mail = shop.mailbox().at(0).text;
  const std::string code = mask_digits(mail, kCodeLength);
  send(guest, R"({"shape": "trending"})");
  must(guest.utter(Record{{"text", "the code is " + code + " thanks"}}));
  must(guest.utter(Record{{"text", "zzrt " + code}}));
  EXPECT_NE(guest.cookie(), thief.cookie());
  EXPECT_EQ(send(guest, R"({"area": "orders"})").kind, Reply::Kind::composite);
  EXPECT_EQ(send(thief, R"({"area": "orders"})").kind, Reply::Kind::gate);
  for (const char* table : {"turns", "unmet", "tokens", "cookies", "visitors"}) {
    const std::string kept = to_json(shop.query(std::string("SELECT * FROM ") + table));
    EXPECT_THAT(kept, Not(HasSubstr(" " + code)));
    EXPECT_THAT(kept, Not(HasSubstr("\"" + code)));
    EXPECT_THAT(kept, Not(HasSubstr(guest.cookie())));
  }
}

TEST(SigningIn, LimitsAttemptsAndCodes) {
  Running shop;
  Guest guest(*shop);
  const std::string ask = R"({"shape": "signIn", "args": {"email": "ann@example.com"}})";
  send(guest, ask);
  std::string mail = shop.mailbox().at(0).text;
  const std::string code = mask_digits(mail, kCodeLength);
  for (int i = 0; i < kMostAttempts; ++i) {
    must(guest.utter(Record{{"text", code == "111111" ? "222222" : "111111"}}));
  }
  EXPECT_THAT(text_of(must(guest.utter(Record{{"text", code}}))), HasSubstr("lapsed"));
  for (int i = 0; i < 2 * kMostCodesForVisitor; ++i) {
    send(guest, ask);
  }
  EXPECT_EQ(shop.mailbox().size(), kMostCodesForVisitor);
}

TEST(Trails, UnmetSentencesAreKeptUntilErasedOrOldAndOrdersStay) {
  Running shop;
  Guest ann(*shop);
  Guest bob(*shop);
  write(ann, kAddTaper);
  write(ann, kCheckout);
  send(ann, R"({"text": "vbnq zzrt"})");
  send(bob, R"({"text": "do you sell rugs"})");
  EXPECT_EQ(to_json(shop.query("SELECT said, area FROM unmet ORDER BY said DESC")),
            R"([["vbnq zzrt","purchase"],["do you sell rugs",""]])");
  std::string file;
  TrailExport progress;
  for (std::string piece = " "; !piece.empty(); file += piece) {
    piece = must(block_on(shop->engine().export_trail(shop->edition(), ann.cookie(), progress)));
  }
  const Value exported = must(parse_json(file));
  EXPECT_EQ(exported["turns"].array().size(), 5);
  EXPECT_EQ(exported["unmet"].array().size(), 1);

  write(ann, R"({"shape": "eraseTrail"})");
  EXPECT_EQ(to_json(shop.query("SELECT said FROM unmet")), R"(["do you sell rugs"])");
  EXPECT_THAT(to_json(shop.query("SELECT * FROM turns")), Not(HasSubstr("Alder")));
  must(expire_the_old(shop->services().store, *shop->edition().spec,
                      system_time() + std::chrono::days(91)));
  EXPECT_EQ(to_json(shop.query("SELECT turn FROM unmet UNION SELECT id FROM turns")), "[]");
  EXPECT_THAT(text_of(send(ann, R"({"shape": "orderStatus"})")), HasSubstr("Order 1001"));
}

TEST(Budget, AHeldUpOrFullEncoderPoursAskAndChipsStillAnswer) {
  Running shop;
  Guest guest(*shop);
  EncoderQueue& queue = shop->services().encoders;
  const auto held = std::make_shared<std::latch>(1);
  const auto hold = [&] {
    return queue.submit(EncoderQueue::Lane::visitor, [held] { held->wait(); });
  };
  for (unsigned i = 0; i < std::thread::hardware_concurrency(); ++i) {
    ASSERT_TRUE(hold());
  }
  const Reply late = send(guest, R"({"text": "show me mugs"})");
  while (hold()) {
  }
  const Reply shed = send(guest, R"({"text": "show me mugs"})");
  const Reply chip = send(guest, R"({"shape": "trending"})");
  held->count_down();
  EXPECT_EQ(late.kind, Reply::Kind::ask);
  EXPECT_THAT(late.pour.parts.at(0).verify.reason, HasSubstr("budget of 400 ms"));
  EXPECT_EQ(shed.kind, Reply::Kind::ask);
  EXPECT_THAT(shed.pour.parts.at(0).verify.reason, HasSubstr("queue is full"));
  EXPECT_EQ(chip.kind, Reply::Kind::answer);
}

}  // namespace
}  // namespace decant
