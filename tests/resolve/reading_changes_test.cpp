#include "tests/resolve/reader.hpp"

namespace decant {
namespace {

/// A first draft, with no aliases or synonyms. Today is Wednesday 10 February 2027.
class ReadingChanges : public testing::Test {
 protected:
  static Path kennels(const Scratch& folder) {
    folder.write("seed/pen.json", R"([{"id": "oak", "name": "Oak Pen", "rate": 40, "bowls": 6},
      {"id": "elm", "name": "Elm Pen", "rate": 30, "bowls": 2}])");
    folder.write("seed/vet.json", R"([{"id": "ivo", "name": "Ivo Marsh", "treats": ["teeth"]},
      {"id": "una", "name": "Una Bell", "treats": ["paws"]}])");
    folder.write("seed/tip.json", R"([{"name": "How long is a visit?"}])");
    write_spec(folder, R"json("entities": {
      "pen": {"title": "name", "fields": {"name": "string", "rate": "money", "bowls": "int"}},
      "vet": {"title": "name", "search": ["name", "treats"],
              "fields": {"name": "string", "treats": "string[]"}},
      "tip": {"title": "name", "search": ["name"], "fields": {"name": "string"}},
      "stay": {"owned": true, "title": "label", "fields": {"label": "string", "name": "string",
               "dates": "daterange", "paid": "money"}},
      "visit": {"owned": true, "title": "label",
                "fields": {"label": "string", "day": "date", "time": "time", "guests": "int"}}},
    "shapes": {
      "desk": {"asks": "Desk", "data": {"read": ["vet"], "write": ["pen", "stay", "visit"]}, "shapes": {
        "setRate": {"asks": "Set a pen's rate", "effect": "write",
          "input": {"pen": "pen", "price": "money"},
          "plan": [{"call": "pen.update", "with": {"id": "$pen", "rate": "$price"}}]},
        "countBowls": {"asks": "Count a pen's bowls", "effect": "write",
          "input": {"pen": "pen", "bowls": "int"},
          "plan": [{"call": "pen.update", "with": {"id": "$pen", "bowls": "$bowls"}}]},
        "moveStay": {"asks": "Move a stay", "effect": "write",
          "input": {"stay": "stay", "dates": "daterange"},
          "plan": [{"call": "stay.update", "with": {"id": "$stay", "dates": "$dates"}}]},
        "extendStay": {"asks": "Add nights", "effect": "write",
          "input": {"stay": "stay", "nights": "int=1"},
          "plan": [{"call": "stay.update", "with": {"id": "$stay", "label": "Longer"}}]},
        "refundStay": {"asks": "Refund a stay", "effect": "write",
          "input": {"stay": "stay", "amount": "money?"},
          "plan": [{"call": "stay.update", "with": {"id": "$stay", "paid": "$amount"}}]},
        "endStay": {"asks": "Cancel a stay", "effect": "write", "input": {"stay": "stay"},
          "plan": [{"call": "stay.delete", "with": {"id": "$stay"}, "across": true}]},
        "bookVisit": {"asks": "Book a visit", "effect": "write",
          "input": {"day": "date", "time": "time", "guests": "int",
                    "name": {"type": "string", "autocomplete": "name"}},
          "plan": [{"call": "visit.insert",
                    "with": {"label": "$name", "day": "$day", "time": "$time", "guests": "$guests"}}],
          "examples": ["a visit at [7pm](time)", "come by at [6:30pm](time)"]},
        "moveVisit": {"asks": "Change a visit", "effect": "write",
          "input": {"visit": "visit", "day": "date?", "time": "time?", "guests": "int?"},
          "plan": [{"call": "visit.update", "with": {"id": "$visit", "day": "$day"}}]},
        "endVisit": {"asks": "Cancel", "effect": "write", "input": {"visit": "visit"},
          "plan": [{"call": "visit.delete", "with": {"id": "$visit"}}]},
        "freeTimes": {"asks": "When a vet is free", "say": "Never",
          "input": {"vet": "vet", "day": "date?"}},
        "due": {"asks": "Who is due", "say": "Nobody", "input": {"days": "daterange?"}},
        "visitsIn": {"asks": "List visits", "input": {"when": "daterange"},
          "plan": [{"call": "visit.list", "with": {"day": {"in": "$when"}}}]}}},
      "tips": {"asks": "Find tips", "data": {"read": ["tip"]}, "input": {"text": "string?"},
               "plan": [{"call": "tip.search", "with": {"text": "$text"}}]}})json");
    return folder.path();
  }

  static Record range(const std::string& from, const std::string& to) {
    return {{"from", "2027-" + from}, {"to", "2027-" + to}};
  }

  static std::string days(const std::string& from, const std::string& to,
                          const std::string& name = "dates") {
    return "'" + name + "':{'from':'2027-" + from + "','to':'2027-" + to + "'}";
  }

  void add_stay(const std::string& id, const std::string& name, const std::string& owner) {
    app_.insert("stay",
                {{"id", id},
                 {"label", "Stay " + id},
                 {"name", name},
                 {"dates", range("06-14", "06-18")},
                 {"paid", 120}},
                {owner});
  }

  void add_visit(const std::string& id, const std::string& day) {
    app_.insert("visit",
                {{"id", id}, {"label", "Lee"}, {"day", day}, {"time", "18:00"}, {"guests", 3}},
                {"ann"});
  }

  Scratch folder_;
  Stocked app_{kennels(folder_)};
  Reader reader_{app_};
};

