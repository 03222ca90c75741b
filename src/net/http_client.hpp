// Outbound HTTP: many requests at once on one thread.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/clock.hpp"
#include "base/result.hpp"

namespace decant {

/// Speaks http and https only, and never follows a redirect, so that the caller can check where it
/// leads. Honours the usual proxy and CA variables. Safe to share between threads.
class HttpClient {
 public:
  using Headers = std::vector<std::pair<std::string, std::string>>;

  struct Request {
    std::string method = "GET";
    std::string url;
    Headers headers;
    std::string body;
    Deadline deadline;
    size_t max_bytes = size_t{4} << 20;  ///< Of the response's body, once decompressed.
  };

  struct Response {
    int status = 0;
    Headers headers;  ///< Names are in lower case.
    std::string body;

    /// The first with that lower-case name; empty when there is none.
    std::string_view header(std::string_view name) const;
  };

  /// Any status is a Response. The errors are `bad_request`, `timeout`, `too_large`, `unreachable`
  /// and `cancelled`; they name the host but never the rest of the URL, which may hold a secret.
  using Callback = std::function<void(Result<Response>)>;

  HttpClient();
  /// Requests still under way end with `cancelled`.
  ~HttpClient();

  /// Returns at once. `done` is called exactly once, on the client's thread, and must neither block
  /// nor throw.
  void send(const Request& request, Callback done);

  /// Ends the requests under way, and any sent later, with `cancelled`.
  void cancel_all();

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

/// How long a response's Retry-After asks to wait, in seconds or until a date. Zero without one.
Millis retry_after(const HttpClient::Response& response, Instant now);

}  // namespace decant
