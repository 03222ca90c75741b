// The plan stage as tables: a dialogue and what was heard, and the plan that follows.
#include <gmock/gmock.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "plan/drafts.hpp"
#include "plan/focus.hpp"
#include "plan/sentence.hpp"
#include "tests/support/apps.hpp"

namespace decant {
namespace {

constexpr std::string_view kBoatyard = R"(
  "entities": {
    "boat": {"fields": {"name": "string"}},
    "hire": {"owned": true, "fields": {"boat": "boat", "on": "date", "crew": "int"}}},
  "personas": {"member": {"when": "identity.email != null"}},
  "shapes": {
    "boats": {"asks": "Boats", "data": {"read": ["boat"]}, "shapes": {
      "find": {"asks": "Find a boat", "input": {"day": "date?", "crew": "int?"}, "plan": [{"call": "boat.list"}]},
      "tides": {"asks": "Tides", "say": "High at noon."}}},
    "hiring": {"asks": "Hiring", "data": {"read": ["boat"], "write": ["hire"]}, "shapes": {
      "mine": {"asks": "My hires", "plan": [{"call": "hire.list"}]},
      "hire": {"asks": "Hire", "effect": "write", "input": {"boat": "boat", "on": "date", "crew": "int"},
               "plan": [{"call": "hire.insert", "with": {"boat": "$boat", "on": "$on", "crew": "$crew"}}]},
      "move": {"asks": "Move", "effect": "write", "input": {"hire": "hire", "on": "date?"},
               "plan": [{"call": "hire.update", "with": {"id": "$hire", "on": "$on"}}]},
      "drop": {"asks": "Drop", "effect": "write", "input": {"hire": "hire"},
               "plan": [{"call": "hire.delete", "with": {"id": "$hire"}}]}}},
    "lounge": {"asks": "The lounge", "allow": ["member"], "say": "Open."}})";

std::string names(const std::vector<ShapeRequest>& requests) {
  Strings all;
  std::ranges::transform(requests, back_inserter(all), &ShapeRequest::shape);
  return join(all, ",");
}

std::string describe(const Plan& plan) {
  if (const auto* visit = std::get_if<Visit>(&plan)) {
    Record args = visit->draft.args;
    args.merge(visit->arguments.said);
    return "visit " + visit->shape->name + (args.empty() ? "" : " " + to_json(args)) +
           (visit->beside.empty() ? "" : " beside " + names(visit->beside)) +
           (visit->draft.agenda.empty() ? "" : " then " + names(visit->draft.agenda)) +
           (visit->footnotes.texts.empty() ? "" : " footnote") +
           (visit->notice.empty() ? "" : " notice");
  }
  if (const auto* remark = std::get_if<Remark>(&plan)) {
    return std::string(kind_name(remark->kind)) + std::string(remark->offers.size(), '+');
  }
  if (const auto* confirm = std::get_if<Input::Confirm>(&plan)) {
    return "confirm " + confirm->token + " " + to_json(*confirm->fields);
  }
  return std::holds_alternative<Gate>(plan)     ? "gate"
         : std::holds_alternative<Repeat>(plan) ? "repeat " + std::get<Repeat>(plan).turn
                                                : "cancel";
}

class Planning : public testing::Test {
 protected:
  std::shared_ptr<const Spec> load() {
    write_spec(folder, std::string(kBoatyard));
    return must_load(folder.path());
  }

  Dialogue dialogue(Context before = {}) const {
    return {*spec, {.persona = "stranger"}, "t_1", "", std::move(before)};
  }

  static Understanding asking(std::vector<ShapeRequest> requests) {
    return {
        .outcome = Understanding::Outcome::shape, .best = requests[0].shape, .requests = requests};
  }

