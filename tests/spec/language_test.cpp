// Types, references and predicates: the three small languages inside a spec.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "base/json.hpp"
#include "spec/expression.hpp"
#include "tests/support/apps.hpp"

namespace decant {
namespace {

Result<Value> fitted(const std::string& type, const Value& given) {
  const Scratch folder;
  write_spec(folder, R"("shapes": {"s": {"asks": "x", "input": {"field": )" + type + "}}}");
  const auto spec = must_load(folder.path());
  return coerce(spec->shapes[0].input[0], given, spec->business.locale);
}

TEST(Types, MakeJsonAndFormTextFit) {
  EXPECT_EQ(must(fitted(R"("int=1")", " ")), Value(1));
  EXPECT_EQ(must(fitted(R"("int")", "12")), Value(12));
  EXPECT_EQ(must(fitted(R"("money")", 19.99)).get<Money>()->minor, 1999);
  EXPECT_EQ(must(fitted(R"("email")", " Ann@Example.COM")), Value("ann@example.com"));
  EXPECT_EQ(must(fitted(R"("enum:Red|Blue")", "blue")), Value("Blue"));
  EXPECT_EQ(must(fitted(R"("string[]")", "one")), Value(Strings{"one"}));
  EXPECT_EQ(must(fitted(R"("daterange")", "2030-03-04/2030-03-07"))["to"], Value("2030-03-07"));
  EXPECT_EQ(must(fitted(R"({"n": "int=2"})", Record{{"other", 1}})), Value(Record{{"n", 2}}));
}

TEST(Types, RefuseWithTheFieldAndAnExample) {
  const std::vector<std::pair<std::string, Value>> cases{
      {R"("int")", 1.5},
      {R"("int")", "two"},
      {R"("money")", 1.005},
      {R"("number")", "nan"},
      {R"("email")", "a@b"},
      {R"("email")", "a@example.com\nBcc: b@example.com"},
      {R"("date")", "2030-02-30"},
      {R"("url")", "javascript:alert(1)"},
      {R"("daterange")", "2030-03-04/2030-03-04"},
      {R"({"type": "int", "max": 5})", 6}};
  for (const auto& [type, given] : cases) {
    const Result<Value> result = fitted(type, given);
    ASSERT_FALSE(result) << type << " " << given;
    EXPECT_EQ(result.error().field, "field");
    EXPECT_THAT(result.error().message, testing::HasSubstr("For example"));
  }
  EXPECT_EQ(fitted(R"("string")", "").error().code, "missing");
}

TEST(References, KeepTypesAndDropWhatWasNotGiven) {
  const Record scope{{"n", 2}, {"row", Record{{"price", Money{750}}, {"tags", Strings{"a", "b"}}}}};
  const Value expression = must(parse_json(
      R"({"n": "$n", "none": "$x", "range": {"lte": "$x"}, "tag": "$row.tags.1", "list": "[$n]",
          "text": "$n for $row.price.{x? never}{n? $5}"})"));
  EXPECT_EQ(evaluate(expression, scope, Locale()),
            must(parse_json(R"({"n": 2, "tag": "b", "list": [2], "text": "2 for $7.50. $5"})")));
  EXPECT_THAT(names_used(expression), testing::ElementsAre("n", "x", "row"));
}

TEST(References, NeverReadAValueAsAReference) {
  EXPECT_EQ(interpolate("$a", {{"a", "$b"}, {"b", "secret"}}, Locale()), "$b");
}

TEST(Predicates, AskAboutIdentityAndTrail) {
  const VisitorFacts facts{{{"email", "a@example.com"}, {"staff", false}},
                           3,
                           [](std::string_view name, std::optional<Millis> within) {
                             return name == "buy" && (!within || *within >= std::chrono::hours(2));
                           },
                           [](std::string_view entity) { return entity == "order"; }};
  const auto holds = [&](const char* source) {
    return must(Predicate::parse(source)).holds(facts);
  };
  EXPECT_TRUE(holds("identity.email != null && !identity.staff"));
  EXPECT_TRUE(holds("false && false || trail.length >= 3"));
  EXPECT_FALSE(holds("false && (false || true)"));
  EXPECT_TRUE(holds("trail.has('buy', 'last 1d') && owns('order')"));
  EXPECT_FALSE(holds("trail.has('buy', 'last 1h')"));
  for (const char* broken : {"", "(true", "true true", "owns(order)", "trail.has('a', 'soon')"}) {
    EXPECT_FALSE(Predicate::parse(broken)) << broken;
  }
}

RC_GTEST_PROP(References, LeaveTextWithoutThemAlone, (std::string text)) {
  std::erase_if(text, [](char c) { return c == '$' || c == '{'; });
  RC_ASSERT(interpolate(text, {}, Locale()) == text);
}

}  // namespace
}  // namespace decant
