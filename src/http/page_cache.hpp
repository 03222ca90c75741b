// What an address shows a stranger, kept through a rush of requests.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <unordered_map>

#include "db/store.hpp"
#include "http/message.hpp"
#include "pour/pour.hpp"

namespace decant {

/// A page is forgotten when a row that it may show changes. It may also depend on the time or on
/// another service, so each second one request makes it anew, while the others still get the old.
/// Outside a rush nothing is kept or found.
/// Safe to use from any thread. The store must outlive it.
class PageCache {
 public:
  /// One request's question, and how things stood when it was asked.
  struct Ticket {
    std::string key;
    std::shared_ptr<const Spec> spec;
    bool in_rush = false;
    uint64_t changes = 0;
    Deadline::Point asked;
  };

  explicit PageCache(Store& store);

  /// Take it before reading anything for the page.
  Ticket ticket(std::string key, std::shared_ptr<const Spec> spec, Deadline::Point now);
  std::optional<Response> find(const Ticket& ticket);
  /// Keeps nothing of a reply that has a part pending or failed.
  void keep(const Ticket& ticket, const Reply& reply, const Response& response);

 private:
  struct Kept {
    Ticket ticket;
    Strings read;
    Response response;
    Deadline::Point renew_at;
  };

  std::mutex mutex_;
  std::unordered_map<std::string, std::shared_ptr<Kept>> pages_;
  size_t bytes_ = 0;
  uint64_t changes_ = 0;
  std::map<std::string, uint64_t> last_change_;  ///< By entity.
  Deadline::Point second_began_;
  uint64_t asked_ = 0;  ///< In that second, and in the one before.
  uint64_t asked_before_ = 0;
  std::shared_ptr<void> subscription_;
};

}  // namespace decant
