// What is kept must be what would be made afresh, and what a request costs must not creep up.
#include "db/cache.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <random>
#include <set>

#include "db/database.hpp"
#include "encoder/encoder.hpp"
#include "pour/encoding.hpp"
#include "rows/open.hpp"
#include "tests/support/running.hpp"
#include "turn/engine.hpp"

namespace decant {
namespace {

Served look(Application& app, const std::string& cookie, const std::string& target, bool cached) {
  Edition edition = app.edition();
  if (!cached) {
    edition.cache = std::make_shared<Cache>(app.services().store.change_log(), 0);
  }
  return must(block_on(app.engine().look(edition, cookie, target)));
}

std::string without_timings(Reply reply) {
  for (Part& part : reply.pour.parts) {
    part.verify.ms = 0;
  }
  return to_json(encode(reply));
}

TEST(Cache, GivesWhatAFreshRunDoesUnderRandomWrites) {
  Running shop;
  std::vector<Guest> people{shop.signed_in("boss@example.com"), shop.signed_in("ann@example.com"),
                            Guest(*shop)};
  const Strings products{"cedar-candle", "beeswax-tapers"};
  const Strings places{"/browse",   "/product/cedar-candle", "/product/beeswax-tapers",
                       "/purchase", "/browse/all",           "/orders"};
  std::mt19937 random(1);
  std::set<std::string> seen;
  int kept = 0;
  for (int step = 0; step < 40; ++step) {
    const std::string& product = products[random() % products.size()];
    Guest& buyer = people[1 + (random() % 2)];
    const auto change = [&](const char* shape, const char* field, size_t value) {
      write(people[0], fmt::format(R"({{"shape": "{}", "args": {{"product": "{}", "{}": {}}}}})",
                                   shape, product, field, value));
    };
    switch (random() % 5) {
      case 0:
        change("changePrice", "price", 5 + (random() % 20));
        break;
      case 1:
        change("changeStock", "count", 200 * (random() % 3));
        break;
      case 2:
        write(buyer, kCheckout);
        break;
      case 3:
        shop.wait(std::chrono::days(20));
        break;
      default:
        write(buyer,
              fmt::format(R"({{"shape": "addToCart", "args": {{"product": "{}"}}}})", product));
    }
    for (const std::string& place : places) {
      const std::string cookie = random() % 3 == 0 ? "" : people[random() % people.size()].cookie();
      const Served served = look(*shop, cookie, place, true);
      const std::string shown = without_timings(served.reply);
      ASSERT_EQ(shown, without_timings(look(*shop, cookie, place, false).reply)) << step << place;
      seen.insert(shown);
      kept += served.cache_key.empty() ? 0 : 1;
    }
  }
  EXPECT_GT(seen.size(), 4 * places.size());
  EXPECT_GT(kept, 80);
}

TEST(Cache, KeepsAPageThroughChangesToOtherRowsOnly) {
  Running shop;
  Guest boss = shop.signed_in("boss@example.com");
  const auto version_after = [&](const char* product, int price) {
    write(boss,
          fmt::format(R"({{"shape": "changePrice", "args": {{"product": "{}", "price": {}}}}})",
                      product, price));
    return look(*shop, "", "/product/ridge-fleece", true).version;
  };
  version_after("cedar-candle", 11);
  const uint64_t transcribed = version_after("cedar-candle", 12);
  EXPECT_EQ(version_after("cedar-candle", 13), transcribed);
  EXPECT_NE(version_after("ridge-fleece", 14), transcribed);
}

TEST(Cache, KeepsNothingThatUsedTheVisitorOrTheClock) {
  const Scratch folder;
  folder.write("calls/when.lua", "return function(_, db) return db.now end");
  folder.write("calls/who.lua", "return function(_, db) return db.visitor.id end");
  folder.write("calls/roll.lua", "return function() return math.random(6) end");
  folder.write("calls/same.lua", "return function(_, db) return db.business.name end");
  write_spec(folder, R"(
    "calls": {"when": {"kind": "lua", "file": "calls/when.lua"}, "who": {"kind": "lua", "file": "calls/who.lua"},
              "roll": {"kind": "lua", "file": "calls/roll.lua"}, "same": {"kind": "lua", "file": "calls/same.lua"}},
    "shapes": {"a": {"asks": "A", "shapes": {
      "clock": {"asks": "1", "address": "clock", "plan": [{"call": "when"}]},
      "me": {"asks": "2", "address": "me", "plan": [{"call": "who"}]},
      "dice": {"asks": "3", "address": "dice", "plan": [{"call": "roll"}]},
      "day": {"asks": "4", "address": "day", "assemble": "$today"},
      "name": {"asks": "5", "address": "name", "plan": [{"call": "same"}]}}}})");
  Running app(folder.path());
  for (const char* place : {"/a/clock", "/a/me", "/a/dice", "/a/day"}) {
    EXPECT_EQ(look(*app, "", place, true).cache_key, "") << place;
  }
  EXPECT_NE(look(*app, "", "/a/name", true).cache_key, "");
}

class CountingLink : public Link {
 public:
  CountingLink(std::unique_ptr<Link> real, std::atomic<int>& count)
      : real_(std::move(real)), count_(count) {}