  Scratch folder;
  std::shared_ptr<const Spec> spec = load();
  const Draft kProposed{.shape = "hire", .args = {{"crew", 2}}, .token = "c_1"};
  const Draft kAsking{.shape = "hire", .awaited = "crew"};
};

TEST_F(Planning, AShortReplyAnswersOnlyWhatIsOnScreen) {
  const std::vector<std::tuple<Context, Assent, std::string>> table{
      {{.open = kProposed}, Assent::yes, R"(confirm c_1 {"crew":2})"},
      {{.open = kProposed}, Assent::no, "cancel"},
      {{.open = kAsking}, Assent::yes, "visit hire"},
      {{.paused = {kProposed}, .offered = true}, Assent::yes, R"(visit hire {"crew":2})"},
      {{.paused = {kProposed}}, Assent::yes, "ask"},
      {{.paused = {kProposed}}, Assent::cancel, "cancel"},
  };
  for (const auto& [before, assent, expected] : table) {
    EXPECT_EQ(describe(*plan_assent(dialogue(before), assent)), expected);
  }
}

TEST_F(Planning, AFormWhoseWriteWasMadeLeadsToItsReceipt) {
  Dialogue done = dialogue();
  done.finished = {"hire", "t_0"};
  EXPECT_EQ(describe(plan_cancel(done)), "repeat t_0");
  EXPECT_EQ(describe(*plan_assent(done, Assent::yes)), "repeat t_0");
  EXPECT_EQ(describe(plan_again(done, {.id = "t_2", .shape = "hire"})), "repeat t_0");
  EXPECT_EQ(describe(plan_visit(done, *spec->shape("hire"), {})), "visit hire notice");
}

TEST_F(Planning, SeveralRequestsAreAnsweredTogetherAndWritesInTurn) {
  const std::vector<std::pair<Strings, std::string>> table{
      {{"find", "tides"}, "visit find beside tides"},
      {{"tides", "hire"}, "visit hire beside tides"},
      {{"hire", "mine"}, "visit hire then mine"},
      {{"mine", "hire"}, "visit hire beside mine"},
      {{"drop", "hire", "tides"}, "visit drop beside tides then hire"},
      {{"lounge", "tides"}, "visit tides footnote"},
      {{"lounge"}, "gate"},
  };
  for (const auto& [shapes, expected] : table) {
    std::vector<ShapeRequest> requests;
    for (const std::string& shape : shapes) {
      requests.push_back({shape});
    }
    EXPECT_EQ(describe(plan_sentence(dialogue(), asking(requests), {})), expected);
  }
}

TEST_F(Planning, AMoveChangesNothingUnlessItSaysSo) {
  const ShapeRequest undo{"drop", {{{"hire", "h1"}}}};
  const std::vector<std::tuple<Context, Move, std::string>> table{
      {{.open = kProposed}, Move::hesitation, R"(visit hire {"crew":2} notice)"},
      {{.open = kAsking}, Move::thanks, "visit hire notice"},
      {{.open = kAsking}, Move::remark, "visit hire notice"},
      {{}, Move::remark, "answer"},
      {{}, Move::greeting, "answer"},
      {{.open = kAsking}, Move::leave, "cancel"},
      {{.open = kProposed, .undo = undo}, Move::undo, "cancel"},
      {{.undo = undo}, Move::undo, R"(visit drop {"hire":"h1"})"},
      {{}, Move::undo, "ask"},
  };
  for (const auto& [before, move, expected] : table) {
    EXPECT_EQ(describe(plan_sentence(dialogue(before), {.move = move}, {})), expected);
  }
}

TEST_F(Planning, WhatWasLeftOverOrInDoubtIsSaid) {
  Arguments arguments;
  arguments.unexplained = {"Friday"};
  EXPECT_EQ(describe(plan_sentence(dialogue(), asking({{"hire", arguments}}), {})),
            "visit hire notice");
  EXPECT_EQ(describe(plan_sentence(dialogue(), asking({{"find", arguments}}), {})),
            "visit find footnote");
  const Understanding close{.doubt = Understanding::Doubt::close, .guesses = {{"hire"}, {"move"}}};
  EXPECT_EQ(describe(plan_sentence(dialogue(), close, {})), "ask++");
}

TEST_F(Planning, WhatWasSearchedWithFillsTheNextWriteOnce) {
  Context context;
  const Shape& hire = *spec->shape("hire");
  note_focus(context, *spec->shape("find"), {{"day", "2027-03-04"}, {"crew", 3}}, false);
  note_focus(context, *spec->shape("tides"), {}, false);
  EXPECT_EQ(describe(plan_visit(dialogue(context), hire, {{{"crew", 4}}})),
            R"(visit hire {"on":"2027-03-04","crew":4})");
  EXPECT_EQ(describe(plan_visit(dialogue(context), *spec->shape("move"), {})), "visit move");
  note_focus(context, hire, {{"on", "2027-03-04"}, {"crew", 4}}, true);
  EXPECT_EQ(describe(plan_visit(dialogue(context), hire, {})), "visit hire");
}

TEST_F(Planning, AWriteIsUndoneByRemovingItsRowOrRestoringItsValues) {
  const Record row{{"id", "h1"}, {"_entity", "hire"}, {"on", "2027-03-04"}};
  EXPECT_EQ(undo_of(*spec, *spec->shape("hire"), {}, row)->shape, "drop");
  const auto moved =
      undo_of(*spec, *spec->shape("move"), {{"hire", row}, {"on", "2027-03-09"}}, row);
  EXPECT_EQ(to_json(moved->arguments.said), R"({"on":"2027-03-04","hire":"h1"})");
  EXPECT_FALSE(undo_of(*spec, *spec->shape("drop"), {{"hire", row}}, row));
}

TEST_F(Planning, UnsentAnswersJoinTheDraftAndRefusedOnesAreCutShort) {
  Dialogue typing = dialogue({.open = kProposed});
  keep_unsent(typing, {"hire", {{"crew", "5"}, {"on", std::string(100'000, 'x')}}});
  EXPECT_EQ(typing.before.open->args["crew"], Value(5));
  EXPECT_LT(typing.before.open->args["on"].text().size(), 3000);
}

}  // namespace
}  // namespace decant
