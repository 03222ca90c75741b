// What visitors who have proved no email may hold.
#include "base/calendar.hpp"
#include "tests/app/strangers.hpp"

namespace decant {
namespace {

using testing::HasSubstr;

/// A first draft, which says nothing of caps.
constexpr std::string_view kBoxOffice = R"(
  "entities": {
    "gig": {"fields": {"name": "string", "seats": "int", "price": "money"}},
    "ticket": {"owned": true, "fields": {"gig": "gig", "qty": "int", "cost": "money"}},
    "visit": {"owned": true, "fields": {"day": "date"}},
    "wish": {"owned": true, "fields": {"name": "string"}}},
  "calls": {"sell": {"kind": "lua", "file": "sell.lua"}, "unsell": {"kind": "lua", "file": "unsell.lua"}},
  "shapes": {"office": {"asks": "The box office", "data": {"write": ["gig", "ticket", "visit", "wish"]}, "shapes": {
    "buy": {"asks": "Buy tickets", "effect": "write", "input": {"gig": "gig", "qty": "int", "tip": "money=0"},
            "plan": [{"call": "sell", "with": {"gig": "$gig", "qty": "$qty", "tip": "$tip"}}]},
    "giveBack": {"asks": "Return tickets", "effect": "write", "plan": [{"call": "unsell"}]},
    "tour": {"asks": "Book a tour", "effect": "write", "input": {"day": "date"},
             "plan": [{"call": "visit.insert", "with": {"day": "$day"}}]},
    "request": {"asks": "Request a song", "effect": "write", "input": {"name": "string"},
                "plan": [{"call": "wish.insert", "with": {"name": "$name"}}]}}})";

class BoxOffice : public testing::Test {
 protected:
  void open(bool with_sign_in, const std::string& settings = "{}") {
    const std::string sign_in =
        R"(, "signIn": {"asks": "Sign in", "plan": [{"call": "identity.signIn"}]})";
    write_spec(folder_, fmt::format(R"("settings": {}, {}{}}})", settings, kBoxOffice,
                                    with_sign_in ? sign_in : ""));
    folder_.write("seed/gig.json", R"([{"id": "big", "name": "Big", "seats": 200, "price": 10},
                                       {"id": "last", "name": "Last", "seats": 2, "price": 100}])");
    folder_.write("sell.lua", R"(return function(args, db)
      local gig = db.gig.get(args.gig)
      db.gig.update { id = gig.id, seats = gig.seats - args.qty }
      return db.ticket.insert { gig = gig.id, qty = args.qty, cost = gig.price * args.qty + args.tip }
    end)");
    folder_.write("unsell.lua", R"(return function(_, db)
      for _, ticket in ipairs(db.ticket.list {}) do
        db.gig.update { id = ticket.gig, seats = db.gig.get(ticket.gig).seats + ticket.qty }
        db.ticket.delete(ticket.id)
      end
    end)");
    app_.emplace(folder_.path());
  }

  Guest guest(int client) { return Guest(**app_, client_number(client)); }

  static bool buys(Guest guest, int qty, const char* gig = "big", int tip = 0) {
    return is_receipt(commit(guest, "buy", {{"gig", gig}, {"qty", qty}, {"tip", tip}}));
  }

  Guest known_guest(int client) {
    Guest made = guest(client);
    pick(made, "office");
    return made;
  }

  int64_t seats() {
    return app_->query("SELECT seats FROM e_gig WHERE id = 'big'").at("0").integer();
  }

