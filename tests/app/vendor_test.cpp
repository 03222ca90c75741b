// The shop's vendor connector, against a local server that plays the supplier.
#include <gmock/gmock.h>

#include "tests/support/mock_http.hpp"
#include "tests/support/running.hpp"
#include "tests/support/scoped_variable.hpp"

namespace decant {
namespace {

using testing::HasSubstr;
using testing::Not;

class Vendor : public testing::Test {
 protected:
  void answers(int status, const std::string& body, const std::string& headers = "") {
    const std::scoped_lock lock(mutex);
    answer = status == 0 ? "" : http_reply(status, body, headers);
  }

  std::string why_stock_fails() {
    const Reply reply = send(boss, R"({"shape": "vendorStock", "args": {"product": "camp-mug"}})");
    EXPECT_TRUE(std::holds_alternative<Failed>(reply.pour.parts.at(0).body));
    return reply.pour.parts.at(0).verify.reason;
  }

  Strings keys_sent() const {
    Strings keys;
    for (const MockHttp::Request& request : supplier.requests()) {
      if (request.method == "POST") {
        keys.push_back(request.head.substr(request.head.find("Idempotency-Key:"), 40));
      }
    }
    return keys;
  }

  const std::string reorder =
      R"({"shape": "reorder", "args": {"product": "cedar-candle", "qty": 40}})";
  std::mutex mutex;
  std::string answer;
  MockHttp supplier{[this](const MockHttp::Request&) {
    const std::scoped_lock lock(mutex);
    return answer;
  }};
  ScopedVariable url{"VENDOR_URL", supplier.url()};
  ScopedVariable key{"VENDOR_KEY", "s3cret"};
  Running shop;
  Guest boss = shop.signed_in("boss@example.com");
};

TEST_F(Vendor, AnswersStockAndLeadTimeToStaffOnly) {
  const std::string sku =
      shop.query("SELECT sku FROM e_variant WHERE id = 'camp-mug-blue'").at("0").text();
  answers(200, R"([{"sku": ")" + sku + R"(", "available": 321}])");
  EXPECT_THAT(text_of(send(boss, R"({"shape": "vendorStock", "args": {"product": "camp-mug"}})")),
              HasSubstr("321"));
  EXPECT_THAT(supplier.requests().at(0).target, HasSubstr(sku));
  EXPECT_THAT(supplier.requests().at(0).head, HasSubstr("Bearer s3cret"));
  answers(200, R"({"days": 4})");
  EXPECT_THAT(text_of(send(boss, R"({"text": "how long is the supplier's lead time?"})")),
              HasSubstr("4 days"));
  Guest stranger(*shop);
  EXPECT_EQ(send(stranger, R"({"shape": "vendorDelivery"})").kind, Reply::Kind::gate);
  EXPECT_EQ(supplier.requests().size(), 2);
}

TEST_F(Vendor, ABadAnswerFailsItsPartWithTheCause) {
  answers(200, R"([{"sku": "x", "available": "lots"}])");
  EXPECT_THAT(why_stock_fails(), HasSubstr("malformed answer"));
  answers(200, "<html>");
  EXPECT_THAT(why_stock_fails(), HasSubstr("not valid JSON"));
  answers(503, "s3cret");
  EXPECT_THAT(why_stock_fails(), testing::AllOf(HasSubstr("503"), Not(HasSubstr("s3cret"))));
  answers(200, std::string(5 << 20, ' '));
  EXPECT_THAT(why_stock_fails(), HasSubstr("bytes"));
  answers(0, "");
  EXPECT_THAT(why_stock_fails(), HasSubstr("in time"));
}

TEST_F(Vendor, ARedirectCannotLeaveTheDeclaredHost) {
  const MockHttp elsewhere([](const MockHttp::Request&) { return http_reply(200, "[]"); });
  answers(302, "", "Location: " + elsewhere.url("/stock") + "\r\n");
  EXPECT_THAT(why_stock_fails(), HasSubstr("not among its hosts"));
  EXPECT_THAT(elsewhere.requests(), testing::IsEmpty());
}

TEST_F(Vendor, AReorderWaitsForItsConfirmationAndOutlastsAnOutageAndARestart) {
  answers(429, "", "Retry-After: 120\r\n");
  send(boss, reorder);
  shop.wait();
  EXPECT_EQ(keys_sent().size(), 0);
  write(boss, reorder);
  shop.wait();
  shop.wait(std::chrono::seconds(60));
  EXPECT_EQ(keys_sent().size(), 1);
  EXPECT_THAT(text_of(send(boss, R"({"area": "vendor"})")), HasSubstr("Will be tried again"));

  shop.restart();
  answers(200, R"({"reference": "PO-7"})");
  shop.wait(std::chrono::seconds(61));
  shop.wait(std::chrono::hours(1));
  ASSERT_EQ(keys_sent().size(), 2);
  EXPECT_EQ(keys_sent()[0], keys_sent()[1]);
  EXPECT_EQ(to_json(shop.query("SELECT status, reference, qty FROM \"e_supplyOrder\"")),
            R"([["accepted","PO-7",40]])");
}

TEST_F(Vendor, AReorderIsGivenUpInTheEndAndTheStaffAreTold) {
  answers(500, "");
  write(boss, reorder);
  for (int hour = 0; hour < 30; ++hour) {
    shop.wait(std::chrono::hours(1));
  }
  EXPECT_THAT(keys_sent().size(), testing::AllOf(testing::Ge(5), testing::Le(12)));
  EXPECT_EQ(shop.query("SELECT status FROM \"e_supplyOrder\"").at("0"), Value("failed"));
  EXPECT_EQ(shop.mailbox().back().to, "boss@example.com");
  EXPECT_THAT(shop.mailbox().back().text, HasSubstr("40 × Cedar"));
}

TEST_F(Vendor, TheFeedIsReadDailyAndABadOneChangesNothing) {
  answers(200, R"([{"sku": "A", "name": "Wick", "cost": 1.5, "available": 9}])");
  shop.wait(std::chrono::hours(25));
  answers(200, R"([{"sku": "A", "name": "Wick", "cost": 2, "available": 1}, {"sku": "B"}])");
  shop.wait(std::chrono::hours(25));
  EXPECT_EQ(to_json(shop.query("SELECT id, cost, available FROM \"e_supplyItem\"")),
            R"([["A",150,9]])");
  answers(200, R"([{"sku": "B", "name": "Wax", "cost": 3, "available": 5}])");
  shop.wait(std::chrono::minutes(1));
  EXPECT_EQ(to_json(shop.query("SELECT id, available FROM \"e_supplyItem\" ORDER BY id")),
            R"([["A",0],["B",5]])");
}

}  // namespace
}  // namespace decant
