// Each kind of call tries to leave its area's data, and its visitor's rows.
#include <gmock/gmock.h>

#include "base/json.hpp"
#include "rows/row_writer.hpp"
#include "run/compiled.hpp"
#include "run/steps.hpp"
#include "tests/support/apps.hpp"
#include "tests/support/databases.hpp"
#include "trail/tokens.hpp"

namespace decant {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// An area that may read `item` and write `note`, beside an entity that it may not touch.
class Boundary : public testing::Test {
 protected:
  /// The answer as JSON, or else the error or the fault.
  std::string answer(const std::string& kind, const std::string& source,
                     const std::string& more = "", const std::string& effect = "read") {
    folder.write("seed/item.json", R"([{"id": "a", "name": "Mug", "price": 7.1, "shown": true},
      {"id": "b", "name": "Cup", "price": 0.2, "shown": true}, {"id": "c", "name": "HIDDEN", "price": 1, "shown": false}])");
    folder.write("seed/secret.json", R"([{"id": "a", "name": "SECRET"}])");
    folder.write("calls/it." + kind, source);
    write_spec(folder, R"(
      "entities": {
        "item": {"visible": {"shown": true}, "fields": {"name": "string", "price": "money", "shown": "boolean"}},
        "note": {"owned": true, "fields": {"text": "string"}},
        "turns": {"fields": {"said": "string"}},
        "secret": {"fields": {"name": "string"}}},
      "shapes": {"ask": {"asks": "x", "effect": ")" +
                           effect + R"(",
        "data": {"read": ["item", "turns"], "write": ["note"]}, "plan": [{"call": "it", "with": {"most": 5}}]}},
      "calls": {"it": {"kind": ")" +
                           kind + R"(", "file": "calls/it.)" + kind + "\"" + more + "}}");
    const auto spec = must_load(folder.path());
    const auto calls = std::make_shared<const CompiledCalls>(compile_calls(*spec));
    if (!calls->faults.empty()) {
      return describe(calls->faults, "");
    }
    const auto store = seeded_store(*spec);
    Outcome outcome;
    must(store->write([&](Transaction& transaction) -> Result<> {
      TRY(RowWriter(transaction, *spec, *spec->entity("note"), {"ann"}).insert({{"text", "mine"}}));
      TRY(RowWriter(transaction, *spec, *spec->entity("note"), {"bob"})
              .insert({{"id", "his"}, {"text", "THEIRS"}}));
      const decant::Run run{.spec = spec,
                            .calls = calls,
                            .shape = spec->shape("ask"),
                            .viewer = {"ann"},
                            .deadline = Deadline(patience)};
      outcome = read_steps(run, transaction);
      if (effect == "write") {
        Tokens tokens(transaction, "ann");
        TRY(tokens.issue({.id = "token", .expires = Instant::max()}));
        outcome = write_steps(run, outcome, transaction, TRY(tokens.spend("token", "turn", {})));
      }
      return {};
    }));
    audit = outcome.audit;
    return outcome.answer ? to_json(*outcome.answer)
                          : outcome.answer.error().code + ": " + outcome.answer.error().message;
  }

  std::string lua(const std::string& body, const std::string& effect = "read") {
    return answer("lua", "return function(args, db)\n" + body + "\nend", "", effect);
  }

  Scratch folder;
  Audit audit;
  Millis patience = std::chrono::minutes(1);
};

TEST_F(Boundary, SqlSeesOnlyVisibleAndOwnRows) {
  EXPECT_EQ(
      answer("sql",
             "-- cheap ones\nSELECT name, price FROM item WHERE price < :most /* or :nothing */;"),
      R"([{"name":"Cup","price":0.2}])");
  EXPECT_THAT(audit.read, testing::ElementsAre("item"));
  EXPECT_EQ(answer("sql", "SELECT sum(price) FROM item", R"(, "out": "money")"), "7.3");
  EXPECT_EQ(answer("sql", "WITH n AS (SELECT * FROM \"note\") SELECT text FROM n"),
            R"([{"text":"mine"}])");
  EXPECT_EQ(answer("sql", "SELECT count(*) FROM note", R"(, "across": true, "out": "int")"), "2");
}

TEST_F(Boundary, SqlCannotNameItsWayOut) {
  for (const char* sql :
       {"SELECT * FROM secret", "SELECT 1 FROM item NATURAL JOIN secret",
        "SELECT 1 FROM item JOIN secret USING (id)", "SELECT (SELECT name FROM [secret])",
        "SELECT name FROM item WHERE EXISTS (SELECT 1 FROM `SECRET`)"}) {
    EXPECT_THAT(answer("sql", sql), HasSubstr("[outside_data]")) << sql;
  }
  for (const char* sql :
       {"SELECT * FROM e_note", "SELECT * FROM \"e_secret\"", "SELECT * FROM main.e_note",
        "SELECT * FROM main.turns", "SELECT * FROM visitors", "SELECT _owner FROM note",
        "SELECT * FROM sqlite_master", "SELECT 1 FROM item NATURAL JOIN sqlite_master",
        "SELECT * FROM pragma_table_list", "SELECT * FROM dbstat", "SELECT load_extension('x')",
        "SELECT zeroblob(1000000000)", "DELETE FROM note", "SELECT 1; DELETE FROM note",
        "SELECT 1) UNION SELECT text FROM (SELECT text FROM e_note", "PRAGMA user_version",
        "SELECT ?", ""}) {
    EXPECT_THAT(answer("sql", sql), HasSubstr("[bad_sql]")) << sql;
  }
  EXPECT_THAT(answer("sql", "SELECT name\n-- why\nFROM item WHERE nope"),
              HasSubstr("calls/it.sql:3:"));
}

TEST_F(Boundary, LuaReachesOnlyItsAreasCalls) {
  EXPECT_EQ(
      lua("return #db.item.list {} .. db.note.list {}[1].text .. tostring(db.note.get('his'))"),
      R"("2minenil")");
  EXPECT_THAT(lua("return db.secret.list {}"),
              AllOf(HasSubstr("outside_data: calls/it.lua:2"), Not(HasSubstr("SECRET"))));
  EXPECT_THAT(lua("return db.item.list { ['secret.name'] = 'x' }"), HasSubstr("outside_data"));
  EXPECT_THAT(lua("return db.trail.unmet {}"), HasSubstr("outside_data"));
  EXPECT_THAT(lua("return db.note.insert { text = 'x' }"), HasSubstr("read_writes"));
  EXPECT_THAT(lua("return db.mail.send { to = 'a@example.com', subject = 'x' }"),
              HasSubstr("read_writes"));
  EXPECT_THAT(lua("return db.item.delete { id = 'a' }", "write"), HasSubstr("outside_data"));
  EXPECT_THAT(lua("return db.note.update { id = 'his', text = 'x' }", "write"),
              HasSubstr("not_found"));
  EXPECT_THAT(lua("return db.note.delete { id = args.absent }", "write"), HasSubstr("bad_query"));
  EXPECT_EQ(lua("return db.note.delete { where = { text = { ['not'] = '' } } }", "write"),
            R"({"count":1})");
  EXPECT_EQ(lua("return { io, os, debug, package, load, loadfile, dofile, pcall, xpcall, "
                "setmetatable, getmetatable,"
                "rawget, collectgarbage, coroutine, print, _G, table.move, string.dump }"),
            "[]");
  EXPECT_THAT(lua("return require('../spec')"), HasSubstr("there is no"));
}

TEST_F(Boundary, WhatRunsAwayFailsWithItsFileAndLine) {
  for (const char* body :
       {"local s = 'x' while true do s = s .. s end", "return ('x'):rep(1e8)",
        "return (''):rep(1e18)", "return ('a'):rep(300):find('.-.-.-.-.-b')",
        "return matches(('a'):rep(60), '(a|aa)+b')", "local function f() return 1 + f() end f()",
        "local t = {} t.t = t return t", "error({})"}) {
    EXPECT_THAT(lua(body), HasSubstr("calls/it.lua:2: ")) << body;
  }
  patience = Millis(1500);
  EXPECT_THAT(lua("while true do end"), HasSubstr("late: calls/it.lua:2: "));
  EXPECT_THAT(
      answer(
          "sql",
          "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n"),
      HasSubstr("late: calls/it.sql"));
  EXPECT_THAT(lua("return +"), AllOf(HasSubstr("calls/it.lua:2:"), HasSubstr("[bad_lua]")));
}

TEST_F(Boundary, LuaKeepsMoneyExact) {
  EXPECT_EQ(lua("local a, b = db.item.get('a').price, db.item.get('b').price\n"
                "return { a + b, (a * 3).minor, money(1) * 0.145, a / 3, a > 7, 'for ' .. a }"),
            R"([7.3,2130,0.15,2.37,true,"for $7.10"])");
}

TEST_F(Boundary, DeclaredTypesHold) {
  EXPECT_THAT(answer("lua", "return function() return 'many' end", R"(, "out": "int")"),
              HasSubstr("bad_type"));
  EXPECT_THAT(
      answer("lua", "return function() end", R"(, "in": {"most": {"type": "int", "max": 3}})"),
      HasSubstr("bad_type"));
}

}  // namespace
}  // namespace decant
