#include "http/audience.hpp"

namespace decant {

Audience::Seat::~Seat() {
  const std::scoped_lock lock(audience_.mutex_);
  for (const auto& place : places_) {
    audience_.seats_.erase(place);
  }
}

void Audience::Seat::follow(const std::string& subject) {
  const std::scoped_lock lock(audience_.mutex_);
  places_.push_back(audience_.seats_.emplace(subject, this));
}

Task<std::optional<Change>> Audience::Seat::next(Deadline deadline) {
  std::optional<Change> change = take();
  while (!change && !given_up_ && !audience_.dismissed() && !deadline.passed()) {
    co_await bell_.wait(deadline);
    change = take();
  }
  co_return change;
}

void Audience::Seat::give_up() {
  given_up_ = true;
  bell_.ring();
}

std::optional<Change> Audience::Seat::take() {
  const std::scoped_lock lock(audience_.mutex_);
  if (waiting_.empty()) {
    return std::nullopt;
  }
  Change change = std::move(waiting_.front());
  waiting_.pop_front();
  return change;
}

Audience::Audience(Store& store)
    : subscription_(store.subscribe([this](const Change& change) { tell(change); })) {}

void Audience::tell(const Change& change) {
  if (change.kind == Change::Kind::row || change.kind == Change::Kind::erased) {
    return;
  }
  const std::scoped_lock lock(mutex_);
  const bool for_all = change.kind == Change::Kind::gap;
  for (auto [place, end] = for_all ? std::pair(seats_.begin(), seats_.end())
                                   : seats_.equal_range(change.subject);
       place != end; ++place) {
    place->second->waiting_.push_back(change);
    place->second->bell_.ring();
  }
}

void Audience::dismiss() {
  const std::scoped_lock lock(mutex_);
  dismissed_ = true;
  for (const auto& [subject, seat] : seats_) {
    seat->bell_.ring();
  }
}

bool Audience::dismissed() const {
  const std::scoped_lock lock(mutex_);
  return dismissed_;
}

}  // namespace decant
