#include "trail/expiry.hpp"

#include "db/jobs.hpp"
#include "tests/support/entities.hpp"
#include "trail/trails.hpp"
#include "trail/visitors.hpp"

namespace decant {
namespace {

class GuestExpiry : public DeclaredEntities {
 protected:
  void SetUp() override {
    declare(
        R"("basket": {"owned": true, "unique": ["who"], "merge": ["n"], "fields": {"who": "string", "n": "int=1"}},
      "draft": {"owned": true, "disposable": true, "fields": {"basket": "basket"}},
      "ticket": {"owned": true, "unique": ["who"], "fields": {"who": "string", "basket": "basket?"}})");
  }

  /// With a turn and a basket.
  void add_visitor(const std::string& id, Instant expires = {}) {
    must(store->write([&](Transaction& transaction) -> Result<> {
      TRY(Visitors(transaction).add(id));
      TRY(Visitors(transaction).add_cookie(id, id, expires));
      return Trail(transaction, id).append({.id = id, .said = "hello", .context = Record()}, {});
    }));
    insert("basket", {{"id", id}, {"who", id}}, id);
  }

  void expire() {
    must(store->write([](Transaction& transaction) {
      return Visitors(transaction).expire_cookies(system_time());
    }));
    must(expire_guests(*store, *spec));
  }

  std::string ids_in(const std::string& table) {
    Array ids;
    must(store->read([&](Connection& connection) -> Result<> {
      for (const Array& row : TRY(connection.query("SELECT id FROM " + table + " ORDER BY id"))) {
        ids.push_back(row[0]);
      }
      return {};
    }));
    return to_json(ids);
  }
};

TEST_F(GuestExpiry, TakesWorkInProgressAndLeavesWhatTheBusinessNeeds) {
  for (int guest = 0; guest < 60; ++guest) {
    add_visitor(std::to_string(guest));
  }
  insert("draft", {{"basket", "7"}}, "7");
  for (const char* id : {"account", "buyer", "linked", "waiting"}) {
    add_visitor(id);
  }
  add_visitor("recent", system_time() + std::chrono::days(1));
  insert("ticket", {{"who", "buyer"}}, "buyer");
  insert("ticket", {{"who", "linked"}, {"basket", "linked"}}, "linked");
  must(store->write([](Transaction& transaction) -> Result<> {
    TRY(Jobs(transaction).add({.id = "j", .kind = Job::Kind::verb, .visitor = "waiting"}));
    return Visitors(transaction).set_email("account", "ada@example.com");
  }));
  expire();
  EXPECT_EQ(ids_in("visitors"), R"(["account","buyer","linked","recent","waiting"])");
  EXPECT_EQ(ids_in("turns"), R"(["account","recent","waiting"])");
  EXPECT_EQ(column("basket", "who"), R"(["account","linked","waiting","recent"])");
  EXPECT_EQ(column("ticket", "who"), R"(["buyer","linked"])");
  EXPECT_EQ(column("draft", "id"), "[]");
}

TEST_F(GuestExpiry, MailThatWasGivenUpIsForgottenInTime) {
  const Instant now = system_time();
  must(store->write([&](Transaction& transaction) -> Result<> {
    Jobs jobs(transaction);
    for (const auto& [id, planned] : {std::pair{"old", Instant()}, {"new", now}}) {
      const Job job{.id = id, .kind = Job::Kind::mail, .planned = planned};
      TRY(jobs.add(job));
      TRY(jobs.fail(job, "refused", std::nullopt));
    }
    return jobs.forget_ended(now - std::chrono::days(1));
  }));
  EXPECT_EQ(ids_in("jobs"), R"(["new"])");
}

}  // namespace
}  // namespace decant
