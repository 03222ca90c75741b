#include "encoder/queue.hpp"

#include <exception>

#include "base/log.hpp"

namespace decant {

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

bool EncoderQueue::submit(Lane lane, Job job, Deadline deadline) {
  std::vector<Waiting> expired;  // Destroyed after the lock is released.
  const std::lock_guard lock(mutex_);
  std::deque<Waiting>& line = lanes_[static_cast<size_t>(lane)];
  while (!line.empty() && line.front().deadline.passed()) {
    expired.push_back(std::move(line.front()));
    line.pop_front();
  }
  if (line.size() >= capacity_) {
    return false;
  }
  line.push_back({std::move(job), deadline});
  arrived_.notify_one();
  return true;
}

size_t EncoderQueue::waiting() const {
  const std::lock_guard lock(mutex_);
  return lanes_[0].size() + lanes_[1].size();
}

void EncoderQueue::work(const std::stop_token& stop) {
  auto& [visitors, background] = lanes_;
  while (true) {
    std::unique_lock lock(mutex_);
    arrived_.wait(lock, stop, [this] { return !lanes_[0].empty() || !lanes_[1].empty(); });
    if (stop.stop_requested()) {
      return;
    }
    std::deque<Waiting>& line = visitors.empty() ? background : visitors;
    const Waiting next = std::move(line.front());
    line.pop_front();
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
