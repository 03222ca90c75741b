#include "tests/resolve/reader.hpp"

namespace decant {
namespace {

/// Today is Wednesday 10 February 2027.
class ReadingDates : public testing::Test {
 protected:
  static Path guesthouse(const Scratch& folder) {
    folder.write("seed/room.json", R"([{"id": "garden", "name": "Garden Room"},
      {"id": "loft", "name": "The Loft"}, {"id": "twelve", "name": "Room 12"}])");
    folder.write("spec.json", R"({"decant": 1,
      "business": {"name": "Inn", "locale": "en-GB", "currency": "GBP", "timezone": "Europe/London"},
      "entities": {"room": {"title": "name", "fields": {"name": "string"}}},
      "shapes": {
        "stay": {"asks": "Find a room", "say": "Yes", "data": {"read": ["room"]},
                 "input": {"room": "room?", "dates": "daterange", "guests": "int=2"}},
        "show": {"asks": "Show a room", "say": "Yes", "data": {"read": ["room"]},
                 "input": {"room": "room", "dates": "daterange?"}},
        "family": {"asks": "Book for a family", "say": "Yes", "input": {
          "checkIn": "date", "checkOut": "date", "adults": "int", "children": "int?",
          "breakfast": "boolean?"}},
        "table": {"asks": "Book a table", "say": "Yes",
                  "input": {"day": "date", "time": "time", "partySize": "int"}},
        "hire": {"asks": "Hire a canoe", "say": "Yes", "input": {"when": "daterange"}},
        "call": {"asks": "Ring me", "say": "Yes", "input": {"when": "timestamp"}}}})");
    return folder.path();
  }

  static std::string nights(const std::string& from, const std::string& to) {
    const auto whole = [](const std::string& date) {
      return date.size() == 5 ? "2027-" + date : date;
    };
    return "'dates':{'from':'" + whole(from) + "','to':'" + whole(to) + "'}";
  }

  Scratch folder_;
  Stocked inn_{guesthouse(folder_)};
  Reader reader_{inn_};
};

TEST_F(ReadingDates, ARangeGainsNoDay) {
  for (const char* text :
       {"a room 4 to 7 March", "March 4-7", "from the 4th to the 7th of March", "4/3 - 7/3",
        "between 4 and 7 Mar", "2027-03-04 to 2027-03-07", "three nights from March 4th",
        "arriving Thursday 4 March, leaving on the 7th", "the fourth of march for 3 nights",
        "4 March until Sunday"}) {
    reader_.expect_arguments("stay", {{text, nights("03-04", "03-07")}});
  }
}

TEST_F(ReadingDates, WhatIsLeftOutIsTheNextThatFits) {
  reader_.expect_arguments("stay", {{"30 to 2 April", nights("03-30", "04-02")},
                                    {"28 December to 3 January", nights("12-28", "2028-01-03")},
                                    {"5-8 Jan", nights("2028-01-05", "2028-01-08")},
                                    {"on wednesday", nights("02-17", "02-18")},
                                    {"this wednesday", nights("02-10", "02-11")},
                                    {"in on friday, out on saturday", nights("02-12", "02-13")},
                                    {"tonight", nights("02-10", "02-11")},
                                    {"tomorrow for a week", nights("02-11", "02-18")},
                                    {"friday to monday", nights("02-12", "02-15")},
                                    {"tomorrow until sunday", nights("02-11", "02-14")},
                                    {"this weekend", nights("02-12", "02-14")},
                                    {"in two weeks for two nights", nights("02-24", "02-26")},
                                    {"30 February", "'!':['30 February']"},
                                    {"30 Feb to 2 March", "'!':['30 Feb to 2 March']"},
                                    {"3 nights ending 20 February", nights("02-17", "02-20")},
                                    {"Friday and Saturday night", nights("02-12", "02-14")},
                                    {"the weekend of March 6", nights("03-05", "03-07")},
                                    {"from June to September", nights("06-01", "09-01")},
                                    {"may I have a room", ""}});
}

