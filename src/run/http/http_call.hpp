// Making an `http` call: to declared hosts only, and never on a thread that waits for it.
#pragma once

#include "base/task.hpp"
#include "net/http_client.hpp"
#include "spec/spec.hpp"

namespace decant {

struct Fetched {
  /// The errors are `not_configured`, `late`, `unreachable`, `undeclared_host`, `too_large`,
  /// `bad_status` and `bad_answer`. None repeats a header, the URL's path, or more of a body than
  /// the call's `reason`.
  Result<Value> answer = Value();
  bool worth_retrying = false;
  Millis retry_after{};  ///< What the service asked for, if it did.
  bool key_spent =
      false;  ///< The service failed, and may give that answer whenever it sees the key.
};

/// Fails if a variable that the call uses is not set, or if an argument cannot stand in its URL.
Result<HttpClient::Request> request_for(const Call& call, const Record& args);

/// `idempotency_key` is empty for a read.
Task<Fetched> fetch(HttpClient& client, const Call& call, Record args, Locale locale,
                    Deadline deadline, std::string idempotency_key);

}  // namespace decant
