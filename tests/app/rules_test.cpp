// Random inputs from several visitors, beside a model of who may see and change what.
#include <gmock/gmock.h>

#include <random>
#include <set>

#include "language/messages.hpp"
#include "pour/encoding.hpp"
#include "tests/support/running.hpp"

namespace decant {
namespace {

constexpr std::string_view kNotebook = R"(
  "entities": {"note": {"owned": true, "title": "text", "search": ["text"], "fields": {"text": "string"}}},
  "personas": {"member": {"when": "identity.email != null"}},
  "shapes": {
    "notes": {"asks": "Notes", "data": {"write": ["note"]}, "compose": ["listNotes", "countAll"], "shapes": {
      "listNotes": {"asks": "List my notes", "address": "all", "plan": [{"call": "note.list"}], "next": ["club"]},
      "findNotes": {"asks": "Search my notes", "input": {"text": "string"}, "plan": [{"call": "note.search", "with": {"text": "$text"}}]},
      "showNote": {"asks": "Open a note", "input": {"note": "note"}, "plan": [{"call": "note.get", "with": {"id": "$note"}}]},
      "countAll": {"asks": "Count every note", "allow": ["member"], "plan": [{"call": "note.count", "across": true}]},
      "addNote": {"asks": "Write a note", "effect": "write", "input": {"text": "string"},
                  "plan": [{"call": "note.insert", "with": {"text": "$text"}}]},
      "dropNote": {"asks": "Delete a note", "effect": "write", "allow": ["member"], "input": {"note": "note"},
                   "plan": [{"call": "note.delete", "with": {"id": "$note"}}]}}},
    "club": {"asks": "The members' club", "allow": ["member"], "shapes": {"perks": {"asks": "Show my perks", "say": "PERKS"}}},
    "signIn": {"asks": "Sign in", "plan": [{"call": "identity.signIn"}]}})";

class Crowd {
 public:
  Crowd(Running& app, unsigned seed) : app_(app), random_(seed) {
    people_ = {{app.signed_in("ann@example.com"), true},
               {app.signed_in("bob@example.com"), true},
               {Guest(*app)},
               {Guest(*app)}};
  }

  void step() {
    const size_t who = random_() % people_.size();
    Person& person = people_[who];
    Record body = input(who);
    SCOPED_TRACE(std::to_string(who) + " " + to_json(body));
    const Value turns_before = app_.query("SELECT count(*) FROM turns");
    const bool looks = body.contains("open");
    const Result<Reply> reply =
        looks ? person.guest.open(body["open"].text()) : person.guest.utter(body);
    if (looks && body["open"] != Value("/")) {
      EXPECT_EQ(app_.query("SELECT count(*) FROM turns"), turns_before);
    }
    if (reply) {
      follow(who, body, *reply);
      check_reply(who, *reply);
    }
    std::multiset<std::string> stored;
    for (const std::string& text : app_.query("SELECT text FROM e_note").strings()) {
      stored.insert(text);
    }
    ASSERT_EQ(stored, notes_);
  }

  int writes = 0;

 private:
  struct Person {
    Guest guest;
    bool member = false;
  };
  struct Proposal {
    size_t who = 0;
    bool adds = false;
    std::string text;
  };

  std::string any(const Strings& choices) {
    return choices.empty() ? "none" : choices[random_() % choices.size()];
  }

  Record input(size_t who) {
    const auto pick = [](const std::string& shape, const Record& args) {
      return Record{{"shape", shape}, {"args", args}};
    };
    const Strings recent(tokens_.end() - std::min<ptrdiff_t>(3, std::ssize(tokens_)),
                         tokens_.end());
    switch (random_() % 12) {
      case 0:
      case 1:
        return pick("addNote", {{"text", "secret of " + std::to_string(who) + " number " +
                                             std::to_string(random_() % 1000)}});
      case 2:
        return pick(
            any({"dropNote", "showNote"}),
            {{"note", any(app_.query("SELECT id FROM e_note ORDER BY _created").strings())}});
      case 3:
        return pick(
            any({"notes", "club", "perks", "countAll", "listNotes", "dropNote", "findNotes"}),
            {{"text", "secret"}});
      case 4:
      case 5:
      case 6:
        return {{"confirm", any(random_() % 4 == 0 ? tokens_ : recent)}};
      case 7:
        return {{"rewind", any(turns_)}};
      case 8:
        return {{"open", any({"/", "/notes", "/notes/all", "/club"})}};
      case 9:
        return {{"cancel", true}};
      default:
        return {{"text", any({"yes", "no", "show my perks", "delete the first note",
                              "open the secret note", "zzrt"})},
                {"after", random_() % 2 == 0 ? Value(any(turns_)) : Value()}};
    }
  }

