#include "search/embedder.hpp"

#include <sodium.h>

#include <future>

#include "base/ids.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "encoder/encoder.hpp"
#include "encoder/queue.hpp"

namespace decant {

namespace {

constexpr size_t kEmbeddedTogether = 32;
/// Enough to say what a row is, and short enough that embedding it never holds up a visitor.
constexpr size_t kMostEmbeddedCharacters = 400;
constexpr Millis kStopCheck{20};
constexpr int kBase64 = sodium_base64_VARIANT_ORIGINAL;

std::string to_base64(const Direction& direction) {
  std::string text(sodium_base64_encoded_len(direction.size(), kBase64), '\0');
  return sodium_bin2base64(text.data(), text.size(),
                           reinterpret_cast<const unsigned char*>(direction.data()),
                           direction.size(), kBase64);
}

/// Empty unless it is a vector of that width.
Direction from_base64(const std::string& text, size_t width) {
  Direction direction(width);
  size_t length = 0;
  const int failed =
      sodium_base642bin(reinterpret_cast<unsigned char*>(direction.data()), width, text.data(),
                        text.size(), nullptr, &length, nullptr, kBase64);
  return failed == 0 && length == width ? direction : Direction();
}

/// A vector that is not kept or not found is only made again.
void note_lost_vectors(const Result<>& result) {
  if (!result) {
    log_warning("vectors_unavailable", {{"reason", result.error().message}});
  }
}

}  // namespace

Embedder::Embedder(EntityIndexes& indexes, Store& store, std::shared_ptr<const Encoder> encoder,
                   EncoderQueue& queue)
    : indexes_(indexes),
      store_(store),
      encoder_(std::move(encoder)),
      queue_(queue),
      thread_([this](const std::stop_token& stop) { work(stop); }) {}

void Embedder::add(const std::string& entity, const Document& document) {
  const std::scoped_lock lock(mutex_);
  waiting_.push_back({entity, document.id, shorten(document.text, kMostEmbeddedCharacters)});
  changed_.notify_all();
}

void Embedder::forget(const std::string& entity, const std::string& id) {
  const auto erase = [entity, id](Transaction& transaction) -> Result<> {
    TRY(transaction.execute("DELETE FROM vectors WHERE entity = $1 AND id = $2", {entity, id}));
    return {};
  };
  store_.write(erase, note_lost_vectors);
}

bool Embedder::is_idle() {
  const std::scoped_lock lock(mutex_);
  return waiting_.empty() && !busy_;
}

void Embedder::wait_until_idle() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return waiting_.empty() && !busy_; });
}

void Embedder::work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return !waiting_.empty(); }) && !stop.stop_requested()) {
    Batch batch;
    for (; !waiting_.empty() && batch.size() < kEmbeddedTogether; waiting_.pop_front()) {
      batch.push_back(std::move(waiting_.front()));
    }
    busy_ = true;
    lock.unlock();

    note_lost_vectors(store_.read([&](Connection& reader) { return recall(reader, batch); }));
    Batch fresh;
    for (Job& job : batch) {
      if (job.direction.empty()) {
        job.direction = embed(job.text, stop);
        fresh.push_back(job);
      }
    }
    index_all(batch);
    save(std::move(fresh));

    lock.lock();
    busy_ = false;
    changed_.notify_all();
  }
}

Result<> Embedder::recall(Connection& connection, Batch& batch) const {
  for (Job& job : batch) {
    job.digest = sha256(encoder_->fingerprint() + job.text).substr(0, 32);
  }
  for (Job& job : batch) {
    const auto kept = TRY(
        connection.query("SELECT vector FROM vectors WHERE entity = $1 AND id = $2 AND digest = $3",
                         {job.entity, job.id, job.digest}));
    if (!kept.empty()) {
      job.direction = from_base64(kept[0][0].text(), encoder_->width());
    }
  }
  return {};
}

Direction Embedder::embed(const std::string& text, const std::stop_token& stop) {
  const auto promise = std::make_shared<std::promise<Direction>>();
  std::future<Direction> made = promise->get_future();
  const auto job = [promise, text, encoder = encoder_] {
    promise->set_value(direction_of(encoder->embed(text)));
  };
  // It never waits for good, because the catalogue may be destroyed on the queue's own thread.
  for (bool queued = false; !stop.stop_requested();) {
    queued = queued || queue_.submit(EncoderQueue::Lane::background, job);
    if (made.wait_for(kStopCheck) == std::future_status::ready) {
      return made.get();
    }
  }
  return {};
}

void Embedder::index_all(const Batch& batch) {
  const std::unique_lock lock(indexes_.mutex);
  for (const Job& job : batch) {
    EntityIndex& index = indexes_.by_entity.at(job.entity);
    if (const auto found = index.slots.find(job.id); found != index.slots.end()) {
      index.vectors.put(found->second, job.direction);
    }
  }
}

void Embedder::save(Batch batch) {
  std::erase_if(batch, [](const Job& job) { return job.direction.empty(); });
  if (batch.empty()) {
    return;
  }
  const auto keep = [jobs = std::move(batch)](Transaction& transaction) -> Result<> {
    for (const Job& job : jobs) {
      TRY(transaction.execute(
          "INSERT INTO vectors (entity, id, digest, vector) VALUES ($1, $2, $3, $4) ON CONFLICT "
          "(entity, id) DO UPDATE SET digest = excluded.digest, vector = excluded.vector",
          {job.entity, job.id, job.digest, to_base64(job.direction)}));
    }
    return {};
  };
  store_.write(keep, note_lost_vectors);
}

}  // namespace decant
