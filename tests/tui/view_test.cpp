#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "base/text.hpp"
#include "tui/editor.hpp"
#include "tui/pour_view.hpp"

namespace decant::tui {

namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

class View : public testing::Test {
 protected:
  void SetUp() override { measure_in_utf8(); }
};

std::string text_of(const Lines& lines) {
  std::string text;
  for (const Line& line : lines) {
    text += line.text() + "\n";
  }
  return text;
}

/// One part of each type, with `extra` in every string that data could reach.
Reply with_every_part(const std::string& extra) {
  const auto item = [&](const std::string& title, const std::string& amount) {
    return Item{.title = title + extra,
                .subtitle = "Stoneware" + extra,
                .amount = amount + extra,
                .actions = {{"Buy " + title + extra, "buy", {{"thing", title}}}}};
  };
  const std::vector<Fact> facts{{"Total" + extra, "$9" + extra}};
  const Form::Input name{.name = "name", .label = "Name" + extra, .error = "Too long" + extra};
  const Form::Input size{
      .name = "size", .label = "Size", .value = "s", .options = {{"s", "Small"}}};
  const std::vector<Part::Body> bodies{
      List{.items = {item("Mug", "$4")}, .page = 1, .pages = 2, .next = Chip{"Next", "find"}},
      Card{item("Jug", "$5")},
      Detail{item("Pot", "$6"), {item("Lid", "$1")}},
      Compare{{item("Cup", "$2"), item("Urn", "$3")}, {{"Holds" + extra, {"little", "lots"}}}},
      Timeline{item("Order", ""), {{"Placed" + extra, "today"}, {"Sent", "", "", false}}},
      Note{"Open late" + extra, facts},
      Receipt{"Thanks" + extra},
      Form{"order", "Your name?" + extra, "name", {name, size}},
      ConfirmWrite{"c_1", "Spend $9." + extra, "Pay"},
      Pending{},
      Failed{"Too slow" + extra}};
  Reply reply{.pour = {.phrase = "All" + extra, .said = extra, .chips = {{"Home", "home"}}}};
  for (const Part::Body& body : bodies) {
    reply.pour.parts.push_back({.id = "part", .heading = extra, .body = body});
  }
  return reply;
}

TEST_F(View, ShowsEveryTypeOfPart) {
  const Reply reply = with_every_part("");
  ASSERT_EQ(reply.pour.parts.size(), kPartTypes.size());
  const std::string shown = text_of(view_pour(reply, 80).lines);
  for (const char* pattern :
       {"1\\. Mug +\\$4", "Page 1 of 2 \\[Next\\]", "Jug +\\$5", "• Lid +\\$1", "Cup +Urn",
        "Holds +little +lots", "● Placed today", "○ Sent", "Total +\\$9", "✓ Thanks", "▸ Name +_+",
        "! Too long", "\\(•\\) Small", "\\[Pay\\] \\[Cancel\\]", "Working on it", "✗ Too slow"}) {
    EXPECT_THAT(shown, ContainsRegex(pattern));
  }
}

TEST_F(View, GivesEachButtonWhatItPosts) {
  const PourView view = view_pour(with_every_part(""), 80);
  Record posted;
  for (const Line& line : view.lines) {
    for (const Line::Run& run : line.runs()) {
      if (run.control != Line::kInert) {
        posted.set(from_wide(run.text), view.controls.at(run.control).body);
      }
    }
  }
  EXPECT_EQ(posted["[Buy Urn]"].at("args.thing"), Value("Urn"));
  EXPECT_EQ(posted["(•) Small"].at("args.size"), Value("s"));
  EXPECT_EQ(posted["[Pay]"]["confirm"], Value("c_1"));
  EXPECT_EQ(posted["[Cancel]"]["cancel"], Value(true));
}

TEST_F(View, KeepsAnyTextInsideTheWidthAndOutOfControl) {
  const Strings pieces{"\x1b[2J",
                       "\xc2\x9b",
                       "\a",
                       "\r",
                       "\n",
                       "\t",
                       "\xff",
                       " ",
                       "word",
                       "日本語",
                       "🎁",
                       "e\u0301",
                       std::string(1, '\0'),
                       std::string(50, 'x')};
  EXPECT_TRUE(rc::check([&] {
    const int width = *rc::gen::inRange(40, 160);
    const Strings chosen =
        *rc::gen::resize(12, rc::gen::container<Strings>(rc::gen::elementOf(pieces)));
    for (const Line& line : view_pour(with_every_part(join(chosen, "")), width).lines) {
      RC_ASSERT(line.width() <= width);
      RC_ASSERT(valid_utf8(line.text()) && line.text() == printable(line.text()));
    }
  }));
}

TEST_F(View, ShowsALinkToAnotherSiteWhole) {
  const std::string link = "https://pay.example/" + std::string(50, 'x');
  const Reply reply{.pour = {.parts = {{.body = Card{{.title = "Pay", .href = link}}}}}};
  EXPECT_THAT(text_of(view_pour(reply, 40).lines),
              HasSubstr(link.substr(0, 40) + "\n" + link.substr(40)));
}

TEST_F(View, GivesEachPartALineOnTheStrip) {
  const Pour pour{.parts = {{.id = "cart", .verify = {.area = "buy", .read = {"line"}, .rows = 2}},
                            {.id = "post", .verify = {.reason = "no answer"}}},
                  .understood = Understood{"cart", {}, 0.9}};
  const Lines strip = view_strip(pour, 80);
  ASSERT_EQ(strip.size(), 3);
  EXPECT_THAT(strip[0].text(), HasSubstr("cart · 90% sure"));
  EXPECT_THAT(strip[1].text(), HasSubstr("cart in buy · read line · 2 rows"));
  EXPECT_THAT(strip[2].text(), HasSubstr("no answer"));
}

TEST_F(View, EditsALineByCharactersAndWords) {
  LineEditor editor;
  editor.set("two crème mugs ");
  editor.press({Key::Name::control, L'w'});
  for (const auto name :
       {Key::Name::left, Key::Name::left, Key::Name::left, Key::Name::backspace}) {
    editor.press({name});
  }
  editor.press({Key::Name::character, L'日'});
  EXPECT_EQ(editor.text(), "two cr日me ");
  Frame frame;
  editor.draw(Line("> "), 40, frame);
  EXPECT_EQ(frame.caret, 10);
}

}  // namespace

}  // namespace decant::tui
