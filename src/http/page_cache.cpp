#include "http/page_cache.hpp"

#include "base/text.hpp"

namespace decant {

namespace {

/// More requests than this in a second are a rush.
constexpr uint64_t kCalmRequests = 100;
constexpr Millis kSecond{1000};
constexpr Millis kPageLife{5000};
constexpr size_t kMostPageBytes = 8 << 20;

size_t bytes_in(const std::string& key, const Response& response) {
  constexpr size_t kOverhead = 1024;
  return 2 * key.size() + response.body.size() + kOverhead;
}

}  // namespace

PageCache::PageCache(Store& store)
    : subscription_(store.subscribe([this](const Change& change) {
        if (change.kind == Change::Kind::row || change.kind == Change::Kind::gap) {
          const std::scoped_lock lock(mutex_);
          last_change_[change.subject] = ++changes_;
        }
      })) {}

PageCache::Ticket PageCache::ticket(std::string key, std::shared_ptr<const Spec> spec,
                                    Deadline::Point now) {
  const std::scoped_lock lock(mutex_);
  if (now - second_began_ >= kSecond) {
    asked_before_ = now - second_began_ < 2 * kSecond ? asked_ : 0;
    asked_ = 0;
    second_began_ = now;
  }
  const bool in_rush = std::max(++asked_, asked_before_) > kCalmRequests;
  return {std::move(key), std::move(spec), in_rush, changes_, now};
}

std::optional<Response> PageCache::find(const Ticket& ticket) {
  std::unique_lock lock(mutex_);
  const auto found = pages_.find(ticket.key);
  if (!ticket.in_rush || found == pages_.end()) {
    return std::nullopt;
  }
  const std::shared_ptr<Kept> kept = found->second;
  if (kept->ticket.spec != ticket.spec || ticket.asked - kept->ticket.asked >= kPageLife) {
    return std::nullopt;
  }
  for (const auto& [name, change] : last_change_) {
    if (change > kept->ticket.changes) {
      // Somebody's cart is nothing to a stranger's page, unless that reads across visitors.
      const Entity* entity = ticket.spec->entity(name);
      if (!entity || !entity->owned || has(kept->read, name)) {
        return std::nullopt;
      }
    }
  }
  if (ticket.asked >= kept->renew_at) {
    kept->renew_at = ticket.asked + kSecond;
    return std::nullopt;
  }
  lock.unlock();
  return kept->response;
}

void PageCache::keep(const Ticket& ticket, const Reply& reply, const Response& response) {
  Kept kept{ticket, {}, response, ticket.asked + kSecond};
  for (const Part& part : reply.pour.parts) {
    if (std::holds_alternative<Failed>(part.body) || std::holds_alternative<Pending>(part.body)) {
      return;
    }
    kept.read.insert(kept.read.end(), part.verify.read.begin(), part.verify.read.end());
  }
  const std::scoped_lock lock(mutex_);
  if (bytes_ > kMostPageBytes) {
    pages_.clear();
    bytes_ = 0;
  }
  std::shared_ptr<Kept>& place = pages_[ticket.key];
  bytes_ -= place ? bytes_in(ticket.key, place->response) : 0;
  bytes_ += bytes_in(ticket.key, response);
  place = std::make_shared<Kept>(std::move(kept));
}

}  // namespace decant