TEST_F(ReadingChanges, ANumberStartsFromTheRowThatIsNamed) {
  reader_.expect_arguments("setRate", {{"increase the oak pen by $5", "'pen':'oak','price':45"},
                                       {"bring the oak pen down by 5", "'pen':'oak','price':35"},
                                       {"$4 off the elm pen", "'pen':'elm','price':26"},
                                       {"the elm pen goes up 10%", "'pen':'elm','price':33"},
                                       {"cut the oak pen by 25 percent", "'pen':'oak','price':30"},
                                       {"raise the elm pen to $36", "'pen':'elm','price':36"},
                                       {"double the elm pen", "'pen':'elm','price':60"},
                                       {"change the elm pen by $3", "'pen':'elm','!':['$3']"}});
  reader_.expect_arguments("countBowls",
                           {{"add 4 to the oak pen", "'pen':'oak','bowls':10"},
                            {"the oak pen has two fewer bowls", "'pen':'oak','bowls':4"},
                            {"the elm pen has 9 bowls", "'pen':'elm','bowls':9"},
                            {"add 4 bowls", "'!':['4 bowls']"}});
  add_stay("2001", "Ann Lee", "ann");
  reader_.expect_arguments("refundStay", {{"refund 25%", "'stay':'2001','amount':30"},
                                          {"refund $25", "'stay':'2001','amount':25"}});
}

TEST_F(ReadingChanges, AStayKeepsWhatIsNotSaid) {
  add_stay("2001", "Ann Lee", "ann");
  const auto moved = [](const std::string& from, const std::string& to) {
    return "'stay':'2001'," + days(from, to);
  };
  reader_.expect_arguments("moveStay", {{"move it to 21 June", moved("06-21", "06-25")},
                                        {"move it to 3 May", moved("05-03", "05-07")},
                                        {"keep him until June 20", moved("06-14", "06-20")},
                                        {"until Sunday, please", moved("06-14", "06-20")},
                                        {"change the arrival to June 12", moved("06-12", "06-18")},
                                        {"the 7th to the 9th instead", moved("06-07", "06-09")},
                                        {"shorten it by two nights", moved("06-14", "06-16")},
                                        {"one more night", moved("06-14", "06-19")},
                                        {"cut it to 3 nights", moved("06-14", "06-17")},
                                        {"arrive two days later", moved("06-16", "06-18")},
                                        {"push it back a week", moved("06-21", "06-25")},
                                        {"shift it by two days", moved("06-16", "06-20")},
                                        {"move it by a day, earlier", moved("06-13", "06-17")},
                                        {"the same days in July", moved("07-14", "07-18")}});
  reader_.expect_arguments(
      "extendStay",
      {{"two more nights", "'stay':'2001','nights':2"},
       {"another week", "'stay':'2001','nights':7"},
       {"keep him until the 21st", "'stay':'2001','nights':3"},
       {"extend it to six nights", "'stay':'2001','nights':2"},
       {"one night less", "'stay':'2001','nights':'“one night less”','!':['one night less']"}});
}

TEST_F(ReadingChanges, ADayATimeAndAPartyAreChangedInPlace) {
  add_visit("v", "2027-03-12");
  const std::string visit = "'visit':'v',";
  reader_.expect_arguments("moveVisit",
                           {{"can we come an hour earlier", visit + "'time':'17:00'"},
                            {"push it to 8", visit + "'time':'20:00'"},
                            {"postpone it by two days", visit + "'day':'2027-03-14'"},
                            {"move it from Friday to Saturday", visit + "'day':'2027-03-13'"},
                            {"make it tomorrow", visit + "'day':'2027-02-11'"},
                            {"there will be 2 more of us", visit + "'guests':5"},
                            {"my uncle is joining us", visit + "'guests':4"},
                            {"we are 2 now", visit + "'guests':2"},
                            {"we'll be 5 instead of 3", visit + "'guests':5"},
                            {"can we do 7 instead", visit + "'time':'19:00'"},
                            {"move it from 6 to 7:30", visit + "'time':'19:30'"},
                            {"we'd prefer the day after", visit + "'day':'2027-03-13'"}});
  add_visit("w", "2027-03-20");
  reader_.expect_arguments("endVisit", {{"cancel the one on the 20th", "'visit':'w'"},
                                        {"I can't make Friday", "'visit':'v'"}});
}

