#include "encoder/queue.hpp"

#include <algorithm>
#include <exception>

#include "base/log.hpp"

namespace decant {

namespace {

/// What any job costs beside its text, as so many bytes of text.
constexpr size_t kCostOfAnyJob = 32;
/// How far each byte sets a job back among those of its own client.
constexpr std::chrono::microseconds kSetBackByByte{400};

}  // namespace

EncoderQueue::EncoderQueue(size_t threads, size_t capacity) : capacity_(capacity) {
  workers_.reserve(threads);
  for (size_t i = 0; i < threads; ++i) {
    workers_.emplace_back([this](const std::stop_token& stop) { work(stop); });
  }
}

EncoderQueue::~EncoderQueue() {
  // All at once, or the others would go on taking jobs while the first is joined.
  for (std::jthread& worker : workers_) {
    worker.request_stop();
  }
}

bool EncoderQueue::submit(Lane lane, Job job, Deadline deadline, const EncoderDemand& demand) {
  std::vector<Waiting> expired;  // Destroyed after the lock is released.
  const std::lock_guard lock(mutex_);
  if (lane == Lane::background) {
    if (background_.size() >= capacity_) {
      return false;
    }
    background_.push_back({std::move(job), deadline});
  } else {
    if (visitors_waiting_ >= capacity_) {
      expired = take_expired();
    }
    const auto known = accounts_.find(demand.client);
    const bool first = known == accounts_.end() || known->second.jobs.empty();
    if (visitors_waiting_ >= (first ? 2 * capacity_ : capacity_)) {
      return false;
    }
    Account& account = accounts_[demand.client];
    account.served = std::max(account.served, level_);
    account.jobs.emplace(
        Deadline::Point::clock::now() + kSetBackByByte * static_cast<int64_t>(demand.bytes),
        Waiting{std::move(job), deadline, kCostOfAnyJob + demand.bytes});
    ++visitors_waiting_;
  }
  arrived_.notify_one();
  return true;
}

size_t EncoderQueue::waiting() const {
  const std::lock_guard lock(mutex_);
  return visitors_waiting_ + background_.size();
}

std::vector<EncoderQueue::Waiting> EncoderQueue::take_expired() {
  std::vector<Waiting> expired;
  for (auto& [client, account] : accounts_) {
    for (auto each = account.jobs.begin(); each != account.jobs.end();) {
      if (const auto here = each++; here->second.deadline.passed()) {
        expired.push_back(std::move(account.jobs.extract(here).mapped()));
      }
    }
  }
  visitors_waiting_ -= expired.size();
  return expired;
}

EncoderQueue::Waiting EncoderQueue::take_next() {
  if (visitors_waiting_ == 0) {
    Waiting next = std::move(background_.front());
    background_.pop_front();
    return next;
  }
  Account& least = std::ranges::min_element(accounts_, {}, [](const auto& each) {
                     return std::pair(each.second.jobs.empty(), each.second.served);
                   })->second;
  Waiting next = std::move(least.jobs.extract(least.jobs.begin()).mapped());
  level_ = least.served;
  least.served += next.deadline.passed() ? 0 : next.cost;
  --visitors_waiting_;
  // What a client has had matters only while others wait who have had less.
  const bool forget_all_idle = visitors_waiting_ == 0 || accounts_.size() > 4 * capacity_;
  std::erase_if(accounts_, [&](const auto& each) {
    return each.second.jobs.empty() && (forget_all_idle || each.second.served <= level_);
  });
  return next;
}

void EncoderQueue::work(const std::stop_token& stop) {
  while (true) {
    std::unique_lock lock(mutex_);
    arrived_.wait(lock, stop, [this] { return visitors_waiting_ > 0 || !background_.empty(); });
    if (stop.stop_requested()) {
      return;
    }
    const Waiting next = take_next();
    lock.unlock();
    try {
      if (!next.deadline.passed()) {
        next.job();
      }
    } catch (const std::exception& failure) {
      log_error("encoder_job_failed", {{"reason", failure.what()}});
    }
  }
}

}  // namespace decant
