#include "run/consequences.hpp"

#include "base/ids.hpp"
#include "db/jobs.hpp"
#include "pour/encoding.hpp"
#include "run/http/http_call.hpp"
#include "spec/expression.hpp"
#include "trail/trails.hpp"

namespace decant {

namespace {

Result<> queue(Transaction& transaction, Job job) {
  job.id = random_id("j_", 24);
  TRY(Jobs(transaction).add(job));
  return {};
}

}  // namespace

Result<> queue_request(Transaction& transaction, const Run& run, const Call& call,
                       const Record& args) {
  TRY(request_for(call, args));
  return queue(transaction, {"", Job::Kind::http, call.name, args, run.viewer.visitor, run.now});
}

Result<> resend_mail(Transaction& transaction, const Run& run, const Reach& reach,
                     const Record& with) {
  if (!reach.across) {
    return Error{"outside_data",
                 "mail.resend is for every visitor's mail: declare \"across\": true"};
  }
  if (!with["id"].is_null() && !with["id"].is<std::string>()) {
    return Error{"invalid", "mail.resend takes one \"id\" from mail.failed, or none"};
  }
  if (TRY(Jobs(transaction).resend_mail(with["id"].text(), run.now)) == 0) {
    return Error{"refused", run.spec->message("guest.no_failed_mail")};
  }
  return {};
}

Result<> notify(Transaction& transaction, const Run& run, const std::string& visitor,
                const std::string& text) {
  const Shape& shape = *run.shape;
  const Area* top = run.spec->top_area(shape);
  const Part part{.id = shape.name,
                  .heading = shape.label,
                  .body = Note{text},
                  .verify = {shape.name, shape.area}};
  const Reply reply{.turn = random_id("t_"),
                    .kind = Reply::Kind::notification,
                    .area = shape.area,
                    .shape = shape.name,
                    .address = top ? "/" + top->name : "/",
                    .pour = {.phrase = shape.label, .parts = {part}, .done = true}};
  TRY(Trail(transaction, visitor)
          .notify({.id = reply.turn,
                   .at = run.now,
                   .phrase = shape.label,
                   .kind = std::string(kind_name(reply.kind)),
                   .shape = shape.name,
                   .reply = encode(reply)}));
  transaction.announce({Change::Kind::notification, visitor, reply.turn});
  return {};
}

std::optional<Record> reaction_arguments(const Spec& spec, const Shape& verb,
                                         const Reaction& reaction, Record scope) {
  const Locale& locale = spec.business.locale;
  scope.set("settings", verb.settings);
  if (!reaction.when.is_null() && !evaluate(reaction.when, scope, locale).truthy()) {
    return std::nullopt;
  }
  return evaluate(reaction.with, scope, locale).record();
}

Result<> queue_reactions(Transaction& transaction, const Spec& spec, const Happening& happening) {
  for (const Shape& verb : spec.shapes) {
    for (const Reaction& reaction : verb.on) {
      if (reaction.kind != happening.kind || reaction.source != happening.source) {
        continue;
      }
      if (const auto args = reaction_arguments(spec, verb, reaction, happening.scope)) {
        TRY(queue(transaction,
                  {"", Job::Kind::verb, verb.name, *args, happening.visitor, happening.at}));
      }
    }
  }
  return {};
}

}  // namespace decant
