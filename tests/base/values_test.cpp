#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "base/json.hpp"
#include "base/locale.hpp"
#include "base/text.hpp"
#include "tests/support/scratch.hpp"

namespace decant {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

TEST(Money, ReadsExactDecimalsOnly) {
  EXPECT_EQ(Money::parse("7.5", 2)->minor, 750);
  EXPECT_EQ(Money::parse("-.05", 2)->minor, -5);
  EXPECT_EQ(Money::parse("12.000", 0)->minor, 12);
  for (const char* bad : {"", ".", "7.505", "7,50", "1e3", "1.-5", "10000000000000"}) {
    EXPECT_FALSE(Money::parse(bad, 2)) << bad;
  }
}

TEST(Money, SurvivesTextAndJson) {
  EXPECT_TRUE(rc::check([] {
    const Money money{*rc::gen::inRange<int64_t>(-99'999'999'999'999, 99'999'999'999'999),
                      *rc::gen::inRange(0, 4)};
    RC_ASSERT(Money::parse(money.decimal(), money.digits) == money);
    RC_ASSERT(*parse_json(to_json(money)) == *parse_json(money.decimal()));
  }));
}

TEST(Json, KeepsTheOrderOfKeys) {
  const std::string text = R"({"z":[1,2.5,null],"a":{"é":true}})";
  EXPECT_EQ(to_json(must(parse_json(text))), text);
}

TEST(Json, EscapesAndIndents) {
  const Value value = Record{{"a\"", Array{"\n\\é", "\xFF", 1.5, nullptr}}, {"b", Record()}};
  EXPECT_EQ(to_json(value), R"({"a\"":["\n\\é","�",1.5,null],"b":{}})");
  EXPECT_EQ(to_json(Record{{"a", Array{1, true}}, {"b", Array()}}, 1),
            "{\n \"a\": [\n  1,\n  true\n ],\n \"b\": []\n}");
}

TEST(Json, SaysWhereItIsBroken) {
  EXPECT_THAT(parse_json("{\n\"a\": }").error().message, HasSubstr("line 2"));
  EXPECT_THAT(parse_json(std::string(1000, '[')).error().message, HasSubstr("nested"));
  EXPECT_TRUE(valid_utf8(parse_json("\"\xff\"").error().message));
}

TEST(Value, FollowsPathsAndCanTakeItsOwnMember) {
  Value value = must(parse_json(R"({"lines": [{"qty": 2}]})"));
  EXPECT_EQ(value.at("lines.0.qty"), 2);
  EXPECT_TRUE(value.at("lines.1.qty").is_null());
  value = value["lines"];
  EXPECT_EQ(value.at("0.qty"), 2);
}

TEST(Text, FoldsCutsAndCleans) {
  EXPECT_EQ(fold("CAFÉ Crème"), "cafe creme");
  EXPECT_EQ(trim("\u00a0 a b\n"), "a b");
  EXPECT_EQ(shorten("ééééé", 3), "éé…");
  EXPECT_EQ(printable("a\x1b[2Jb\u202e"), "a [2Jb ");
  EXPECT_EQ(name_as_words("addToCart"), "add to cart");
  EXPECT_EQ(name_as_words("EMI_plan-b"), "emi plan b");
  EXPECT_EQ(nearest("exmaples", {"asks", "examples"}), "examples");
  EXPECT_EQ(nearest("colour", {"asks", "examples"}), "");
  EXPECT_EQ(percent_decode(percent_encode("a b/é%")), "a b/é%");
}

TEST(Calendar, ReadsOnlyRealDatesAndTimes) {
  EXPECT_FALSE(parse_date("2027-02-29"));
  EXPECT_FALSE(parse_time("24:00"));
  EXPECT_FALSE(parse_timestamp("2027-03-04T10:00:00"));
  EXPECT_EQ(timestamp_text(*parse_timestamp("2027-03-04T00:30:15.5+02:00")),
            "2027-03-03T22:30:15Z");
  EXPECT_EQ(parse_duration("90m"), 90min);
  EXPECT_FALSE(parse_duration("90"));
}

TEST(Locale, DisplaysValuesAsTheBusinessDoes) {
  const Locale berlin = must(Locale::make("de-DE", "EUR", "Europe/Berlin"));
  EXPECT_EQ(berlin.display(Money{125050}), "1.250,50\u00a0€");
  EXPECT_EQ(Locale().display(Record{{"from", "2027-03-04"}, {"to", "2027-03-07"}}),
            "Mar 4, 2027 – Mar 7, 2027");
  EXPECT_EQ(must(Locale::make("ja-JP", "JPY", "UTC")).money_digits(), 0);
  EXPECT_EQ(Locale::make("en-US", "USD", "Mars/Base").error().field, "timezone");
}

TEST(Locale, FollowsDaylightSaving) {
  const Locale berlin = must(Locale::make("de-DE", "EUR", "Europe/Berlin"));
  const auto at = [&](const char* date) {
    return timestamp_text(berlin.instant_of(*parse_date(date), 150min));
  };
  EXPECT_EQ(at("2027-03-28"), "2027-03-28T01:30:00Z");
  EXPECT_EQ(at("2027-10-31"), "2027-10-31T00:30:00Z");
  EXPECT_EQ(date_text(berlin.date_at(*parse_timestamp("2027-06-30T22:30:00Z"))), "2027-07-01");
}

TEST(Files, ReadTextHoweverItWasSaved) {
  const Scratch scratch;
  EXPECT_EQ(must(read_text(scratch.write("marked",
                                         "\xef\xbb\xbf"
                                         "é"))),
            "é");
  EXPECT_EQ(must(read_text(scratch.write("wide", std::string("\xff\xfe\xe9\0", 4)))), "é");
  EXPECT_THAT(read_text(scratch.write("latin", "a\n\xe9!")).error().message,
              HasSubstr("latin:2: not UTF-8"));
  EXPECT_THAT(read_text(scratch.path() / "absent").error().message, HasSubstr("No such file"));
}

}  // namespace
}  // namespace decant
