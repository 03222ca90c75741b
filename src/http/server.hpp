// Serves an application over HTTP.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "base/clock.hpp"
#include "base/result.hpp"

namespace decant {

class Application;

struct ServerOptions {
  std::string host = "127.0.0.1";
  uint16_t port = 8080;  ///< 0 picks a free one.
  /// The scheme and host that visitors use, such as "https://shop.example". Empty: the bound URL.
  std::string public_url;
  /// Reads templates anew for each page, and has browsers revalidate static files.
  bool dev = false;
  /// The bearer token for /-/metrics. Without one, that route is open only in development.
  std::string metrics_token;
  size_t threads = 0;  ///< 0: one for each core.
  /// How long a client may take to send a whole request, or to take one piece of a response.
  Millis patience = std::chrono::seconds(30);
  /// Requests a second from one IP address. A visitor has a tenth of it. 0 lifts both, and the
  /// address's shares of bytes and processor time.
  uint32_t rate_limit = 1000;
  /// The addresses and networks whose X-Forwarded-For is believed, comma-separated.
  std::string trusted_proxies = "127.0.0.1,::1";
  size_t max_connections = 10'000;
  bool log_requests = false;
};

/// Past `max_connections`, so many more are held open while they are told that there is no room.
/// Any more are closed at once.
inline constexpr size_t kMostDeclining = 128;

/// The application must outlive it.
class Server {
 public:
  /// Returns once it is listening, on threads of its own. The errors are `bad_public_url`,
  /// `bad_usage` and `bad_template`, which are the owner's to mend, and `cannot_listen`.
  static Result<std::unique_ptr<Server>> start(Application& application, ServerOptions options);
  /// Stops.
  ~Server();

  /// Where it listens, with the real port: "http://127.0.0.1:8080".
  const std::string& url() const;

  /// Stops accepting, closes idle connections and event streams, and blocks until every request
  /// under way has been answered, or its client has outlasted `patience`.
  void stop();

 private:
  class Listener;
  explicit Server(std::unique_ptr<Listener> listener);

  std::unique_ptr<Listener> listener_;
};

}  // namespace decant
