// Design rule 10, under random use of two tabs, Back, reloads and lost replies: what the screen
// and the mail say has happened is what the database holds.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <random>
#include <set>

#include "tests/support/running.hpp"

namespace decant {
namespace {

using testing::HasSubstr;

constexpr std::string_view kPostOffice = R"(
  "entities": {"parcel": {"owned": true, "title": "label", "fields": {"label": "string", "street": "string"}}},
  "shapes": {"post": {"asks": "Post", "data": {"write": ["parcel"]}, "shapes": {
    "hours": {"asks": "Opening hours", "say": "Nine to five.", "address": "hours"},
    "send": {"asks": "Send a parcel", "effect": "write", "input": {"label": "string", "street": "string"},
             "plan": [{"id": "made", "call": "parcel.insert", "with": {"label": "$label", "street": "$street"}},
                      {"call": "mail.send", "after": ["made"], "with": {"to": "staff", "subject": "$label to $street", "text": "-"}}],
             "say": "Sent $label to $street."}}}})";

/// One browser. A parcel's label stands for one errand, however often its form is edited.
class Tabs {
 public:
  Tabs(Running& app, unsigned seed) : app_(app), guest_(*app), random_(seed) {
    screens_[0] = screens_[1] = send(guest_, R"({"shape": "hours"})");
  }

  void step() {
    Reply& screen = screens_.at(random_() % 2);
    Record body = input(screen);
    body.set("after", screen.turn.empty() ? screen.place : screen.turn);
    SCOPED_TRACE(to_json(body));
    const Strings before = parcels();
    const Reply reply =
        must(body.contains("open") ? guest_.open(body["open"].text()) : guest_.utter(body));
    check(screen, body, reply, before);
    if (!reply.turn.empty()) {
      history_.push_back(reply.turn);
    }
    const bool lost = random_() % 6 == 0;
    screen = lost ? screen : reply;
  }

  Strings parcels() {
    return app_.query("SELECT label || ' to ' || street FROM e_parcel ORDER BY _created").strings();
  }

  int late_presses = 0;

 private:
  Record input(const Reply& screen) {
    const std::string token = token_of(screen);
    const Record edit{{"street", fmt::format("Street {}", random_() % 100)}};
    switch (random_() % (token.empty() ? 5 : 11)) {
      case 0:
        return {{"open", "/post/hours"}};
      case 1:
        return {{"open", "/"}};
      case 2:
        return history_.empty()
                   ? Record{{"cancel", true}}
                   : Record{
                         {"rewind", history_[history_.size() - 1 -
                                             (random_() % std::min<size_t>(5, history_.size()))]}};
      case 3:
      case 4:
        return screen.shape == "send" && !token.empty() ? Record{{"shape", "hours"}}
               : has_draft(screen)                      ? Record{{"shape", "send"}}
                                                        : new_errand();
      case 5:
        return {{"cancel", true}};
      case 6:
        return {{"confirm", token}, {"shape", "send"}, {"args", edit}};
      case 7:
        return {{"text", "yes"}, {"unsent", Record{{"shape", "send"}, {"args", edit}}}};
      case 8:
        return {{"text", "yes"}};
      default:
        return {{"confirm", token}};
    }
  }

  static bool has_draft(const Reply& screen) {
    return screen.turn.empty() || std::ranges::any_of(screen.pour.chips, [](const Chip& chip) {
             return chip.label.starts_with("Resume");
           });
  }

  Record new_errand() {
    return {{"shape", "send"},
            {"args", Record{{"label", fmt::format("P{}.", ++errands_)}, {"street", "Old Lane"}}}};
  }

  static bool was_sent(const Strings& parcels, const Value& label) {
    return std::ranges::any_of(parcels, [&](const std::string& one) {
      return label.truthy() && one.starts_with(label.text());
    });
  }

  void check(const Reply& screen, const Record& body, const Reply& reply, const Strings& before) {
    const Strings now = parcels();
    const std::string shown = text_of(reply);
    const auto* receipt = std::get_if<Receipt>(&reply.pour.parts.at(0).body);
    if (receipt) {
      EXPECT_TRUE(has(now, receipt->text.substr(5, receipt->text.size() - 6))) << shown;
    }
    if (!token_of(reply).empty()) {
      EXPECT_FALSE(was_sent(now, reply.args["label"])) << "a spent confirmation is live: " << shown;
    }
    const bool answers = !token_of(screen).empty() && !body.contains("open") &&
                         !body.contains("rewind") && body["shape"] != Value("hours");
    if (answers && was_sent(before, screen.args["label"])) {
      ++late_presses;
      EXPECT_TRUE(receipt) << shown;
    }
    if (now != before) {
      const Value& typed =
          (body.contains("unsent") ? body["unsent"]["args"] : body["args"])["street"];
      ASSERT_TRUE(answers && receipt);
      EXPECT_FALSE(was_sent(before, screen.args["label"]));
      EXPECT_EQ(now.back(), screen.args["label"].text() + " to " +
                                (typed.truthy() ? typed : screen.args["street"]).text());
    }
  }

  Running& app_;
  Guest guest_;
  std::mt19937 random_;
  std::array<Reply, 2> screens_;
  Strings history_;
  int errands_ = 0;
};

TEST(Truth, TheScreenAndTheMailSayWhatTheDatabaseHolds) {
  const Scratch folder;
  write_spec(folder, std::string(kPostOffice));
  int late_presses = 0;
  for (const unsigned seed : {1, 2, 3}) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Running app(folder.path());
    Tabs tabs(app, seed);
    for (int i = 0; i < 250 && !testing::Test::HasFailure(); ++i) {
      tabs.step();
    }
    app.wait();
    Strings mailed;
    std::ranges::transform(app.mailbox(), back_inserter(mailed), &Mail::subject);
    EXPECT_THAT(mailed, testing::UnorderedElementsAreArray(tabs.parcels()));
    EXPECT_GE(mailed.size(), 5);
    late_presses += tabs.late_presses;
  }
  EXPECT_GE(late_presses, 3);
}

TEST(Truth, AnswersThatWereTypedButNotSentOutliveASideQuestion) {
  const Scratch folder;
  write_spec(folder, std::string(kPostOffice));
  Running app(folder.path());
  Guest guest(*app);
  send(guest, R"({"shape": "send"})");
  const Reply aside = send(guest, R"({"shape": "hours",
      "unsent": {"shape": "send", "args": {"label": "Books", "street": "Mill Road"}}})");
  EXPECT_THAT(text_of(aside), HasSubstr("Your answers are kept"));
  EXPECT_THAT(text_of(send(guest, R"({"text": "yes"})")), HasSubstr("street Mill Road"));
}

TEST(Truth, ARefusedAnswerIsNotCopiedWholeIntoTheTrail) {
  Running shop;
  Guest guest(*shop);
  write(guest, R"({"shape": "addToCart", "args": {"product": "cedar-candle"}})");
  for (const char* shape : {"checkout", "markShipped"}) {
    const Value huge = std::string(250'000, 'x');
    must(guest.utter(
        Record{{"shape", shape}, {"args", Record{{"street", huge}, {"tracking", huge}}}}));
  }
  EXPECT_LT(shop.query("SELECT max(length(context) + length(reply)) FROM turns").at("0").integer(),
            20'000);
}

}  // namespace
}  // namespace decant
