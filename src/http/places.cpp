#include "http/places.hpp"

#include <optional>

namespace decant {

struct Places::Place {
  Place(Places& all, std::string holder, std::function<void()> on_eviction)
      : places(all), address(std::move(holder)), evict(std::move(on_eviction)) {}
  Place(const Place&) = delete;
  Place& operator=(const Place&) = delete;

  ~Place() {
    const std::scoped_lock lock(places.mutex_);
    places.remove(*this);
  }

  Places& places;
  std::string address;
  std::function<void()> evict;
  std::optional<std::list<Place*>::iterator> entry;  ///< Set while it is held.
};

std::shared_ptr<void> Places::take(const std::string& address, std::function<void()> evict) {
  auto place = std::make_shared<Place>(*this, address, std::move(evict));
  std::function<void()> tell_the_loser;
  std::unique_lock lock(mutex_);
  if (taken_ >= most_) {
    const auto own = by_address_.find(address);
    const size_t held = own == by_address_.end() ? 0 : own->second.size();
    if (by_count_.empty() || by_count_.rbegin()->first < held + 2) {
      return nullptr;
    }
    Place& oldest = *by_address_[by_count_.rbegin()->second].front();
    tell_the_loser = std::move(oldest.evict);
    remove(oldest);
  }
  std::list<Place*>& own = by_address_[address];
  by_count_.erase({own.size(), address});
  place->entry = own.insert(own.end(), place.get());
  by_count_.emplace(own.size(), address);
  ++taken_;
  lock.unlock();
  if (tell_the_loser) {
    tell_the_loser();
  }
  return place;
}

void Places::remove(Place& place) {
  if (!place.entry) {
    return;
  }
  std::list<Place*>& own = by_address_[place.address];
  by_count_.erase({own.size(), place.address});
  own.erase(*place.entry);
  place.entry.reset();
  --taken_;
  if (own.empty()) {
    by_address_.erase(place.address);
  } else {
    by_count_.emplace(own.size(), place.address);
  }
}

}  // namespace decant
