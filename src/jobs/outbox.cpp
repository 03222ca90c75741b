// Delivering outside writes and mail. Either may be sent twice if the process dies at the wrong
// moment, so a request carries its job's id as an idempotency key.
#include <fmt/core.h>

#include "identity/identity.hpp"
#include "jobs/attempt.hpp"
#include "run/consequences.hpp"
#include "run/http/http_call.hpp"

namespace decant {

namespace {

Attempted end_with(const Services& services, const Job& job, const Store::Write& sequel) {
  const Result<> ended = services.store.write([&](Transaction& transaction) -> Result<> {
    TRY(Jobs(transaction).end(job));
    return sequel(transaction);
  });
  return ended || ended.error().code == "stale_job" ? Attempted() : Setback{ended.error()};
}

/// A job for each, so that one full mailbox does not repeat the mail to the others.
Result<> fan_out_to_staff(Transaction& transaction, const Spec& spec, const Strings& owners,
                          Job job) {
  const Strings staff = TRY(staff_addresses(transaction, spec, owners));
  const std::string id = job.id;
  for (size_t i = 0; i < staff.size(); ++i) {
    job.id = fmt::format("{}.{}", id, i);
    job.payload.set("to", staff[i]);
    TRY(Jobs(transaction).add(job));
  }
  return {};
}

}  // namespace

Task<Attempted> deliver_request(const Services& services, const Spec& spec, const Job& job) {
  const Call* call = spec.call(job.name);
  if (!call || call->kind != Call::Kind::http) {
    co_return Setback{{"unknown_call", "the spec no longer has this call"}};
  }
  // The service may have forgotten the key by now, as after a long outage of this server.
  if (job.attempts > 1 && services.clock() > job.planned + call->http.retry_for) {
    co_return Setback{{"late", "its time for retrying has passed"}, false};
  }
  const Deadline deadline(call->http.timeout);
  Fetched fetched =
      co_await fetch(services.http, *call, job.payload, spec.business.locale, deadline, job.id);
  if (fetched.key_spent && call->http.new_keys) {
    const std::string key = fmt::format("{}.{}", job.id, job.attempts);
    fetched =
        co_await fetch(services.http, *call, job.payload, spec.business.locale, deadline, key);
    fetched.worth_retrying = fetched.worth_retrying || fetched.key_spent;
  }
  if (!fetched.answer) {
    co_return Setback{fetched.answer.error(), fetched.worth_retrying, fetched.retry_after};
  }
  Happening answered{Reaction::Kind::answer, job.name, job.payload, job.visitor, services.clock()};
  answered.scope.set("answer", *fetched.answer);
  co_return end_with(services, job,
                     [&](Transaction& tx) { return queue_reactions(tx, spec, answered); });
}

Task<Attempted> deliver_mail(const Services& services, const Spec& spec, const Job& job) {
  const Mail mail{job.payload["to"].text(), job.payload["subject"].text(),
                  job.payload["text"].text()};
  if (mail.to == "staff") {
    co_return end_with(services, job, [&](Transaction& tx) {
      return fan_out_to_staff(tx, spec, services.staff, job);
    });
  }
  Result<> sent;
  const std::function<void()> send = [&] { sent = services.send_mail(mail); };
  co_await services.mailers.run(send);
  if (!sent) {
    co_return Setback{sent.error(),
                      sent.error().code != "bad_mail" && sent.error().code != "mail_refused"};
  }
  co_return end_with(services, job, [](Transaction&) { return Result<>(); });
}

}  // namespace decant
