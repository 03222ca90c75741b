// Questions of fact: what is quoted, to whom, and what is said when nothing answers.
#include <gmock/gmock.h>

#include "tests/support/running.hpp"
#include "turn/engine.hpp"

namespace decant {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* kSpec = R"(
  "handover": true, "settings": {"budget": "20s"},
  "personas": {"keeper": {"when": "identity.staff"}},
  "entities": {
    "ladder": {"search": ["name", "about"], "show": {"text": "about", "facts": ["rungs"]},
               "fields": {"name": "string", "about": {"type": "text", "markdown": true}, "rungs": "int", "supplier": "text"}},
    "hire": {"owned": true, "fields": {"ladder": "ladder", "name": "string"}}},
  "shapes": {
    "yard": {"asks": "Ladders for hire", "data": {"read": ["ladder"], "write": ["hire"]}, "shapes": {
      "showLadder": {"asks": "Tell me about one ladder", "vessel": "detail", "input": {"ladder": "ladder"},
                     "plan": [{"call": "ladder.get", "with": {"id": "$ladder"}}]},
      "askLadder": {"asks": "Ask", "classify": false, "vessel": "note", "input": {"id": "id", "text": "text"},
                    "plan": [{"call": "ladder.answer", "with": {"id": "$id", "text": "$text"}}],
                    "say": "**$answer.field:** $answer.text", "empty": "No answer"},
      "hireLadder": {"asks": "Hire a ladder", "effect": "write", "input": {"ladder": "ladder", "name": "string"},
                     "plan": [{"call": "hire.insert", "with": {"ladder": "$ladder", "name": "$name"}}]},
      "cancelHire": {"asks": "Cancel my hire", "effect": "write", "input": {"hire": "hire"},
                     "plan": [{"call": "hire.delete", "with": {"id": "$hire"}}]}}},
    "office": {"asks": "The office", "allow": ["keeper"], "shapes": {"rota": {"asks": "The rota", "say": "Ann, then Bo."}}}})";

class Questions : public testing::Test {
 protected:
  static Path written(const Scratch& folder) {
    write_spec(folder, kSpec);
    folder.write("seed/ladder.json", R"([{"id": "heron", "name": "Heron Stepladder", "rungs": 7,
      "about": "It folds flat for a car boot. The frame carries up to 150 kg. Read [the manual](/static/heron.pdf).",
      "supplier": "Our supplier is Moss and Sons."}])");
    folder.write("pages/yard/terms.md",
                 "# Hire terms\n\n## Cancelling\n\nCancelling is free until the evening before.\n\n"
                 "## Paying\n\nWe take cards only. See [our prices](prices.md).\n");
    folder.write("pages/yard/falls.md",
                 "---\npin: [fell off, somebody is hurt, there is a fire]\n---\n# After a "
                 "fall\n\nRing 999 first.\n");
    folder.write("pages/yard/repairs.md",
                 "We mend:\n\n- hinges\n\nWe do not mend:\n\n- wooden ladders\n");
    folder.write("pages/office/alarm.md", "# The alarm\n\nThe alarm code is 4471.\n");
    return folder.path();
  }

  static Reply say(Guest& guest, const std::string& text) {
    return must(guest.utter(Record{{"text", text}}));
  }

  Scratch folder_;
  Running yard_{written(folder_)};
  Guest guest_{*yard_};
};

TEST_F(Questions, AreAnsweredByQuotingAndCompeteWithShapes) {
  Reply reply = say(guest_, "how much weight does the Heron take?");
  EXPECT_EQ(std::get<Note>(reply.pour.parts[0].body).text, "The frame carries up to 150 kg.");
  EXPECT_THAT(text_of(reply),
              AllOf(HasSubstr("From: Heron Stepladder"), HasSubstr("[Hire a ladder]")));
  EXPECT_THAT(text_of(say(guest_, "will it fit in my car?")), HasSubstr("It folds flat"));
  EXPECT_THAT(text_of(say(guest_, "who is its supplier?")), Not(HasSubstr("Moss")));

  EXPECT_EQ(say(guest_, "hire it").kind, Reply::Kind::form);
  reply = say(guest_, "can I pay in cash?");
  EXPECT_THAT(
      std::get<Note>(reply.pour.parts[0].body).html,
      HasSubstr(R"(<mark>We take cards only.</mark> See <a href="/yard/prices">our prices</a>.)"));
  EXPECT_EQ(reply.pour.parts[0].actions.at(0).href, "/yard/terms");
  EXPECT_THAT(text_of(say(guest_, "can I cancel for free?")),
              HasSubstr("until the evening before"));

  EXPECT_THAT(text_of(must(guest_.open("/"))), HasSubstr("From: Hire terms › Cancelling"));

  reply = say(guest_, "Ann Lee");
  must(guest_.utter(Record{{"confirm", token_of(reply)}}));
  EXPECT_EQ(say(guest_, "can I cancel for free?").kind, Reply::Kind::answer);
  EXPECT_EQ(say(guest_, "cancel it").shape, "cancelHire");

  EXPECT_EQ(say(guest_, "cancel my hire, my husband fell off it").shape, "yard-falls");
  EXPECT_EQ(say(guest_, "someone got injured").shape, "yard-falls");
  EXPECT_EQ(say(guest_, "the shed is on fire").shape, "yard-falls");
  EXPECT_NE(say(guest_, "do you hire out fire escape ladders?").shape, "yard-falls");
  EXPECT_THAT(text_of(say(guest_, "do you mend wooden ladders?")), HasSubstr("We do not mend:"));

  const auto answer = [&](const std::string& text) {
    return std::get<Note>(
        must(guest_.utter(
                 Record{{"shape", "askLadder"}, {"args", Record{{"id", "heron"}, {"text", text}}}}))
            .pour.parts[0]
            .body);
  };
  EXPECT_EQ(answer("does it fold?").html,
            "<p><strong>about:</strong> It folds flat for a car boot.</p>\n");
  EXPECT_EQ(answer("who is the supplier?").text, "No answer");
}

