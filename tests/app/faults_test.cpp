// A purchase in which each operation on the database fails in its turn.
#include <gmock/gmock.h>

#include "rows/open.hpp"
#include "tests/support/running.hpp"

namespace decant {
namespace {

/// Fails one operation, once it is set.
struct Tripwire {
  Result<> pass() {
    return left.fetch_sub(1) == 0 ? Error{"store", "database: it broke"} : Result<>();
  }

  std::atomic<int64_t> left = -1;
};

class FaultyLink : public Link {
 public:
  FaultyLink(std::unique_ptr<Link> real, Tripwire& wire) : real_(std::move(real)), wire_(wire) {}

  Result<Table> run(const Statement& statement) override {
    // A rollback cannot fail to end its transaction.
    TRY(statement.sql == "ROLLBACK" ? Result<>() : wire_.pass());
    return real_->run(statement);
  }
  bool is_sqlite() const override { return real_->is_sqlite(); }
  Result<> begin(Purpose purpose) override {
    TRY(wire_.pass());
    return real_->begin(purpose);
  }
  /// It can fail before the commit, or lose only the word that it was made.
  Result<> commit(Transaction& transaction) override {
    TRY(wire_.pass());
    TRY(real_->commit(transaction));
    return wire_.pass();
  }
  std::vector<Change> outside_changes() override { return real_->outside_changes(); }

 private:
  std::unique_ptr<Link> real_;
  Tripwire& wire_;
};

class FaultyDatabase : public Database {
 public:
  explicit FaultyDatabase(Tripwire& wire) : wire_(wire) {}

  Result<std::unique_ptr<Link>> connect(Access access) override {
    TRY(wire_.pass());
    return std::make_unique<FaultyLink>(TRY(real_->connect(access)), wire_);
  }
  Result<bool> exists() override { return real_->exists(); }
  Result<> copy_to(const Path& file) override { return real_->copy_to(file); }
  std::string name() const override { return real_->name(); }

 private:
  std::unique_ptr<Database> real_ = must(scratch_database(environment("TEST_POSTGRES")));
  Tripwire& wire_;
};

class StoreFaults : public testing::Test {
 protected:
  static constexpr int64_t kStock = 10'000;

  StoreFaults() {
    must(shop->services().store.write([](Transaction& transaction) -> Result<> {
      TRY(transaction.execute("UPDATE e_variant SET stock = $1", {kStock}));
      return {};
    }));
  }

  /// Sends the body with its nth operation failing. Nothing if it has fewer.
  std::optional<Result<Reply>> failing(int64_t nth, Guest& guest, const Value& body) {
    wire.left = nth;
    Result<Reply> reply = guest.utter(body);
    return wire.left.exchange(-1) < 0 ? std::optional(reply) : std::nullopt;
  }

  /// Orders, their lines, units gone from stock, spent confirmations, and lines still in a cart.
  Array books() {
    Array counts;
    must(shop->services().store.read([&](Connection& connection) -> Result<> {
      counts = TRY(connection.query(
          R"(SELECT (SELECT count(*) FROM e_order), (SELECT count(*) FROM "e_orderLine"),
                    (SELECT sum($1 - stock) FROM e_variant),
                    (SELECT count(*) FROM tokens WHERE shape = 'checkout' AND receipt IS NOT NULL),
                    (SELECT count(*) FROM "e_cartLine"))",
          {kStock}))[0];
      return {};
    }));
    return counts;
  }

  static bool is_receipt(const Result<Reply>& reply) {
    return reply && text_of(*reply).find("is placed") != std::string::npos;
  }

  const std::string kAdd = R"({"shape": "addToCart", "args": {"product": "beeswax-tapers"}})";
  Tripwire wire;
  std::unique_ptr<Application> shop =
      must(Application::open(must_load(shop_folder()), test_models(),
                             {.trial_store =
                                  [this](const Spec& spec) {
                                    return store_over(std::make_unique<FaultyDatabase>(wire), spec);
                                  },
                              .jobs_by_hand = true}));
};

TEST_F(StoreFaults, AnOrderIsWholeOrAbsentAndPressingAgainMakesOne) {
  int64_t orders = 0;
  int64_t nth = 0;
  for (bool tripped = true; tripped; ++orders) {
    Guest guest(*shop);
    write(guest, kAdd);
    // One cart serves for as long as the faults leave no order.
    for (bool ordered = false; !ordered; ++nth) {
      const Value press = Record{{"confirm", token_of(send(guest, kCheckout))}};
      const auto reply = failing(nth, guest, press);
      tripped = reply.has_value();
      const Array now = books();
      ordered = now[0].integer() > orders;
      const int64_t sold = orders + (ordered ? 1 : 0);
      ASSERT_EQ(now, (Array{sold, sold, sold, sold, ordered ? 0 : 1})) << "operation " << nth;
      ASSERT_TRUE(ordered || (tripped && !is_receipt(*reply))) << "operation " << nth;
      if (ordered) {
        ASSERT_TRUE(is_receipt(guest.utter(press))) << "operation " << nth;
        ASSERT_EQ(books(), now) << "operation " << nth;
      }
    }
  }
  EXPECT_GT(nth, 40);
}

TEST_F(StoreFaults, OtherTurnsChangeNoRowAndTheNextIsAnswered) {
  Guest guest(*shop);
  write(guest, kAdd);
  const Array before = books();
  for (const std::string& json : {kAdd, std::string(R"({"text": "a warm jumper"})")}) {
    int64_t nth = 0;
    for (; failing(nth, guest, must(parse_json(json))); ++nth) {
      ASSERT_EQ(books(), before) << json << ", operation " << nth;
    }
    EXPECT_GT(nth, 10);
  }
  EXPECT_TRUE(is_receipt(write(guest, kCheckout)));
}

}  // namespace
}  // namespace decant
