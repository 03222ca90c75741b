#include "http/page_cache.hpp"

#include "base/text.hpp"

namespace decant {

namespace {

/// A rush is this many requests in a row with no pause between them.
constexpr uint64_t kRushBegins = 16;
constexpr Millis kRushPause{20};
constexpr Millis kPageLife{1000};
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
  streak_ = now - std::exchange(last_asked_, now) < kRushPause ? streak_ + 1 : 1;
  return {std::move(key), std::move(spec), streak_ >= kRushBegins, changes_, now};
}

std::optional<Response> PageCache::find(const Ticket& ticket) const {
  std::unique_lock lock(mutex_);
  const auto found = pages_.find(ticket.key);
  if (!ticket.in_rush || found == pages_.end()) {
    return std::nullopt;
  }
  const std::shared_ptr<const Kept> kept = found->second;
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
  lock.unlock();
  return kept->response;
}

void PageCache::keep(const Ticket& ticket, const Reply& reply, const Response& response) {
  Kept kept{ticket, {}, response};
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
  std::shared_ptr<const Kept>& place = pages_[ticket.key];
  bytes_ -= place ? bytes_in(ticket.key, place->response) : 0;
  bytes_ += bytes_in(ticket.key, response);
  place = std::make_shared<const Kept>(std::move(kept));
}

}  // namespace decant
