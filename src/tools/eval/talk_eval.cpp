#include "tools/eval/talk_eval.hpp"

#include <fmt/core.h>

#include "app/guest.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "db/database.hpp"
#include "identity/codes.hpp"
#include "language/assent.hpp"
#include "plan/drafts.hpp"
#include "pour/plain.hpp"
#include "rows/open.hpp"
#include "rows/rows.hpp"
#include "tools/eval/talk_judge.hpp"

namespace decant {

namespace {

/// Characters of the screen that a miss is reported with.
constexpr size_t kMostQuoted = 120;

struct Exchange {
  Value turn;
  Reply reply;
  std::vector<Reply> later;  ///< To the confirmations pressed after it.
};

/// A proposal may name a row that has never been on screen, such as the visitor's only booking.
Result<> see_named_rows(const Reply& reply, Application& application, TalkJudge& judge) {
  const std::shared_ptr<const Spec> spec = application.edition().spec;
  const Shape* shape = spec->shape(reply.shape);
  return application.services().store.read([&](Connection& connection) -> Result<> {
    for (const Field& field : shape ? shape->input : std::vector<Field>()) {
      if (const Entity* entity = spec->entity(field.type.entity)) {
        Rows rows(connection, *spec, *entity, {.reach = {.across = true, .hidden = true}});
        if (const auto row = TRY(rows.get(reply.args[field.name].text()))) {
          judge.see(*row);
        }
      }
    }
    return {};
  });
}

constexpr std::string_view kStaff = "staff@example.com";

/// `last_mail` holds the code once it has been asked for.
Result<> sign_in_as_staff(Guest& guest, const Spec& spec, std::string& last_mail) {
  const Shape* sign_in = sign_in_shape(spec);
  if (!sign_in) {
    return Error{"invalid_case", "a turn is `as` staff, but no shape signs anyone in"};
  }
  TRY(guest.utter(Record{{"shape", sign_in->name}, {"args", Record{{"email", kStaff}}}}));
  TRY(guest.utter(Record{{"text", mask_digits(last_mail, kCodeLength)}}));
  return {};
}

Result<std::vector<Exchange>> play(const Talk& talk, Application& application, TalkJudge& judge,
                                   std::string& last_mail) {
  std::map<std::string, Guest> guests{{"", Guest(application)}};
  Guest* guest = &guests.at("");
  std::vector<Exchange> exchanges;
  std::string after;
  std::string token;
  for (const Value& turn : talk.turns) {
    if (const Value* name = turn.record().find("as")) {
      const auto [known, is_new] = guests.try_emplace(name->text(), application);
      guest = &known->second;
      after = token = "";
      TRY(is_new && name->text() == "staff"
              ? sign_in_as_staff(*guest, *application.edition().spec, last_mail)
              : Result<>());
      continue;
    }
    const bool confirms = turn["confirm"].truthy();
    if (confirms && token.empty()) {
      continue;
    }
    Record body = confirms               ? Record{{"confirm", token}}
                  : turn["say"].truthy() ? Record{{"text", turn["say"]}}
                                         : turn.record();
    body.set("after", after);
    const Reply reply = TRY(guest->utter(body));
    TRY(see_named_rows(reply, application, judge));
    after = reply.turn;
    if (const ConfirmWrite* confirmation = confirmation_in(reply)) {
      token = confirmation->token;
    } else if (!turn["want"]["keep"].truthy()) {
      token.clear();
    }
    if (turn["say"].truthy()) {
      exchanges.push_back({turn, reply});
    } else if (confirms && !exchanges.empty()) {
      exchanges.back().later.push_back(reply);
    }
  }
  return exchanges;
}

AppOptions trial_options(const Talk& talk, const std::string& beside, std::string& last_mail) {
  const Millis ahead = talk.starts ? *talk.starts - system_time() : Millis(0);
  return {.trial_store = [beside](const Spec& spec) -> Result<std::unique_ptr<Store>> {
            return store_over(TRY(scratch_database(beside)), spec);
          },
          .staff = {std::string(kStaff)},
          .jobs_by_hand = true,
          .clock = [ahead] { return system_time() + ahead; },
          .send_mail =
              [&last_mail](const Mail& mail) {
                last_mail = mail.text;
                return Result<>();
              }};
}

/// Whether the turn was right.
bool tally(TalkEvaluation& evaluation, const Talk& talk, const Exchange& exchange,
           const Judgement& judgement) {
  const Value& turn = exchange.turn;
  const bool right = judgement.unmet.empty();
  evaluation.turns.add(right);
  evaluation.wrong_writes.add(judgement.wrong_write);
  if (turn["kind"].truthy()) {
    evaluation.turns_by_kind[turn["kind"].text()].add(right);
  }
  if (const Strings shapes = wanted_shapes(turn["want"]); shapes.size() == 1) {
    evaluation.recognition[shapes.front()].add(judgement.shape == shapes.front());
  }
  if (!right) {
    const std::string shown = join(plain_lines({.parts = exchange.reply.pour.parts}), " ");
    evaluation.misses.push_back(
        {talk.line, turn["say"].text(), to_json(turn["want"]),
         fmt::format("{} {} {} “{}”: fails {}", kind_name(exchange.reply.kind), judgement.shape,
                     to_json(exchange.reply.args), shorten(shown, kMostQuoted),
                     join(judgement.unmet, ", "))});
  }
  return right;
}

}  // namespace

Result<TalkEvaluation> evaluate_talks(std::span<const Talk> talks,
                                      const std::shared_ptr<const Spec>& spec, const Models& models,
                                      const std::string& database) {
  TalkEvaluation evaluation;
  for (const Talk& talk : talks) {
    std::string last_mail;
    const auto application =
        TRY(Application::open(spec, models, trial_options(talk, database, last_mail)));
    TalkJudge judge;
    bool whole = true;
    for (const Exchange& exchange : TRY(play(talk, *application, judge, last_mail))) {
      const Judgement judgement = judge.judge(exchange.turn, exchange.reply, exchange.later);
      whole = tally(evaluation, talk, exchange, judgement) && whole;
    }
    evaluation.talks.add(whole);
  }
  return evaluation;
}

}  // namespace decant