TEST_F(ReadingChanges, TellsAChangeOfARowFromANewOne) {
  add_visit("v", "2027-03-12");
  using enum Reading::RowChange;
  const std::vector<std::pair<std::string, Reading::RowChange>> cases{
      {"an hour later", relative},          {"it should be 2 guests", corrective},
      {"my visit on Saturday", possessive}, {"another one after my visit, on Saturday", outright},
      {"Saturday or Sunday", none},         {"change it", none}};
  for (const auto& each : cases) {
    reader_.read(each.first, [&](const Reading& reading) {
      EXPECT_EQ(must(reading.change_by(*app_.spec->shape("moveVisit"))), each.second) << each.first;
    });
  }
}

TEST_F(ReadingChanges, ADraftIsChangedWhileANameIsAwaited) {
  const Record draft{{"day", "2027-02-12"}, {"time", "19:00"}, {"guests", 4}};
  reader_.expect_answers("bookVisit", draft, "name",
                         {{"one of us can't come", "'guests':3"},
                          {"half an hour later", "'time':'19:30'"},
                          {"on Saturday", "'day':'2027-02-13'"},
                          {"put it under Okoro", "'name':'Okoro'"},
                          {"April", "'name':'April','maybe':true"},
                          {"hmm", ""},
                          {"you are a legend", ""},
                          {"hold on, not just yet", ""},
                          {"let me out of this", ""}});
}

TEST_F(ReadingChanges, ANamedRowBeatsTheOneOnScreen) {
  add_stay("2001", "Kim Ito", "kim");
  add_stay("2002", "Jo Park", "jo");
  reader_.situation.screen = {{"", "stay", {"2001"}}};
  reader_.expect_arguments("endStay",
                           {{"cancel Jo Park's stay", "'stay':'2002'"},
                            {"cancel jo's stay", "'stay':'2002'"},
                            {"cancel Al Ruiz's stay", "'?stay':[]"},
                            {"cancel 2001 and 2002", "'stay':'2001','+':[{'stay':'2002'}]"},
                            {"cancel it", "'stay':'2001'"}});
}

TEST_F(ReadingChanges, AnAreaOwnsItsVocabulary) {
  add_visit("v", "2027-03-12");
  reader_.expect_arguments("endVisit", {{"cancel my visit", "'visit':'v'"}});
}

TEST_F(ReadingChanges, ANameBeatsATopicAndTheWantedDayTheFirst) {
  reader_.expect_arguments(
      "freeTimes",
      {{"is ivo around to check my dog's paws", "'vet':'ivo'"},
       {"can Ivo look at her paws", "'vet':'ivo'"},
       {"I can't make Monday, is Una in on Tuesday?", "'vet':'una','day':'2027-02-16'"},
       {"Monday doesn't work, so Una on Friday", "'vet':'una','day':'2027-02-12'"}});
}

TEST_F(ReadingChanges, AWholeRequest) {
  reader_.expect_arguments("bookVisit",
                           {{"Friday at 8 for me, my husband and our two boys, under Okoro",
                             "'day':'2027-02-12','time':'20:00','guests':4,'name':'Okoro'"},
                            {"three couples at 9am", "'guests':6,'time':'09:00'"},
                            {"Friday at 5pm, no wait, 6pm", "'day':'2027-02-12','time':'18:00'"},
                            {"Friday or Sunday", "'day':'2027-02-12','!':['Sunday']"}});
}

TEST_F(ReadingChanges, AReportCountsSundayAndLooksWhereItsRowsAre) {
  reader_.expect_arguments(
      "due", {{"who were we expecting this weekend", days("02-13", "02-15", "days")}});
  add_visit("v", "2027-03-12");
  reader_.expect_arguments("visitsIn", {{"visits on Saturday", days("02-13", "02-14", "when")}});
}

TEST_F(ReadingChanges, AComputedRowIsPickedByPlaceOrWords) {
  for (const auto& [label, time] : {std::pair("9:00 AM, Ivo", "09:00"),
                                    {"10:00 AM, Ivo", "10:00"},
                                    {"2:30 PM, Una", "14:30"}}) {
    reader_.situation.actions.push_back({label, "bookVisit", {{"time", time}}});
  }
  for (const auto& [text, time] : {std::pair("the second one", "10:00"),
                                   {"10 o'clock please", "10:00"},
                                   {"I'll take the 2:30", "14:30"},
                                   {"the one with Una", "14:30"},
                                   {"the one with Ivo", ""},
                                   {"is the second one far?", ""}}) {
    const std::string said = text;
    const std::string wanted = time;
    reader_.read(said, [&](const Reading& reading) {
      EXPECT_EQ(reading.picked().value_or(RowAction()).args["time"].text(), wanted) << said;
    });
  }
  reader_.expect_arguments("bookVisit", {{"the last one, for 2", "'time':'14:30','guests':2"}});
}

}  // namespace
}  // namespace decant
