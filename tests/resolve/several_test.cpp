// Several requests in one message, moves, and an author's first draft.
#include <gmock/gmock.h>

#include "tests/support/listening.hpp"

namespace decant {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

const Listening& boatyard() {
  static const Listening yard = listening_to(R"json({
    "mooringFees": {"asks": "The price of a mooring", "examples": ["how much is a berth",
      "mooring prices", "what do you charge for the winter", "show your rates"]},
    "tideTimes": {"asks": "The times of high and low tide", "input": {"day": "date?"}, "examples": [
      "when is high tide", "tide table for [Monday](day)", "what time is low water"]},
    "bookLift": {"asks": "Book the crane to lift my boat out", "effect": "write", "say": "Booked.",
      "input": {"day": "date"}, "data": {"write": ["note"]},
      "plan": [{"call": "note.insert", "with": {"text": "lift"}}],
      "examples": ["book the crane", "lift my boat out on [Friday](day)", "I need a haul-out",
        "reserve the hoist for [tomorrow](day)"]},
    "cancelLift": {"asks": "Cancel my crane booking", "effect": "write", "say": "Cancelled.",
      "data": {"write": ["note"]}, "plan": [{"call": "note.insert", "with": {"text": "none"}}],
      "examples": ["cancel the crane", "call off my lift", "cancel my booking"]}},
    "entities": {"note": {"owned": true, "fields": {"text": "string"}}})json");
  return yard;
}

Strings shapes_of(const Understanding& heard) {
  Strings shapes;
  std::ranges::transform(heard.requests, std::back_inserter(shapes), &ShapeRequest::shape);
  return shapes;
}

TEST(Several, AreHeardInTheOrderSaidEachWithItsOwnWords) {
  const std::string text = "add a diner mug and tell me your returns policy";
  const Understanding heard = Listening::shop().hear(text);
  ASSERT_THAT(shapes_of(heard), ElementsAre("addToCart", "returnsPolicy"));
  EXPECT_EQ(heard.best, "addToCart");
  EXPECT_EQ(heard.arguments.said["product"], Value("diner-mug"));
  EXPECT_EQ(text.substr(heard.requests[1].begin), "tell me your returns policy");
  EXPECT_THAT(shapes_of(boatyard().hear("show the tides for Sunday, and book me the crane")),
              ElementsAre("tideTimes", "bookLift"));
}

TEST(Several, RowsUnderOneVerbAreOneRequest) {
  const Understanding heard = Listening::shop().hear("add a diner mug and two cedar candles");
  ASSERT_THAT(shapes_of(heard), ElementsAre("addToCart"));
  ASSERT_EQ(heard.arguments.more.size(), 1);
  EXPECT_EQ(heard.arguments.more[0].said["product"], Value("cedar-candle"));
}

TEST(Several, ALaterClauseSpeaksOfTheEarlierOnesRow) {
  const Understanding heard =
      Listening::shop().hear("tell me about the Camp Mug and add it to my cart");
  ASSERT_THAT(shapes_of(heard), ElementsAre("showProduct", "addToCart"));
  EXPECT_EQ(heard.requests[1].arguments.said["product"], Value("camp-mug"));
}

TEST(Several, AClauseThatFitsNothingIsNamed) {
  const Understanding heard =
      boatyard().hear("book the crane for Monday and tell me a bedtime story");
  EXPECT_THAT(shapes_of(heard), ElementsAre("bookLift"));
  EXPECT_THAT(heard.unanswered, ElementsAre("tell me a bedtime story"));
}

TEST(FirstDraft, AnswersPlainRequestsInOtherWords) {
  const std::vector<std::pair<std::string, std::string>> sentences{
      {"could you hoist my yacht out on the 14th", "bookLift"},
      {"what would it cost to keep a dinghy with you", "mooringFees"},
      {"is the tide in on saturday morning", "tideTimes"},
      {"we don't need the crane any more", "cancelLift"}};
  for (const auto& [text, shape] : sentences) {
    EXPECT_EQ(boatyard().outcome(text), shape) << text;
  }
}

TEST(FirstDraft, TakesNoQuestionOrDenialForAWrite) {
  for (const char* text : {"has my lift been cancelled?", "does the crane damage the hull",
                           "please don't book the crane", "do not cancel my booking"}) {
    EXPECT_THAT(shapes_of(boatyard().hear(text)),
                testing::Each(testing::AnyOf("mooringFees", "tideTimes")))
        << text;
  }
}

TEST(Moves, NeedNoShapeOfTheirOwn) {
  const std::vector<std::pair<std::string, Move>> sentences{
      {"hello", Move::greeting},
      {"lovely, cheers", Move::thanks},
      {"thanks ever so much for sorting that", Move::thanks},
      {"you have been ever so helpful", Move::remark},
      {"👍", Move::thanks},
      {"bye", Move::farewell},
      {"hang on, not yet", Move::hesitation},
      {"hold on while I check my calendar", Move::hesitation},
      {"no, something else", Move::something_else},
      {"undo that", Move::undo},
      {"get me out of this", Move::leave},
      {"Harriet Vance", Move::none},
      {"vbnq zzrt", Move::none}};
  for (const auto& [text, move] : sentences) {
    const Understanding heard = boatyard().hear(text);
    EXPECT_EQ(heard.move, move) << text;
    EXPECT_THAT(heard.requests, IsEmpty()) << text;
  }
}

TEST(Moves, YieldToTheAuthorsOwnGreetingExceptInAForm) {
  EXPECT_EQ(Listening::shop().outcome("hiya"), "help");
  EXPECT_EQ(Listening::shop().hear("hiya", {.draft_shape = "checkout"}).move, Move::greeting);
}

TEST(FollowUps, GoToTheLastWrite) {
  const Understanding heard =
      Listening::shop().hear("and a diner mug", {.area = "purchase", .last_write = "addToCart"});
  EXPECT_EQ(heard.best, "addToCart");
}

}  // namespace
}  // namespace decant
