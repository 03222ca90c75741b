// Gives rows their vectors in the background, and keeps them in the store for the next start.
#pragma once

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <thread>

#include "db/store.hpp"
#include "search/entity_index.hpp"

namespace decant {

class Encoder;
class EncoderQueue;

/// Safe to use from any thread. Destruction drops the rows that still wait.
class Embedder {
 public:
  Embedder(EntityIndexes& indexes, Store& store, std::shared_ptr<const Encoder> encoder,
           EncoderQueue& queue);

  void add(const std::string& entity, const Document& document);
  void forget(const std::string& entity, const std::string& id);
  void wait_until_idle();
  bool is_idle();

 private:
  struct Job {
    std::string entity;
    std::string id;
    std::string text;
    std::string digest;
    Direction direction;
  };
  using Batch = std::vector<Job>;

  void work(const std::stop_token& stop);
  Result<> recall(Connection& connection, Batch& batch) const;
  /// Empty if it was stopped first.
  Direction embed(const std::string& text, const std::stop_token& stop);
  void index_all(const Batch& batch);
  void save(Batch batch);

  EntityIndexes& indexes_;
  Store& store_;
  std::shared_ptr<const Encoder> encoder_;
  EncoderQueue& queue_;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<Job> waiting_;
  bool busy_ = false;
  std::jthread thread_;
};

}  // namespace decant