  Scratch folder_;
  std::optional<Running> app_;
};

TEST_F(BoxOffice, CapsAVisitorsUnitsAndFreesWhatComesBack) {
  open(true);
  Guest ann = known_guest(1);
  EXPECT_FALSE(buys(ann, 31));
  EXPECT_EQ(seats(), 200);
  EXPECT_TRUE(buys(ann, 30));
  EXPECT_FALSE(buys(ann, 1));
  EXPECT_TRUE(is_receipt(commit(ann, "giveBack")));
  EXPECT_TRUE(buys(ann, 30));
  app_->wait(std::chrono::days(31));
  EXPECT_TRUE(buys(ann, 30));
}

TEST_F(BoxOffice, CapsValueByTheBusinesssOwnPricesOrAsDeclared) {
  open(true);
  EXPECT_TRUE(buys(guest(1), 1, "big", 990));
  EXPECT_FALSE(buys(guest(2), 1, "big", 991));
  app_.reset();
  open(true, R"({"guests": {"value": 25}})");
  EXPECT_TRUE(buys(guest(1), 2));
  EXPECT_FALSE(buys(guest(2), 3));
}

TEST_F(BoxOffice, CapsAnAddressWithoutStoringIt) {
  open(true);
  int sold = 0;
  for (int i = 0; i < 20; ++i) {
    sold += buys(guest(1), 1) ? 1 : 0;
  }
  EXPECT_EQ(sold, 15);
  EXPECT_TRUE(buys(guest(2), 1));
  EXPECT_THAT(to_json(app_->query("SELECT * FROM holdings")), testing::Not(HasSubstr("192.0.2")));
}

TEST_F(BoxOffice, KeepsAShareFromAllGuestsTogetherYetSellsTheLastFew) {
  open(true);
  EXPECT_TRUE(buys(guest(99), 2, "last"));
  for (int client = 1; client <= 10; ++client) {
    buys(guest(client), 20);
  }
  EXPECT_GE(seats(), 100);
  EXPECT_LE(seats(), 120);
  EXPECT_TRUE(buys(app_->signed_in("ann@example.com"), 100));
}

TEST_F(BoxOffice, WithNoSignInCapsOnlyWhatWaitingCures) {
  open(false);
  Guest ann = known_guest(1);
  const Record day{{"day", "2031-05-01"}};
  for (int i = 0; i < 5; ++i) {
    EXPECT_TRUE(is_receipt(commit(ann, "tour", day)));
  }
  EXPECT_THAT(text_of(commit(ann, "tour", day)), HasSubstr("try again tomorrow"));
  for (int i = 0; i < 8; ++i) {
    EXPECT_TRUE(is_receipt(commit(ann, "request", {{"name", "Encore"}})));
  }
  app_->wait(std::chrono::hours(25));
  EXPECT_TRUE(is_receipt(commit(ann, "tour", day)));
  for (int client = 2; client < 12; ++client) {
    EXPECT_TRUE(buys(guest(client), 20));
  }
}

TEST(GuestCaps, SigningInCarriesOnWithTheSameCheckout) {
  Running shop;
  Guest guest(*shop, client_number(1));
  const Reply gate = order(shop, guest, 35, buyer("edda@example.com"));
  EXPECT_EQ(gate.kind, Reply::Kind::gate);
  EXPECT_EQ(gate.pour.parts.size(), 1);
  EXPECT_EQ(shop.query("SELECT count(*) FROM e_order").at("0"), Value(0));
  const Reply again = sign_in_as(shop, guest, "edda@example.com");
  EXPECT_THAT(text_of(again), HasSubstr("7 Quince Row"));
  EXPECT_TRUE(is_receipt(press(guest, again)));
  EXPECT_EQ(shop.query("SELECT qty FROM \"e_orderLine\"").at("0"), Value(35));
}

TEST(GuestCaps, PaidOrdersStopCountingAndStaffVoidTheRestAtOnce) {
  Running shop;
  const std::string stock = "SELECT CAST(sum(stock) AS BIGINT) FROM e_variant";
  const int64_t before = shop.query(stock).at("0").integer();
  Guest member = shop.signed_in("ann@example.com");
  order(shop, member, 1, buyer("ann@example.com"));
  Guest guest(*shop, client_number(1));
  for (int i = 0; i < 5; ++i) {
    EXPECT_TRUE(is_receipt(order(shop, guest, 1, buyer("edda@example.com"))));
  }
  EXPECT_EQ(order(shop, guest, 1, buyer("edda@example.com")).kind, Reply::Kind::gate);

  Guest boss = shop.signed_in("boss@example.com");
  commit(boss, "markPaid",
         {{"order", shop.query("SELECT id FROM e_order WHERE number = 1002").at("0")}});
  EXPECT_TRUE(is_receipt(commit(guest, "checkout", buyer("edda@example.com"))));
  EXPECT_THAT(text_of(commit(boss, "voidUnverified")), HasSubstr("5 unverified orders"));
  EXPECT_EQ(shop.query(stock).at("0").integer(), before - 2);
  EXPECT_EQ(shop.query("SELECT count(*) FROM holdings").at("0"), Value(0));
}

std::string nights_from_now(int first, int count) {
  const auto day = [](int ahead) {
    return timestamp_text(system_time() + std::chrono::days(ahead)).substr(0, 10);
  };
  return day(first) + "/" + day(first + count);
}

Record stay_in(const Value& room, const std::string& dates) {
  return {{"room", room},
          {"dates", dates},
          {"guests", 1},
          {"name", "Edda Voss"},
          {"email", "edda@example.com"}};
}

TEST(GuestCaps, HoldsAndBookingsTogetherLeaveHalfTheRoomsOfANight) {
  Running house(booking_folder());
  const Value rooms = house.query("SELECT id FROM e_room");
  int taken = 0;
  int client = 0;
  for (const Value& room : rooms.array()) {
    Guest guest(*house, client_number(++client));
    const char* shape = client % 2 == 0 ? "holdRoom" : "bookRoom";
    taken += is_receipt(commit(guest, shape, stay_in(room, nights_from_now(40, 4)))) ? 1 : 0;
  }
  EXPECT_EQ(taken, 3);
  Guest boss = house.signed_in("boss@example.com");
  EXPECT_THAT(text_of(commit(boss, "voidUnverified")), HasSubstr("2 unverified bookings"));
  house.wait(std::chrono::hours(1));
  EXPECT_EQ(house.query("SELECT count(*) FROM holdings").at("0"), Value(0));
}

TEST(GuestCaps, ChangesToABookingCountAndCancellingAlwaysWorks) {
  Running house(booking_folder());
  Guest guest(*house, client_number(1));
  const Value room = house.query("SELECT id FROM e_room ORDER BY rate").at("0");
  commit(guest, "bookRoom", stay_in(room, nights_from_now(40, 4)));
  const Value first = house.query("SELECT id FROM e_booking").at("0");
  commit(guest, "bookRoom", stay_in(room, nights_from_now(100, 5)));
  EXPECT_EQ(commit(guest, "extendStay", {{"booking", first}, {"nights", 24}}).kind,
            Reply::Kind::gate);
  EXPECT_TRUE(is_receipt(commit(guest, "extendStay", {{"booking", first}, {"nights", 1}})));
  EXPECT_TRUE(is_receipt(commit(guest, "cancelBooking", {{"booking", first}})));
  EXPECT_EQ(house.query("SELECT count(*) FROM holdings WHERE units > 0").at("0"), Value(5));
}

}  // namespace
}  // namespace decant
