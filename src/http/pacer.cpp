#include "http/pacer.hpp"

#include <ctime>

namespace decant {

namespace {

constexpr size_t kLongestLine = 512;
constexpr Millis kLongestWait = std::chrono::seconds(5);

Shares::Moment this_moment() {
  timespec used{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
  return {Deadline::Point::clock::now(),
          std::chrono::seconds(used.tv_sec) + std::chrono::nanoseconds(used.tv_nsec)};
}

}  // namespace

struct Pacer::Running {
  Running(Pacer& owner, const Entrant& entrant)
      : pacer(owner), address(entrant.address), deposit(Shares::deposit_for(entrant.body_bytes)) {}
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;

  ~Running() {
    const std::scoped_lock lock(pacer.mutex_);
    pacer.shares_.end(address, deposit, this_moment());
    pacer.ring_first(address);
  }

  Pacer& pacer;
  std::string address;
  Shares::Seconds deposit;
};

std::shared_ptr<void> Pacer::start(const Entrant& entrant, Shares::Moment moment) {
  auto running = std::make_shared<Running>(*this, entrant);
  shares_.start(running->address, running->deposit, moment);
  return running;
}

void Pacer::ring_first(const std::string& address) {
  if (const auto line = lines_.find(address); line != lines_.end()) {
    line->second.front()->ring();
  }
}

Task<std::shared_ptr<void>> Pacer::enter(Entrant entrant) {
  const std::string& address = entrant.address;
  std::unique_lock lock(mutex_);
  Shares::Moment moment = this_moment();
  if (entrant.is_visitor) {
    shares_.note_arrival(address, moment.now);
  }
  if (!lines_.contains(address) && shares_.wait_for(address, moment) == Millis(0)) {
    co_return start(entrant, moment);
  }
  auto& line = lines_[address];
  if (line.size() >= kLongestLine) {
    co_return nullptr;
  }
  const auto bell = std::make_shared<Bell>();
  const auto place = line.insert(line.end(), bell);
  const Deadline give_up(kLongestWait);
  std::shared_ptr<void> running;
  while (!give_up.passed()) {
    const Millis wait = place == line.begin() ? shares_.wait_for(address, moment) : kLongestWait;
    if (wait == Millis(0)) {
      running = start(entrant, moment);
      break;
    }
    const Deadline ask_again = Deadline(wait).or_sooner(give_up);
    lock.unlock();
    co_await bell->wait(ask_again);
    lock.lock();
    moment = this_moment();
  }
  line.erase(place);
  if (line.empty()) {
    lines_.erase(address);
  }
  ring_first(address);
  co_return running;
}

}  // namespace decant