  Result<Table> run(const Statement& statement) override {
    ++count_;
    return real_->run(statement);
  }
  bool is_sqlite() const override { return real_->is_sqlite(); }
  Result<> begin(Purpose purpose) override {
    ++count_;
    return real_->begin(purpose);
  }
  Result<> commit(Transaction& transaction) override { return real_->commit(transaction); }
  std::vector<Change> outside_changes() override { return real_->outside_changes(); }

 private:
  std::unique_ptr<Link> real_;
  std::atomic<int>& count_;
};

class CountingDatabase : public Database {
 public:
  explicit CountingDatabase(std::atomic<int>& count) : count_(count) {}

  Result<std::unique_ptr<Link>> connect(Access access) override {
    return std::make_unique<CountingLink>(TRY(real_->connect(access)), count_);
  }
  Result<bool> exists() override { return real_->exists(); }
  Result<> copy_to(const Path& file) override { return real_->copy_to(file); }
  std::string name() const override { return real_->name(); }

 private:
  std::unique_ptr<Database> real_ = must(scratch_database(""));
  std::atomic<int>& count_;
};

TEST(Cost, APageAndATurnTakeFewStatementsAndEncoderPasses) {
  std::atomic<int> statements = 0;
  const auto store = [&](const Spec& spec) {
    return store_over(std::make_unique<CountingDatabase>(statements), spec);
  };
  const auto shop = must(Application::open(must_load(shop_folder()), test_models(),
                                           {.trial_store = store, .jobs_by_hand = true}));
  Guest guest(*shop);
  write(guest, R"({"shape": "addToCart", "args": {"product": "cedar-candle"}})");
  const auto cost = [&](const auto& work) {
    statements = 0;
    work();
    return statements.load();
  };
  const auto page = [&] { look(*shop, guest.cookie(), "/product/ridge-fleece", true); };
  EXPECT_LE(cost(page), 22);
  EXPECT_LE(cost(page), 10);
  EXPECT_LE(cost([&] { send(guest, R"({"text": "a light jacket for wet days"})"); }), 28);

  const auto passes = [&](const auto& work) {
    const uint64_t before = shared_test_encoder()->passes();
    work();
    return shared_test_encoder()->passes() - before;
  };
  EXPECT_EQ(passes([&] { look(*shop, guest.cookie(), "/product/cedar-candle", true); }), 0);
  EXPECT_EQ(passes([&] { send(guest, R"({"text": "what have I got in my basket"})"); }), 1);
  // A search embeds the words that it looks for.
  EXPECT_LE(passes([&] { send(guest, R"({"text": "something to keep tea hot outdoors"})"); }), 2);
}

}  // namespace
}  // namespace decant
