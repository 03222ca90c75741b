#include <gtest/gtest.h>

#include "tests/support/running.hpp"

namespace decant {
namespace {

TEST(Popularity, CountsOrdersUntilTheyAreCancelled) {
  Running shop;
  Guest ann(*shop);
  const auto trending = [&] { return text_of(send(ann, R"({"shape": "trending"})")); };
  const std::string at_first = trending();
  write(ann, R"({"shape": "addToCart", "args": {"product": "beeswax-tapers"}})");
  write(ann, kCheckout);
  EXPECT_NE(trending(), at_first);

  Guest boss = shop.signed_in("boss@example.com");
  const std::string order = shop.query("SELECT id FROM e_order").at("0").text();
  write(boss, R"({"shape": "cancelOrder", "args": {"order": ")" + order + R"("}})");
  EXPECT_EQ(trending(), at_first);
}

}  // namespace
}  // namespace decant
