// Verbs that run by themselves, in an application that has nothing else.
#include <gmock/gmock.h>

#include "tests/support/mock_http.hpp"
#include "tests/support/running.hpp"
#include "turn/engine.hpp"

namespace decant {
namespace {

using std::chrono::days;
using testing::HasSubstr;

class Reminders : public testing::Test {
 protected:
  static const Path& with_spec(const Scratch& folder, const std::string& url) {
    folder.write("mail/due.txt", "About $what\r\n\r\n$business reminds you: $what\r\n");
    folder.write("calls/spin.lua", "return function()\n  while true do end\nend");
    write_spec(folder, R"(
      "settings": {"deadline": "1500ms"},
      "entities": {"reminder": {"owned": true, "title": "what", "fields": {"what": "string", "on": "date"}},
                   "log": {"fields": {"what": "string"}}},
      "calls": {"price": {"kind": "http", "url": ")" +
                           url + R"(/price/$what", "out": {"price": "money"}},
                "spin": {"kind": "lua", "file": "calls/spin.lua"}},
      "shapes": {"desk": {"asks": "Desk", "data": {"write": ["reminder", "log"]}, "compose": ["stuck", "mine"], "shapes": {
        "mine": {"asks": "List my reminders", "plan": [{"call": "reminder.list"}]},
        "stuck": {"asks": "Never end", "plan": [{"call": "spin"}]},
        "remindMe": {"asks": "Remind me on a day", "effect": "write", "input": {"on": "date", "what": "string=tea"},
          "plan": [{"call": "reminder.insert", "with": {"what": "$what", "on": "$on"}}]},
        "move": {"asks": "Postpone it", "effect": "write", "input": {"row": "reminder", "on": "date"},
          "plan": [{"call": "reminder.update", "with": {"id": "$row", "on": "$on"}}]},
        "drop": {"asks": "Delete it", "effect": "write", "input": {"row": "reminder"},
          "plan": [{"call": "reminder.delete", "with": {"id": "$row"}}]},
        "buy": {"asks": "Buy at the going price", "effect": "write", "input": {"what": "string"},
          "plan": [{"id": "quote", "call": "price", "with": {"what": "$what"}},
                   {"call": "log.insert", "with": {"what": "for $quote.price"}}]},
        "logged": {"asks": "Log it", "effect": "write", "input": {"what": "string"},
          "on": {"event": "remindMe", "with": {"what": "$answer.what"}},
          "plan": [{"call": "log.insert", "with": {"what": "$what"}}]},
        "remind": {"asks": "A reminder", "effect": "write", "input": {"row": "reminder"},
          "at": {"entity": "reminder", "field": "on", "time": "00:00"},
          "plan": [{"id": "due", "call": "reminder.get", "with": {"id": "$row"}},
                   {"call": "trail.notify", "with": {"text": "Time for $due.what"}},
                   {"call": "mail.send", "with": {"to": "ann@example.com", "template": "due", "what": "$due.what"}}]}}}})");
    return folder.path();
  }

  std::string in_days(const char* shape, int count) {
    const std::string date = date_text(Locale().date_at(app->services().clock()) + days(count));
    return to_json(Record{{"shape", shape}, {"args", Record{{"on", date}}}});
  }

  std::vector<Reply> waiting(const std::string& cookie) {
    return must(block_on(app->engine().look(app->edition(), cookie, "/"))).notifications;
  }

  std::atomic<int> price = 5;
  MockHttp market{[this](const MockHttp::Request&) {
    return http_reply(200, to_json(Record{{"price", price.load()}}));
  }};
  Scratch folder;
  Running app{with_spec(folder, market.url())};
  Guest ann{*app};
};

TEST_F(Reminders, ANotificationWaitsAndLeavesTheHeadAndAConfirmationAlone) {
  write(ann, R"({"text": "remind me on Friday"})");
  const std::string cookie = ann.cookie();
  app.restart();
  ann = Guest(*app);
  app.wait(days(8));
  ASSERT_EQ(waiting(cookie).size(), 1);
  EXPECT_EQ(waiting(cookie)[0].kind, Reply::Kind::notification);
  EXPECT_THAT(text_of(waiting(cookie)[0]), HasSubstr("Time for tea"));
  EXPECT_EQ(app.mailbox().at(0).subject, "About tea");
  EXPECT_EQ(app.mailbox().at(0).text, "Test reminds you: tea\n");

  write(ann, in_days("remindMe", 0));
  const Reply proposal = send(ann, in_days("remindMe", 3));
  app.wait();
  EXPECT_EQ(waiting(ann.cookie()).size(), 1);
  EXPECT_EQ(must(ann.open("/")).turn, proposal.turn);
  EXPECT_THAT(text_of(send(ann, R"({"text": "yes"})")), HasSubstr("Done"));
  EXPECT_EQ(waiting(ann.cookie()).size(), 0);
}

TEST_F(Reminders, AJobMovesAndEndsWithItsRowAndRunsOnce) {
  write(ann, in_days("remindMe", 2));
  write(ann, in_days("move", 5));
  app.wait(days(3));
  EXPECT_EQ(app.mailbox().size(), 0);
  app.wait(days(3));
  app.restart();
  app.wait(days(3));
  EXPECT_EQ(app.mailbox().size(), 1);

  Guest bob(*app);
  write(bob, in_days("remindMe", 2));
  write(bob, R"({"shape": "drop"})");
  app.wait(days(3));
  EXPECT_EQ(app.mailbox().size(), 1);
}

TEST_F(Reminders, AVerbReactsOnceToACommitAndNobodyCanAskForIt) {
  send(ann, in_days("remindMe", 9));
  EXPECT_EQ(send(ann, R"({"shape": "logged", "args": {"what": "x"}})").kind, Reply::Kind::gate);
  write(ann, in_days("remindMe", 9));
  app.wait();
  app.wait(days(1));
  EXPECT_EQ(to_json(app.query("SELECT what FROM e_log")), R"(["tea"])");
}

TEST_F(Reminders, AnOutsideFigureIsReadAgainBeforeTheWrite) {
  const std::string token = token_of(send(ann, R"({"shape": "buy", "args": {"what": "a/b?c"}})"));
  EXPECT_EQ(market.requests().at(0).target, "/price/a%2Fb%3Fc");
  price = 6;
  const Reply again = must(ann.utter(Record{{"confirm", token}}));
  EXPECT_THAT(text_of(again), HasSubstr("$6.00"));
  must(ann.utter(Record{{"confirm", token_of(again)}}));
  EXPECT_EQ(to_json(app.query("SELECT what FROM e_log")), R"(["for $6.00"])");
}

TEST_F(Reminders, ARuleThatLoopsFailsItsPartAlone) {
  const Reply reply = send(ann, R"({"area": "desk"})");
  EXPECT_THAT(reply.pour.parts.at(0).verify.reason, HasSubstr("calls/spin.lua:2"));
  EXPECT_EQ(type_of(reply.pour.parts.at(0)), "failed");
  EXPECT_EQ(type_of(reply.pour.parts.at(1)), "list");
}

}  // namespace
}  // namespace decant
