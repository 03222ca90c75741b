#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>

#include "base/text.hpp"
#include "tests/language/promises.hpp"

namespace decant {
namespace {

using Readings = std::vector<std::pair<std::string, std::string>>;

/// A Wednesday.
const Date kValuesToday = *parse_date("2027-02-10");

Locale locale_of(const std::string& tag) {
  return *Locale::make(tag, "EUR", "UTC");
}

/// A day is "03-04", a range "03-04/03-07", a period "03-01..03-31", and what is unreadable "?".
void expect_dates(const Readings& readings, bool past = false, const std::string& tag = "en-GB") {
  const auto brief = [](Date date) {
    return date_text(date).substr(date_text(date).starts_with("2027") ? 5 : 0);
  };
  const Locale locale = locale_of(tag);
  for (const auto& [text, wanted] : readings) {
    const DatesRead read = read_dates(Sentence(text), {locale, kValuesToday, past, true});
    Strings found(read.unreadable.size(), "?");
    for (const When& when : read.dates) {
      const char* link = when.form == When::Form::between ? "/" : "..";
      found.push_back(when.form == When::Form::day ? brief(when.first)
                                                   : brief(when.first) + link + brief(when.last));
    }
    EXPECT_EQ(join(found, " "), wanted) << text;
  }
}

void expect_amounts(const Readings& readings, const std::string& tag = "en-GB") {
  const Locale locale = locale_of(tag);
  for (const auto& [text, wanted] : readings) {
    Strings found;
    for (const Amount& amount : find_amounts(Sentence(text), locale)) {
      found.push_back(fmt::format("{}{}{}", Strings{"", ">", "<", "~"}[size_t(amount.bound)],
                                  amount.is_money ? "$" : "", amount.value));
    }
    EXPECT_EQ(join(found, " "), wanted) << text << " in " << tag;
  }
}

TEST(Dates, ADayIsTheNextThatFits) {
  expect_dates({{"the twenty-third of April", "04-23"},
                {"Feb 3rd", "2028-02-03"},
                {"29 febuary", "2028-02-29"},
                {"6 Oct nineteen ninety four", "1994-10-06"},
                {"07-Jul-29", "2029-07-07"},
                {"4 March next year", "2028-03-04"},
                {"Friday the 19th", "02-19"},
                {"monday 8 february", "02-08"},
                {"wednesday", "02-17"},
                {"this wednesday", "02-10"},
                {"next thursday", "02-18"},
                {"4 March '29", "2029-03-04"},
                {"4 / 3 / 2028", "2028-03-04"},
                {"tuesday in the second week of june", "06-08"},
                {"thursday next week", "02-18"},
                {"the saturday after next", "02-20"},
                {"the 15th of next month", "03-15"},
                {"the last friday in april", "04-30"},
                {"by the end of the month", "02-28"},
                {"good friday", "03-26"},
                {"thanksgiving 2030", "2030-11-28"}});
}

TEST(Dates, ADayIsCountedFromAnother) {
  expect_dates({{"the day after tomorrow", "02-12"},
                {"in ten days", "02-20"},
                {"in a month and two days", "03-12"},
                {"monday in two weeks", "02-22"},
                {"the tuesday after easter", "03-30"},
                {"a month ago", "01-10"},
                {"a week on friday", "02-19"},
                {"two days before christmas", "12-23"},
                {"one month after 31 March", "04-30"},
                {"for two weeks from monday", "02-15"}});
}

TEST(Dates, FiguresFollowTheLocaleUnlessOnlyTheOtherOrderCanBe) {
  expect_dates({{"4/3", "03-04"}, {"3/25/27", "03-25"}, {"2027-04-03", "04-03"}});
  expect_dates({{"4/3", "04-03"}, {"25/3", "03-25"}, {"4.3.2027", "03-04"}}, false, "en-US");
  expect_dates({{"4/3", "04-03"}}, false, "en-PH");
}

TEST(Dates, ARangeIsReadWhole) {
  expect_dates({{"the 11th to the 14th", "02-11/02-14"},
                {"we're looking for a room, 4 to 7 March", "03-04/03-07"},
                {"Fri 5 - Sun 7 March", "03-05/03-07"},
                {"June 3-6, 2028", "2028-06-03/2028-06-06"},
                {"28 December to 3 January", "12-28/2028-01-03"},
                {"2 to 5 next month", "03-02/03-05"},
                {"thursday to saturday next week", "02-18/02-20"},
                {"friday night till sunday", "02-12/02-14"},
                {"3 nights ending 20 February", "02-17/02-20"},
                {"friday, two nights, leaving on sunday", "02-12/02-14"},
                {"Friday and Saturday night", "02-12..02-13"},
                {"5 and 6 March", "03-05..03-06"},
                {"between now and friday", "02-10/02-12"},
                {"20 March until the end of April", "03-20..04-30"},
                {"fri-sun", "02-12/02-14"},
                {"the 4th or 5th of June", "06-04 06-05"},
                {"monday and thursday", "02-15 02-18"},
                {"in on friday, out on monday", "02-12 02-15"},
                {"not friday but thursday", "02-12 02-11"}});
}

TEST(Dates, APeriodIsReadWhole) {
  expect_dates({{"the weekend of March 6", "03-06..03-07"},
                {"the weekend of 5 March", "03-06..03-07"},
                {"this weekend", "02-13..02-14"},
                {"next weekend", "02-20..02-21"},
                {"easter weekend", "03-27..03-28"},
                {"the second weekend in May", "05-08..05-09"},
                {"the first week of February", "2028-01-31..2028-02-06"},
                {"the last three days of April", "04-28..04-30"},
                {"the week of 17 March", "03-15..03-21"},
                {"the rest of the month", "02-10..02-28"},
                {"the next three days", "02-11..02-13"},
                {"the next two nights", "02-10..02-11"},
                {"the weekend before last", "01-30..01-31"},
                {"the 1980s", "1980-01-01..1989-12-31"},
                {"early April", "04-01..04-15"},
                {"Q3 2028", "2028-07-01..2028-09-30"},
                {"this winter", "2026-12-01..02-28"}});
}

TEST(Dates, AReportLooksBack) {
  expect_dates({{"in March", "2026-03-01..2026-03-31"},
                {"on friday", "02-05"},
                {"this saturday", "02-13"},
                {"last quarter", "2026-10-01..2026-12-31"},
                {"over the last week", "02-04..02-10"},
                {"1 to 28 February", "02-01/02-28"},
                {"year to date", "01-01/02-10"},
                {"since November", "2026-11-01/02-10"}},
               true);
}

TEST(Dates, WhatCannotBeADateIsReported) {
  for (const char* text :
       {"30 February", "30 Feb to 2 March", "April 31st", "29/2/2027", "14/14/2027", "32 May",
        "9 March to 4 March", "tuesday 3 March 2027", "every monday", "after 2020",
        "a week in June", "until next month", "before friday", "3 working days from monday",
        "the fifth monday of February 2027"}) {
    expect_dates({{text, "?"}});
  }
}

TEST(Dates, OtherWordsAndNumbersAreLeftAlone) {
  for (const char* text :
       {"may I have a room", "a sun hat", "I sat down", "tell June", "2 to 4", "for 2000 people",
        "raise it to 2000", "the second one", "wait a second", "555-123-4567"}) {
    expect_dates({{text, ""}});
  }
  expect_dates({{"in March 2 adults", "03-01..03-31"}, {"move booking 12 to friday", "02-12"}});
}

TEST(Times, AreReadWhole) {
  for (const auto& [text, wanted] : Readings{{"half seven", "19:30"},
                                             {"quarter to eight tonight", "19:45"},
                                             {"a quarter to one", "12:45"},
                                             {"twenty-five past nine", "09:25"},
                                             {"ten to midnight", "23:50"},
                                             {"at eight oh five", "08:05"},
                                             {"half past 9 pm", "21:30"},
                                             {"645pm", "18:45"},
                                             {"at 19.30", "19:30"},
                                             {"06:15", "06:15"},
                                             {"12 a.m.", "00:00"},
                                             {"one at night", "01:00"},
                                             {"in the evening around 9", "21:00"},
                                             {"9 to 11 pm", "21:00 23:00"},
                                             {"11 to 1pm", "11:00 13:00"},
                                             {"7:30-9", "19:30 21:00"},
                                             {"LE-101", ""},
                                             {"half a dozen", ""},
                                             {"for 2 tonight", ""},
                                             {"25:00", ""},
                                             {"by 3 nights", ""},
                                             {"at 4 March", ""},
                                             {"at half past", ""}}) {
    Strings found;
    for (const Hour& hour : find_times(Sentence(text), Locale(), true)) {
      found.push_back(time_text(hour.time));
    }
    EXPECT_EQ(join(found, " "), wanted) << text;
  }
  EXPECT_TRUE(find_times(Sentence("at 7"), Locale(), false).empty());
}

TEST(Amounts, AreReadInWordsAndWithTheirBounds) {
  expect_amounts({{"forty-four", "44"},
                  {"two million three hundred thousand and nine", "2300009"},
                  {"two and a half thousand", "2500"},
                  {"half a dozen", "6"},
                  {"four point five", "4.5"},
                  {"three fifths", "0.6"},
                  {"1.5k", "1500"},
                  {"nine euros and fifty cents", "$9.5"},
                  {"between one hundred and two hundred", ">100 <200"},
                  {"10-20%", ">10 <20"},
                  {"15% or more", ">15"},
                  {"I can't really pay more than £30", "<$30"},
                  {"size 2 and under $50", "2 <$50"},
                  {"three $12 candles", "3 $12"},
                  {"2 500 ml bottles", "2 500"},
                  {"the blue one, LE-408, the twenty-first", ""}});
}

TEST(Amounts, GroupedDigitsAreReadInAnyLocale) {
  for (const char* tag : {"en-US", "fr-FR", "de-DE", "de-CH"}) {
    for (const char* text : {"up to 1 500,00 €", "up to 1\u202f500 €", "up to €1,500.00",
                             "up to 1.500,00 €", "up to 1.500 €", "up to 1'500 EUR"}) {
      expect_amounts({{text, "<$1500"}}, tag);
    }
  }
}

TEST(Parties, AreCountedWholeOrNotAtAll) {
  for (const auto& [text, wanted] :
       std::vector<std::pair<std::string, int>>{{"me, my wife and our two kids", 4},
                                                {"two couples", 4},
                                                {"my husband and I", 2},
                                                {"my sister and I would like a room", 2},
                                                {"a room for my sister and I will pay", 0},
                                                {"I'm coming with my parents", 3},
                                                {"2 adults, a child and a 3-year-old", 4},
                                                {"a room for a couple", 2},
                                                {"just me", 1},
                                                {"me, my wife and the kids", 0},
                                                {"for a couple of nights", 0},
                                                {"a gift for my wife", 0},
                                                {"show me 2 kids tents", 0},
                                                {"three guests", 0}}) {
    const Sentence sentence(text);
    const auto party = find_party(sentence, {0, sentence.size()}, Locale());
    EXPECT_EQ(party ? party->count : 0, wanted) << text;
  }
}

TEST(Values, KeepTheirPromisesWhateverTheWords) {
  const Strings words = split(
      "the of to and - / , in since last next this first end week weekend month years days nights "
      "ago after before ending early friday march feb easter tomorrow 0 1 4 12 29 31 999 2027 4th "
      "4/3 7:30 pm half past at hundred $ under me my kids couples one",
      ' ');
  const Locale locale;
  std::mt19937 random(1);
  for (int round = 0; round < 1500; ++round) {
    Strings said(1 + random() % 8);
    std::ranges::generate(said, [&] { return words[random() % words.size()]; });
    const std::string text = join(said, " ");
    ASSERT_EQ(broken_value_promise(text, {locale, kValuesToday, round % 2 == 0, true}), "") << text;
  }
}

}  // namespace
}  // namespace decant
