#include "jobs/runner.hpp"

#include "base/log.hpp"
#include "db/store.hpp"
#include "jobs/attempt.hpp"
#include "rows/timers.hpp"
#include "run/consequences.hpp"

namespace decant {

namespace {

constexpr int64_t kJobsInBatch = 16;
constexpr Millis kLease = std::chrono::seconds(30);
constexpr Millis kFirstRetry = std::chrono::seconds(2);
constexpr Millis kLongestRetry = std::chrono::hours(1);

const HttpCall* request_of(const Spec& spec, const Job& job) {
  const Call* call = job.kind == Job::Kind::http ? spec.call(job.name) : nullptr;
  return call ? &call->http : nullptr;
}

/// Each wait is twice the last, or what the service asked for if that is longer.
std::optional<Instant> retry_time(const Spec& spec, const Job& job, const Setback& setback,
                                  Instant now) {
  const Millis backoff =
      std::min(kLongestRetry, kFirstRetry * (1 << std::min<int64_t>(job.attempts - 1, 20)));
  const Instant retry = now + std::max(backoff, setback.retry_after);
  const HttpCall* request = request_of(spec, job);
  const bool in_time = retry <= job.planned + (request ? request->retry_for : kUsualPatience);
  // A job that waited for this server to come back gets a few tries, however late it is.
  const bool barely_tried = !request && job.attempts < 5;
  return setback.worth_retrying && (in_time || barely_tried) ? std::optional(retry) : std::nullopt;
}

Result<> record_setback(Transaction& transaction, const Spec& spec, const Job& job,
                        const Setback& setback, Instant now) {
  Jobs jobs(transaction);
  const std::optional<Instant> retry = retry_time(spec, job, setback, now);
  TRY(jobs.fail(job, setback.error.message, retry));
  if (const Shape* verb = spec.shape(job.name);
      job.kind == Job::Kind::schedule && verb && verb->every) {
    const Job next = next_scheduled(spec, *verb, now);
    const bool idle = setback.error.code == "not_configured";
    return !retry || idle || job.attempts >= 5 || *retry >= next.planned ? jobs.plan(next)
                                                                         : Result<>();
  }
  if (retry || job.kind != Job::Kind::http) {
    return {};
  }
  Happening given_up{Reaction::Kind::failure, job.name, job.payload, job.visitor, now};
  given_up.scope.set("error", setback.error.message);
  return queue_reactions(transaction, spec, given_up);
}

Task<> attempt_job(const Services& services, const Snapshot& snapshot, Job job, size_t& attempts) {
  const Spec& spec = *snapshot.spec;
  const HttpCall* request = request_of(spec, job);
  const Instant until = services.clock() + kLease + (request ? request->timeout : Millis());
  const Job as_read = job;
  bool claimed = false;
  const Result<> asked = services.store.write([&](Transaction& transaction) -> Result<> {
    job = as_read;
    const Result<bool> taken = Jobs(transaction).claim(job, until);
    claimed = taken && *taken;
    return taken ? Result<>() : taken.error();
  });
  if (!asked || !claimed) {
    co_return;
  }
  ++attempts;
  Task<Attempted> attempt = job.kind == Job::Kind::http   ? deliver_request(services, spec, job)
                            : job.kind == Job::Kind::mail ? deliver_mail(services, job)
                                                          : run_verb(services, snapshot, job);
  const Attempted attempted = co_await std::move(attempt);
  if (attempted) {
    co_return;
  }
  const Setback& setback = attempted.error();
  if (setback.error.code != "not_configured" || job.kind != Job::Kind::schedule) {
    log_warning("job_failed",
                {{"job", job.name}, {"attempt", job.attempts}, {"reason", setback.error.message}});
  }
  // If this fails too, the job comes back when its lease ends.
  std::ignore = services.store.write([&](Transaction& transaction) {
    return record_setback(transaction, spec, job, setback, services.clock());
  });
}

}  // namespace

Result<> JobRunner::adopt(const Spec& spec) {
  return services_.store.write([&](Transaction& transaction) -> Result<> {
    Jobs jobs(transaction);
    for (const Shape& verb : spec.shapes) {
      if (verb.every) {
        const Job next = next_scheduled(spec, verb, services_.clock());
        if (const auto held = TRY(jobs.find(next.id)); !held || held->payload != next.payload) {
          TRY(jobs.remove(next.id));
          TRY(jobs.add(next));
        }
      }
    }
    for (const Entity& entity : spec.entities) {
      TRY(set_timers(transaction, spec, entity));
    }
    return {};
  });
}

Result<size_t> JobRunner::run_due(const Snapshot& snapshot) {
  const std::scoped_lock lock(one_batch_);
  std::vector<Job> due;
  TRY(services_.store.read([&](Connection& connection) -> Result<> {
    due = TRY(Jobs(connection).due(services_.clock(), kJobsInBatch));
    return {};
  }));
  size_t attempts = 0;
  std::vector<Task<>> tasks;
  tasks.reserve(due.size());
  for (const Job& job : due) {
    tasks.push_back(attempt_job(services_, snapshot, job, attempts));
  }
  if (!tasks.empty()) {
    block_on(all_of(std::move(tasks)));
  }
  return attempts;
}

}  // namespace decant