  /// Rule 4: the notes change only when a visitor confirms their own proposal, and only once.
  void follow(size_t who, const Record& body, const Reply& reply) {
    const bool fresh = !reply.turn.empty() && !has(turns_, reply.turn);
    if (fresh) {
      turns_.push_back(reply.turn);
    }
    if (const std::string token = token_of(reply); !token.empty()) {
      shown_[reply.turn] = token;
      if (!has(tokens_, token)) {
        tokens_.push_back(token);
        const Value text =
            app_.query("SELECT text FROM e_note WHERE id = '" + reply.args["note"].text() + "'")
                .at("0");
        open_[token] = {who, reply.shape == "addNote",
                        reply.shape == "addNote" ? reply.args["text"].text() : text.text()};
      }
    }
    // A spent confirmation shows its old receipt again, and says so.
    const auto says = [&](const char* key) {
      return text_of(reply).find(message(Locale(), key)) != std::string::npos;
    };
    const bool repeats =
        says("confirm.spent") || says("confirm.spent_edited") || says("confirm.spent_cancelled");
    if (!fresh || repeats || !std::holds_alternative<Receipt>(reply.pour.parts.at(0).body)) {
      return;
    }
    const std::string on_screen =
        app_.query("SELECT parent FROM turns WHERE id = '" + reply.turn + "'").at("0").text();
    const auto proposal =
        open_.find(body["text"] == Value("yes") ? shown_[on_screen] : body["confirm"].text());
    ASSERT_NE(proposal, open_.end());
    ASSERT_EQ(proposal->second.who, who);
    if (proposal->second.adds) {
      notes_.insert(proposal->second.text);
    } else {
      notes_.extract(proposal->second.text);
    }
    open_.erase(proposal);
    ++writes;
  }

  /// Rule 3 and rule 8, and that nobody is shown another's rows.
  void check_reply(size_t who, const Reply& reply) const {
    const std::string whole = to_json(encode(reply));
    for (size_t other = 0; other < people_.size(); ++other) {
      EXPECT_TRUE(other == who ||
                  whole.find("secret of " + std::to_string(other)) == std::string::npos)
          << whole;
    }
    if (!people_[who].member) {
      EXPECT_THAT(whole,
                  testing::Not(testing::ContainsRegex("PERKS|\"(perks|dropNote|countAll|club)\"")));
    }
    Strings links{reply.address, reply.place};
    std::ranges::transform(chips_in(reply.pour), std::back_inserter(links), &Chip::href);
    EXPECT_THAT(links, testing::Each(testing::AnyOf("", "/", "/notes", "/notes/all", "/club")));
  }

  Running& app_;
  std::mt19937 random_;
  std::vector<Person> people_;
  Strings turns_;
  Strings tokens_;
  std::map<std::string, std::string> shown_;
  std::map<std::string, Proposal> open_;
  std::multiset<std::string> notes_;
};

TEST(Rules, HoldForRandomInputsFromSeveralVisitors) {
  const Scratch folder;
  write_spec(folder, std::string(kNotebook));
  for (const unsigned seed : {1, 2, 3}) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Running app(folder.path());
    Crowd crowd(app, seed);
    for (int i = 0; i < 400 && !testing::Test::HasFailure(); ++i) {
      crowd.step();
    }
    EXPECT_GE(crowd.writes, 5);
  }
}

}  // namespace
}  // namespace decant
