// The guesthouse with Stripe chosen, against a stand-in for it.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "base/json.hpp"
#include "jobs/webhook.hpp"
#include "tests/app/guesthouse.hpp"
#include "tests/support/mock_http.hpp"

namespace decant {

namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// Ann has booked three nights for $336, and owes a deposit of $100.80.
class Deposit : public Guesthouse {
 protected:
  void SetUp() override {
    open(fmt::format(R"("stripe": true, "api": "{}")", stripe_.url()));
    ann_.emplace(*house_);
    const Reply receipt = write("bookRoom", stay("2027-03-04/2027-03-07"));
    ASSERT_THAT(shown(receipt), HasSubstr("Pay the deposit to confirm it"));
    ASSERT_EQ(settle(), "");
    payment_ = rows("payment").at(0)["id"].text();
  }

  Reply write(const std::string& shape, const Record& args = {}) {
    return must(ann_->utter(propose(*ann_, shape, args)));
  }

  /// Delivers Stripe's event, and gives the mail that followed.
  std::string pay() {
    const Record session{{"id", "cs_1"},
                         {"client_reference_id", payment_},
                         {"payment_intent", "pi_1"},
                         {"payment_status", "paid"},
                         {"amount_total", 10080},
                         {"currency", "usd"}};
    const Record event{{"id", random_id("evt_")},
                       {"type", "checkout.session.completed"},
                       {"data", Record{{"object", session}}}};
    const auto spec = house_->edition().spec;
    must(house_->services().store.write([&](Transaction& transaction) -> Result<> {
      TRY(take_delivery(transaction, *spec, *spec->shape("stripe"), event, now_));
      return {};
    }));
    return settle();
  }

  void let_expire() {
    pass(std::chrono::minutes(31));
    ASSERT_THAT(settle(), HasSubstr("Booking 1001 has expired"));
    ASSERT_THAT(rows("night"), IsEmpty());
  }

  std::string status() const { return rows("booking", {{"number", 1001}}).at(0)["status"].text(); }

  /// In cents, as Stripe was asked for them.
  Strings refunds() const {
    Strings amounts;
    for (const MockHttp::Request& request : stripe_.requests()) {
      for (const std::string& field : split(request.body, '&')) {
        if (request.target == "/v1/refunds" && field.starts_with("amount=")) {
          amounts.push_back(split(field, '=')[1]);
        }
      }
    }
    return amounts;
  }

  ScopedVariable key_{"STRIPE_SECRET_KEY", "sk_test_1"};
  ScopedVariable secret_{"STRIPE_WEBHOOK_SECRET", "whsec_1"};
  std::atomic<int> sessions_ = 0;
  std::atomic<const char*> refund_status_ = "succeeded";
  MockHttp stripe_{[this](const MockHttp::Request& request) {
    sessions_ += request.target == "/v1/checkout/sessions" ? 1 : 0;
    const Record session{{"id", fmt::format("cs_{}", sessions_.load())},
                         {"status", "open"},
                         {"url", "https://checkout.example/pay"}};
    const Record refund{{"id", random_id("re_")}, {"status", refund_status_.load()}};
    return http_reply(200, to_json(request.target == "/v1/refunds" ? refund : session),
                      "Content-Type: application/json\r\n");
  }};
  std::optional<Guest> ann_;
  std::string payment_;
};

TEST_F(Deposit, HoldsTheRoomUntilItIsPaidAndThenForGood) {
  EXPECT_EQ(status(), "held");
  EXPECT_THAT(shown(must(ann_->utter(Record{{"shape", "bookingStatus"}}))),
              HasSubstr("Pay $100.80"));
  EXPECT_THAT(pay(), HasSubstr("To pay on arrival: $235.20"));
  EXPECT_EQ(pay(), "");
  pass(std::chrono::hours(2));
  EXPECT_EQ(settle(), "");
  EXPECT_EQ(status(), "confirmed");
  Guest other(*house_);
  EXPECT_ANY_THROW(propose(other, "bookRoom", stay("2027-03-06/2027-03-08")));
}

TEST_F(Deposit, LapsesOnceItsLinkHasClosedThoughStripeNeverSaysSo) {
  pass(std::chrono::hours(24));
  settle();
  EXPECT_EQ(rows("payment").at(0)["status"].text(), "open");
  pass(std::chrono::hours(2));
  settle();
  EXPECT_EQ(rows("payment").at(0)["status"].text(), "lapsed");
}

TEST_F(Deposit, ThatIsLateBooksARoomThatIsStillFree) {
  let_expire();
  EXPECT_THAT(pay(), HasSubstr("Booking 1001 is confirmed"));
  EXPECT_EQ(rows("night").size(), 3);
  EXPECT_THAT(refunds(), IsEmpty());
}

TEST_F(Deposit, ThatIsLateGoesBackIfTheRoomHasGone) {
  let_expire();
  Guest other(*house_);
  must(other.utter(propose(other, "bookRoom", stay("2027-03-06/2027-03-08"))));
  EXPECT_THAT(pay(), HasSubstr("$100.80 goes back to the card"));
  EXPECT_EQ(status(), "expired");
  EXPECT_EQ(rows("night").size(), 2);
  EXPECT_THAT(refunds(), ElementsAre("10080"));
}

TEST_F(Deposit, ForACancelledBookingGoesBack) {
  write("cancelBooking");
  EXPECT_THAT(pay(), Not(HasSubstr("is confirmed")));
  EXPECT_EQ(status(), "cancelled");
  EXPECT_THAT(refunds(), ElementsAre("10080"));
}

TEST_F(Deposit, IsRefundedToAGuestWhoCancelsOnTheLastFreeDay) {
  pay();
  pass(std::chrono::days(45));
  write("cancelBooking");
  settle();
  EXPECT_THAT(refunds(), ElementsAre("10080"));
  EXPECT_DOUBLE_EQ(rows("booking").at(0)["refunded"].number(), 100.8);
}

TEST_F(Deposit, IsKeptADayLaterEvenIfTheStayIsMovedFirst) {
  pay();
  pass(std::chrono::days(46));
  write("changeBooking", {{"dates", "2027-11-04/2027-11-07"}});
  write("cancelBooking");
  EXPECT_THAT(settle(), HasSubstr("Booking 1001 is cancelled"));
  EXPECT_THAT(refunds(), IsEmpty());
}

TEST_F(Deposit, WhoseRefundFailsIsStillOnTheBooking) {
  pay();
  refund_status_ = "failed";
  write("cancelBooking");
  settle();
  EXPECT_THAT(refunds(), ElementsAre("10080"));
  EXPECT_EQ(rows("booking").at(0)["refunded"].number(), 0);
}

TEST_F(Deposit, OverTheTotalOfAShorterStayIsRefunded) {
  pay();
  write("changeBooking",
        {{"dates", "2027-03-04/2027-03-05"}, {"room", "crows-nest"}, {"guests", 1}});
  EXPECT_THAT(settle(), HasSubstr("$24.80 goes back to the card"));
  EXPECT_THAT(refunds(), ElementsAre("2480"));
}

}  // namespace

}  // namespace decant