TEST_F(Questions, ReachAPersonWhoseReplyCanBecomeAPage) {
  const std::string secret = "what is the alarm code?";
  EXPECT_THAT(text_of(say(guest_, secret)), Not(HasSubstr("4471")));
  EXPECT_EQ(must(guest_.open("/office/alarm")).kind, Reply::Kind::gate);
  EXPECT_THAT(must(block_on(yard_->engine().sitemap(yard_->edition(), 0, 99))).paths,
              AllOf(testing::Contains("/yard/terms"), Not(testing::Contains("/office/alarm"))));
  Guest boss = yard_.signed_in("boss@example.com");
  EXPECT_THAT(text_of(say(boss, secret)), HasSubstr("4471"));

  Guest ann = yard_.signed_in("ann@example.com");
  EXPECT_THAT(text_of(say(ann, "zork blat")), Not(HasSubstr("[Ask a person]")));
  EXPECT_THAT(text_of(say(ann, "florp glim")), HasSubstr("[Ask a person]"));
  const Reply unknown = say(ann, "Do you deliver to the islands?");
  EXPECT_THAT(text_of(unknown), HasSubstr("I don’t know"));
  EXPECT_THAT(yard_.query("SELECT said FROM unmet").strings(),
              testing::Contains("Do you deliver to the islands?"));
  const Chip person = unknown.pour.parts[0].actions.at(0);
  write(ann, to_json(Record{{"shape", person.shape}, {"args", person.args}}));
  write(guest_, R"({"shape": "askPerson", "args": {"message": "Hello?"}})");
  yard_.wait(std::chrono::seconds(5));
  EXPECT_EQ(yard_.mailbox().back().to, "boss@example.com");
  say(ann, "my own affair");
  EXPECT_EQ(must(ann.open("/inbox")).kind, Reply::Kind::gate);

  const std::vector<Item> waiting = items_in(must(boss.open("/inbox")).pour.parts[0]);
  ASSERT_EQ(waiting.size(), 2);
  const size_t mails = yard_.mailbox().size();
  Reply sent;
  for (const Item& item : waiting) {
    Record args{{"handover", item.id}};
    const std::string talk =
        text_of(must(boss.utter(Record{{"shape", "showHandover"}, {"args", args}})));
    EXPECT_EQ(talk.find("florp glim") != std::string::npos, item.title != "Hello?");
    EXPECT_THAT(talk, Not(HasSubstr("my own affair")));
    args.set("words", "Yes, the ferry takes them over every Friday.");
    const Reply receipt =
        write(boss, to_json(Record{{"shape", "replyToHandover"}, {"args", args}}));
    sent = item.title == "Hello?" ? sent : receipt;
  }
  yard_.wait();
  ASSERT_EQ(yard_.mailbox().size(), mails + 1) << "only a proved address is mailed";
  EXPECT_EQ(yard_.mailbox().back().to, "ann@example.com");
  EXPECT_THAT(text_of(must(guest_.open("/handover"))),
              AllOf(HasSubstr("Answered"), Not(HasSubstr("islands"))));

  Chip publish = sent.pour.parts[0].actions.at(0);
  EXPECT_FALSE(publish.args.contains("question")) << "a visitor's own words may name them";
  publish.args.set("question", "Do you deliver to the islands?");
  const Record unanswered{{"shape", "unansweredQuestions"}};
  EXPECT_THAT(text_of(must(boss.utter(unanswered))), HasSubstr("islands"));
  write(boss, to_json(Record{{"shape", publish.shape}, {"args", publish.args}}));
  EXPECT_THAT(text_of(say(guest_, "can you deliver to an island?")), HasSubstr("every Friday"));
  EXPECT_THAT(text_of(must(boss.utter(unanswered))), Not(HasSubstr("islands")));
}

}  // namespace
}  // namespace decant