TEST_F(ReadingDates, AWeekendThatIsNoStayIsSaturdayAndSunday) {
  reader_.expect_arguments("hire",
                           {{"this weekend", "'when':{'from':'2027-02-13','to':'2027-02-15'}"}});
}

TEST_F(ReadingDates, APartyIsNotADate) {
  const std::string march = nights("03-04", "03-07");
  reader_.expect_arguments(
      "stay",
      {{"a room for 3, 4 to 7 March", march + ",'guests':3"},
       {"the garden room March 4-7 for three people", march + ",'guests':3,'room':'garden'"},
       {"room 12 for two adults and a child", "'guests':3,'room':'twelve'"},
       {"4 of us, 3 nights from 4 March", march + ",'guests':4"},
       {"the loft for my wife and me", "'guests':2,'room':'loft'"},
       {"for 3 nights", ""}});
  reader_.expect_arguments(
      "family",
      {{"1 kid and 2 adults 4-7 March, no breakfast",
        "'adults':2,'children':1,'checkIn':'2027-03-04','checkOut':'2027-03-07',"
        "'breakfast':false"},
       {"check out on friday, with breakfast", "'checkOut':'2027-02-12','breakfast':true"}});
}

TEST_F(ReadingDates, AnOrdinalIsARowUnlessItIsSaidAsADay) {
  reader_.situation.screen = {{"", "room", {"garden", "loft", "twelve"}}};
  reader_.expect_arguments("show", {{"more on the second", "'room':'loft'"}});
  reader_.expect_arguments(
      "stay", {{"the third", "'room':'twelve'"},
               {"the second one on the third", "'room':'loft'," + nights("03-03", "03-04")}});
}

TEST_F(ReadingDates, TimesOfDay) {
  reader_.expect_arguments(
      "table", {{"a table for 4 at 7 tomorrow", "'partySize':4,'time':'19:00','day':'2027-02-11'"},
                {"party of six, Friday 12:30", "'partySize':6,'time':'12:30','day':'2027-02-12'"},
                {"half past eight tonight", "'time':'20:30','day':'2027-02-10'"},
                {"9am on 4 March", "'time':'09:00','day':'2027-03-04'"},
                {"12 a.m.", "'time':'00:00'"},
                {"noon next wednesday", "'time':'12:00','day':'2027-02-17'"}});
  reader_.expect_arguments("call", {{"1 July at 3pm", "'when':'2027-07-01T14:00:00Z'"}});
}

TEST_F(ReadingDates, ACorrectionKeepsTheRestOfTheStay) {
  const Record held{{"dates", Record{{"from", "2027-03-04"}, {"to", "2027-03-07"}}}, {"guests", 2}};
  reader_.expect_answers("stay", held, "",
                         {{"make it 5 nights", nights("03-04", "03-09")},
                          {"until the 9th", nights("03-04", "03-09")},
                          {"actually we arrive on 2 March", nights("03-02", "03-07")},
                          {"we are three", "'guests':3"}});
}

TEST(ReadingPeriods, LookBackAndCountTheirLastDay) {
  const auto period = [](const std::string& from, const std::string& to) {
    return "'period':{'from':'" + from + "','to':'" + to + "'}";
  };
  Reader reader(unchanged_shop());
  reader.expect_arguments("spend", {{"how much last month", period("2027-01-01", "2027-02-01")},
                                    {"spending in March", period("2026-03-01", "2026-04-01")},
                                    {"in 2025", period("2025-01-01", "2026-01-01")},
                                    {"the past 30 days", period("2027-01-12", "2027-02-11")},
                                    {"since december", period("2026-12-01", "2027-02-11")},
                                    {"from 4 to 7 January", period("2027-01-04", "2027-01-08")},
                                    {"between May and July", period("2026-05-01", "2026-08-01")},
                                    {"altogether", ""}});
  // It is still the 10th in the shop's own time zone.
  reader.situation.now = *parse_timestamp("2027-02-11T03:00:00Z");
  reader.expect_arguments("spend", {{"today", period("2027-02-10", "2027-02-11")}});
}

}  // namespace
}  // namespace decant
