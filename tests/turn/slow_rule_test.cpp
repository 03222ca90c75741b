// A write whose rule is slow runs outside the writer, and is as safe as any other.
#include <gmock/gmock.h>

#include <future>

#include "base/ids.hpp"
#include "db/transcript.hpp"
#include "tests/support/running.hpp"

namespace decant {
namespace {

using testing::HasSubstr;

class SlowRules : public testing::Test {
 protected:
  Path with_spec() {
    folder.write("calls/ponder.lua", R"(return function(args, db)
      db.tick.insert { n = db.tick.count {} + 1 }
      for _ = 1, args.rounds do end
      return { facts = { { label = "Ticks", value = db.tick.count {} } } }
    end)");
    write_spec(folder, R"(
      "settings": {"deadline": "3s"},
      "entities": {"tick": {"fields": {"n": "int"}}, "tock": {"fields": {"n": "int"}}},
      "calls": {"ponder": {"kind": "lua", "file": "calls/ponder.lua", "effect": "write"}},
      "shapes": {"a": {"asks": "A", "data": {"write": ["tick", "tock"]}, "shapes": {
        "slow": {"asks": "Slow", "effect": "write", "input": {"rounds": "int"}, "say": "Pondered.",
                 "plan": [{"call": "ponder", "with": {"rounds": "$rounds"}}]},
        "quick": {"asks": "Quick", "effect": "write", "plan": [{"call": "tock.insert", "with": {"n": 1}}]}}}})");
    return folder.path();
  }

  Scratch folder;
  Running app{with_spec()};
};

TEST_F(SlowRules, SeeTheirOwnChangesAndWriteOnce) {
  Guest guest(*app);
  EXPECT_THAT(text_of(write(guest, R"({"shape": "slow", "args": {"rounds": 3000000}})")),
              HasSubstr("Ticks: 1"));
  EXPECT_EQ(to_json(app.query("SELECT n FROM e_tick")), "[1]");
}

TEST_F(SlowRules, DelayNobodyElsesWrite) {
  Guest ponderer(*app);
  Guest other(*app);
  const std::string token =
      token_of(send(ponderer, R"({"shape": "slow", "args": {"rounds": 1000000000000}})"));
  auto endless = std::async(std::launch::async,
                            [&] { return must(ponderer.utter(Record{{"confirm", token}})); });
  for (int i = 0; i < 5; ++i) {
    write(other, R"({"shape": "quick"})");
  }
  EXPECT_EQ(app.query("SELECT count(*) FROM turns WHERE shape = 'slow'").at("0"), Value(1));
  EXPECT_THAT(text_of(endless.get()), HasSubstr("nothing was changed"));
  EXPECT_EQ(to_json(app.query("SELECT n FROM e_tick")), "[]");
}

TEST_F(SlowRules, RunAgainIfWhatTheyReadChangedMeanwhile) {
  Store& store = app->services().store;
  const auto count_on = [](Transaction& transaction) -> Result<> {
    const int64_t next = TRY(transaction.query("SELECT count(*) FROM e_tick"))[0][0].integer() + 1;
    TRY(transaction.execute("INSERT INTO e_tick (id, n) VALUES ($1, $2)", {random_id(""), next}));
    return {};
  };
  int runs = 0;
  must(write_buffered(store, [&](Transaction& buffer) {
    const Result<> counted = count_on(buffer);
    return ++runs == 1 && counted ? store.write(count_on) : counted;
  }));
  EXPECT_EQ(runs, 2);
  EXPECT_EQ(to_json(app.query("SELECT n FROM e_tick ORDER BY n")), "[1,2]");
}

}  // namespace
}  // namespace decant
