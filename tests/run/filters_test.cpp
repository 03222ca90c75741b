// A mistake in a built-in call's arguments is an error, and never another set of rows.
#include "run/arguments.hpp"
#include "run/compiled.hpp"
#include "run/data_handle.hpp"
#include "run/lua/rule.hpp"
#include "tests/support/entities.hpp"

namespace decant {
namespace {

using testing::HasSubstr;

class Filters : public DeclaredEntities {
 protected:
  /// What the body answers as JSON, or else the error's message.
  std::string rule(const std::string& body) {
    folder.write("calls/it.lua", "return function(args, db)\n" + body + "\nend");
    folder.write("seed/box.json",
                 R"([{"id": "1", "size": 1}, {"id": "2", "size": 1}, {"id": "3"}])");
    write_spec(folder, R"("entities": {"box": {"fields": {"size": "int?", "tag": "string?"}}},
      "calls": {"it": {"kind": "lua", "file": "calls/it.lua"}},
      "shapes": {"s": {"asks": "x", "effect": "write", "data": {"write": ["box"]}, "plan": [{"call": "it"}]}})");
    spec = must_load(folder.path());
    const decant::Run run{.spec = spec,
                          .calls = std::make_shared<const CompiledCalls>(compile_calls(*spec)),
                          .shape = spec->shape("s")};
    std::string answer;
    must(seeded_store(*spec)->write([&](Transaction& transaction) {
      DataHandle data(run, {}, transaction, &transaction);
      Array options;
      const Result<Value> value = run_rule(*spec->call("it"), {}, data, options);
      answer = value ? to_json(*value) : value.error().message;
      return Result<>();
    }));
    return answer;
  }
};

TEST_F(Filters, AWholeFloatIsAnIntAndAnyOtherTypeIsAnError) {
  EXPECT_EQ(
      rule(
          "return { #db.box.list { limit = 4 / 2 }, db.box.list { limit = 1, page = 6 / 2 "
          "}.items[1].id, "
          "db.box.get(4 / 2).id, db.box.insert { id = 8 / 2 }.id, db.box.count { size = 2 / 2 } }"),
      R"([2,"3","2","4",2])");
  for (const char* option : {"limit = 2.5", "limit = '2'", "limit = money(2)", "page = true",
                             "order = 1", "order = { 1 }", "where = 'x'", "where = { 'x' }"}) {
    EXPECT_THAT(rule(std::string("return db.box.list { ") + option + " }"), HasSubstr("must be"))
        << option;
  }
  EXPECT_THAT(rule("return db.box.list { 'x' }"), HasSubstr("takes an id"));
}

TEST_F(Filters, NilNeverWidensARulesWrite) {
  for (const char* body :
       {"db.box.delete { size = 1, tag = args.tag }",
        "db.box.delete({ where = { size = 1; ['tag'] = args.tag } })",
        "db.box.update { id = args.id, where = { size = 1 }, tag = 'x' }",
        "db.box.update { where = { size = { gte = 1, lt = args.most } }, tag = 'x' }",
        "local where = { size = 1, tag = args.tag } db.box.update { where = where, tag = 'x' }",
        "local where = {} where.size = 1 where.tag = args.tag db.box.delete(where)",
        "local key = 'tag' db.box.delete { size = 1, [key] = args.tag }"}) {
    EXPECT_THAT(rule(body), testing::AllOf(HasSubstr("it.lua:2: "), HasSubstr("has no value")))
        << body;
  }
}

TEST_F(Filters, NilIsHarmlessElsewhere) {
  for (const char* body :
       {"return db.box.update { where = { size = 1 }, tag = args.tag }.count",
        "return db.box.count { size = 1, tag = args.tag }",
        "return db.box.delete { size = 1, tag = null }.count",
        "local w = { size = args.size } w.size = 1 return db.box.delete(w).count",
        "return db.box.delete { size = (function() local a, b = 1, 2 return a end)() }.count",
        "return db.box.delete { size = #[[{]], --[==[ tag = nil, } ]==] -- {\n }.count",
        "return db.box.delete { size = 'a' == '\\'}' and 0 or 1 }.count"}) {
    EXPECT_EQ(rule(body), "2") << body;
  }
}

TEST_F(Filters, NullNeverWidensAStepsWrite) {
  declare(R"("box": {"fields": {"size": "int?", "tag": "string?"}})");
  const auto passes = [&](const char* call, const char* with) {
    const Step step{.call = call, .with = must(parse_json(with))};
    return static_cast<bool>(check_step_filter(*spec, step, {{"size", 1}}));
  };
  EXPECT_FALSE(passes("box.delete", R"({"size": "$size", "tag": "$tag"})"));
  EXPECT_FALSE(
      passes("box.update", R"({"where": {"size": {"gt": 0, "lt": "$most"}}, "tag": "x"})"));
  EXPECT_FALSE(passes("box.update", R"({"id": "$id", "where": {"size": 1}})"));
  EXPECT_TRUE(passes("box.update", R"({"where": {"size": "$size", "tag": null}, "tag": "$tag"})"));
  EXPECT_TRUE(passes("box.list", R"({"size": "$size", "tag": "$tag"})"));
}

}  // namespace
}  // namespace decant
