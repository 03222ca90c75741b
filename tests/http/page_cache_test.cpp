#include "http/page_cache.hpp"

#include <gtest/gtest.h>

#include "rows/open.hpp"
#include "tests/support/apps.hpp"

namespace decant {
namespace {

class KeptPages : public testing::Test {
 protected:
  void SetUp() override {
    while (!ask("/mug").in_rush) {
    }
    keep("/mug", {"product"});
  }

  PageCache::Ticket ask(const std::string& key, Millis later = Millis(1)) {
    return cache.ticket(key, spec, now += later);
  }

  void keep(const std::string& key, const Strings& read, const Part::Body& body = Note{}) {
    const Part part{.body = body, .verify = {.read = read}};
    cache.keep(ask(key), {.pour = {.parts = {part}}}, {.body = "page of " + key});
  }

  bool holds(const std::string& key) { return cache.find(ask(key)).has_value(); }

  void announce(const Change& change) {
    must(store->write([&](Transaction& writer) { return writer.announce(change), Result<>(); }));
  }

  std::shared_ptr<const Spec> spec = must_load(shop_folder());
  std::unique_ptr<Store> store = must(open_store_copy("", *spec));
  PageCache cache{*store};
  Deadline::Point now = Deadline::Point::clock::now();
};

TEST_F(KeptPages, AreRenewedByOneRequestEachSecondOfARush) {
  EXPECT_EQ(cache.find(ask("/mug")).value_or(Response()).body, "page of /mug");
  EXPECT_FALSE(holds("/cup"));
  int found = 0;
  while (found < 2000 && holds("/mug")) {
    ++found;
  }
  EXPECT_NEAR(found, 1000, 5);
  EXPECT_TRUE(holds("/mug"));

  now += Millis(2000);
  keep("/mug", {});
  EXPECT_FALSE(holds("/mug"));
}

TEST_F(KeptPages, GoWithTheRowsThatTheyMayShow) {
  keep("/popular", {"product", "reaction"});
  announce({Change::Kind::row, "cartLine", "1"});
  EXPECT_TRUE(holds("/popular"));
  announce({Change::Kind::row, "reaction", "1"});
  EXPECT_FALSE(holds("/popular"));
  EXPECT_TRUE(holds("/mug"));
  // A product's price comes from its variants, though no call reads them.
  announce({Change::Kind::row, "variant", "1"});
  EXPECT_FALSE(holds("/mug"));
}

TEST_F(KeptPages, GoWithTheSpecOrAGapInTheFeed) {
  EXPECT_FALSE(cache.find(cache.ticket("/mug", must_load(shop_folder()), now)));
  announce({Change::Kind::gap});
  EXPECT_FALSE(holds("/mug"));
}

TEST_F(KeptPages, LeaveOutOneThatFailedOrRacedAWrite) {
  keep("/broken", {}, Failed{});
  EXPECT_FALSE(holds("/broken"));
  const PageCache::Ticket early = ask("/cup");
  announce({Change::Kind::row, "product", "1"});
  cache.keep(early, {}, {});
  EXPECT_FALSE(holds("/cup"));
}

}  // namespace
}  // namespace decant
