// One attempt at one job, which has been claimed.
#pragma once

#include "base/task.hpp"
#include "db/jobs.hpp"
#include "turn/services.hpp"

namespace decant {

/// How long a job is tried for, unless its call says otherwise.
inline constexpr std::chrono::hours kUsualPatience{24};

struct Setback {
  Error error;
  bool worth_retrying = true;
  Millis retry_after{};
};

/// Each ends the job in the transaction that records its success, or else gives the setback.
using Attempted = Result<void, Setback>;

/// verbs.cpp
Task<Attempted> run_verb(const Services& services, const Edition& first, const Job& job);
/// The job that follows one of a schedule's, or starts it.
Job next_scheduled(const Spec& spec, const Shape& verb, Instant now);

/// outbox.cpp
Task<Attempted> deliver_request(const Services& services, const Spec& spec, const Job& job);
Task<Attempted> deliver_mail(const Services& services, const Spec& spec, const Job& job);

}  // namespace decant
