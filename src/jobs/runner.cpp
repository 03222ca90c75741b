#include "jobs/runner.hpp"

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/strand.hpp>
#include <boost/asio/thread_pool.hpp>
#include <condition_variable>
#include <map>
#include <set>

#include "base/log.hpp"
#include "base/text.hpp"
#include "db/store.hpp"
#include "jobs/attempt.hpp"
#include "net/http_client.hpp"
#include "rows/timers.hpp"
#include "run/consequences.hpp"

namespace decant {

namespace {

constexpr int64_t kJobsInBatch = 16;
/// A job holds one only while it writes or runs rules, and not while it waits for another service.
constexpr size_t kJobThreads = 8;
constexpr Millis kGraceAtStop = std::chrono::seconds(2);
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

/// Whether the plan, or a shape that it names, makes an `http` read.
bool reads_outside(const Spec& spec, const Shape& shape) {
  return std::ranges::any_of(shape.plan, [&](const Step& step) {
    const Call* call = spec.call(step.call);
    const Shape* other = spec.shape(step.call);
    return call ? call->kind == Call::Kind::http && call->effect == Effect::read
                : other && reads_outside(spec, *other);
  });
}

/// A verb that only touches the database runs its jobs one by one, in the order that they came.
size_t width_of_lane(const Spec& spec, const Job& job) {
  const bool delivers = job.kind == Job::Kind::http || job.kind == Job::Kind::mail;
  const Shape* verb = spec.shape(job.name);
  return delivers || (verb && reads_outside(spec, *verb)) ? kJobsAtOnce : 1;
}

Result<std::vector<Job>> due_jobs(const Services& services, const Strings& except) {
  std::vector<Job> due;
  TRY(services.store.read([&](Connection& connection) -> Result<> {
    due = TRY(Jobs(connection).due(services.clock(), kJobsInBatch, except));
    return {};
  }));
  return due;
}

/// False if another process has taken it, or the database cannot be written just now.
bool claim_job(const Services& services, const Spec& spec, Job& job) {
  const HttpCall* request = request_of(spec, job);
  const Instant until = services.clock() + kLease + (request ? request->timeout : Millis());
  const Job as_read = job;
  bool claimed = false;
  const Result<> asked = services.store.write([&](Transaction& transaction) -> Result<> {
    job = as_read;
    claimed = TRY(Jobs(transaction).claim(job, until));
    return {};
  });
  return asked && claimed;
}

Task<> attempt_job(const Services& services, Edition edition, Job job) {
  const Spec& spec = *edition.spec;
  Task<Attempted> attempt = job.kind == Job::Kind::http ? deliver_request(services, spec, job)
                            : job.kind == Job::Kind::mail
                                ? deliver_mail(services, *edition.spec, job)
                                : run_verb(services, edition, job);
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

void log_thrown(const std::string& name, const std::exception_ptr& failure) try {
  if (failure) {
    std::rethrow_exception(failure);
  }
} catch (const std::exception& exception) {
  log_error("job_failed", {{"job", name}, {"reason", exception.what()}});
}

}  // namespace

struct JobRunner::Lanes {
  bool enter(const Job& job, size_t width) {
    const std::scoped_lock lock(mutex);
    std::set<std::string>& lane = running[job.name];
    return lane.size() < width && lane.insert(job.id).second;
  }

  void leave(const Job& job, bool attempted) {
    const std::scoped_lock lock(mutex);
    running[job.name].erase(job.id);
    std::erase_if(running, [](const auto& lane) { return lane.second.empty(); });
    news = news || attempted;
    changed.notify_all();
  }

  std::mutex mutex;
  std::condition_variable_any changed;
  std::map<std::string, std::set<std::string>> running;  ///< The jobs' ids, by verb or call.
  bool news = false;                                     ///< A job has ended since the last rest.
  boost::asio::thread_pool threads{kJobThreads};
};

JobRunner::JobRunner(const Services& services)
    : services_(services), lanes_(std::make_unique<Lanes>()) {}

JobRunner::~JobRunner() {
  std::unique_lock lock(lanes_->mutex);
  lanes_->changed.wait_for(lock, kGraceAtStop, [this] { return lanes_->running.empty(); });
  lock.unlock();
  services_.http.cancel_all();
  lanes_->threads.join();
}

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

Result<> JobRunner::start_due(const Edition& edition) {
  const Spec& spec = *edition.spec;
  Strings full;
  // A full lane's backlog may hide the jobs behind it, so look again without that lane.
  for (bool look = true; look;) {
    const size_t full_before = full.size();
    std::vector<Job> due = TRY(due_jobs(services_, full));
    for (Job& job : due) {
      if (has(full, job.name)) {
        continue;
      }
      if (!lanes_->enter(job, width_of_lane(spec, job))) {
        full.push_back(job.name);
      } else if (!claim_job(services_, spec, job)) {
        lanes_->leave(job, false);
      } else {
        boost::asio::co_spawn(boost::asio::make_strand(lanes_->threads),
                              attempt_job(services_, edition, job),
                              [this, job](const std::exception_ptr& failure) {
                                log_thrown(job.name, failure);
                                lanes_->leave(job, true);
                              });
      }
    }
    look = std::ssize(due) == kJobsInBatch && full.size() > full_before;
  }
  return {};
}

void JobRunner::rest(const std::stop_token& stop, Millis longest) {
  std::unique_lock lock(lanes_->mutex);
  lanes_->changed.wait_for(lock, stop, longest, [this] { return lanes_->news; });
  lanes_->news = false;
}

Result<size_t> JobRunner::run_due(const Edition& edition) {
  const std::scoped_lock lock(one_batch_);
  std::vector<Job> due = TRY(due_jobs(services_, {}));
  size_t attempts = 0;
  for (Job& job : due) {
    if (claim_job(services_, *edition.spec, job)) {
      ++attempts;
      block_on(attempt_job(services_, edition, job));
    }
  }
  return attempts;
}

}  // namespace decant
