#include "db/store.hpp"

#include <fmt/core.h>

#include <condition_variable>
#include <deque>
#include <future>
#include <map>
#include <thread>

#include "db/change_log.hpp"
#include "db/database.hpp"

namespace decant {

namespace {

constexpr size_t kMostInOneCommit = 64;
/// Past this many readers, the next waits a little for one, since a server's connections are few.
constexpr size_t kUsualReaders = 16;
constexpr Millis kWaitForReader{250};

struct QueuedWrite {
  Store::Write work;
  std::function<void(Result<>)> done;
  Result<> result;
};

/// Runs the writes in one transaction, a savepoint each, and gives what they announced.
Result<std::vector<Change>> commit_once(Link& link, ChangeLog& log, Purpose purpose,
                                        std::vector<QueuedWrite>& group) {
  TRY(link.begin(purpose));
  Transaction transaction(link);
  for (QueuedWrite& write : group) {
    write.result = transaction.attempt([&] { return write.work(transaction); });
  }
  log.begin(transaction.changes());
  TRY(link.commit(transaction));
  return transaction.changes();
}

/// Writes that clashed with another node's run again alone, so that they cannot lose for ever.
Result<std::vector<Change>> commit_together(Link& link, ChangeLog& log,
                                            std::vector<QueuedWrite>& group) {
  Error failure;
  for (const Purpose purpose : {Purpose::write, Purpose::write_alone, Purpose::write_alone}) {
    auto changes = commit_once(link, log, purpose, group);
    if (changes) {
      return changes;
    }
    std::ignore = link.execute("ROLLBACK");
    failure = changes.error();
    if (failure.code != "contended") {
      break;
    }
  }
  return Error{"store", failure.message};
}

}  // namespace

struct Store::Parts {
  std::unique_ptr<Database> database;
  std::unique_ptr<Link> writer;

  std::mutex readers_mutex;
  std::vector<std::unique_ptr<Link>> idle_readers;
  size_t busy_readers = 0;
  std::condition_variable reader_freed;

  std::mutex mutex;
  std::deque<QueuedWrite> queue;
  std::condition_variable_any queued;

  std::recursive_mutex listeners_mutex;
  std::map<uint64_t, std::shared_ptr<std::function<void(const Change&)>>> listeners;
  uint64_t subscriptions = 0;

  ChangeLog change_log;
  std::jthread writing;

  /// Null if none is idle. Either way, it must be given back.
  std::unique_ptr<Link> take_reader() {
    std::unique_lock lock(readers_mutex);
    reader_freed.wait_for(lock, kWaitForReader,
                          [&] { return busy_readers < kUsualReaders || !idle_readers.empty(); });
    ++busy_readers;
    std::unique_ptr<Link> reader;
    if (!idle_readers.empty()) {
      reader = std::move(idle_readers.back());
      idle_readers.pop_back();
    }
    return reader;
  }

  void give_back(std::unique_ptr<Link> reader) {
    const bool sound = reader && reader->execute("ROLLBACK");
    const std::scoped_lock lock(readers_mutex);
    if (--busy_readers + idle_readers.size() < kUsualReaders && sound) {
      idle_readers.push_back(std::move(reader));
    }
    reader_freed.notify_one();
  }

  std::vector<QueuedWrite> next_group(const std::stop_token& stop) {
    std::unique_lock lock(mutex);
    queued.wait_for(lock, stop, kWatchEvery, [&] { return !queue.empty(); });
    std::vector<QueuedWrite> group;
    for (; !queue.empty() && group.size() < kMostInOneCommit; queue.pop_front()) {
      group.push_back(std::move(queue.front()));
    }
    return group;
  }

  void tell(const Change& change) {
    const std::scoped_lock lock(listeners_mutex);
    // By key, since a listener may drop its own handle or another's.
    for (auto next = listeners.begin(); next != listeners.end();) {
      const auto [key, listener] = *next;
      (*listener)(change);
      next = listeners.upper_bound(key);
    }
  }

  /// The log's entries end last, so that nothing is kept of what a listener has yet to hear.
  void tell_all(const std::vector<Change>& changes) {
    change_log.begin(changes);
    for (const Change& change : changes) {
      tell(change);
    }
    change_log.end();
  }

  void write_until(const std::stop_token& stop) {
    Deadline watch(Millis(0));
    for (bool done = false; !done;) {
      const bool stopping = stop.stop_requested();
      auto group = next_group(stop);
      if (watch.passed()) {
        watch = Deadline(kWatchEvery);
        tell_all(writer->outside_changes());
      }
      if (group.empty()) {
        done = stopping;
        continue;
      }
      const auto changes = commit_together(*writer, change_log, group);
      tell_all(changes ? *changes : std::vector<Change>());
      for (QueuedWrite& write : group) {
        write.work = nullptr;
        std::exchange(write.done, nullptr)(changes ? write.result : changes.error());
      }
    }
  }
};

Store::Store(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {
  parts_->writing = std::jthread(std::bind_front(&Parts::write_until, parts_.get()));
}

Store::~Store() = default;

Result<std::unique_ptr<Store>> Store::open(std::unique_ptr<Database> database,
                                           const Write& prepare) {
  auto parts = std::make_unique<Parts>();
  parts->database = std::move(database);
  auto writer = parts->database->connect(Database::Access::write);
  if (!writer) {
    return Error{writer.error().code, fmt::format("cannot open {}: {}", parts->database->name(),
                                                  writer.error().message)};
  }
  parts->writer = *std::move(writer);
  TRY(parts->writer->begin(Purpose::reshape));
  Transaction transaction(*parts->writer);
  TRY(prepare(transaction));
  TRY(parts->writer->commit(transaction));
  // What was changed before now need not be announced.
  parts->writer->outside_changes();
  return std::unique_ptr<Store>(new Store(std::move(parts)));
}

Result<> Store::read(const std::function<Result<>(Connection&)>& work) {
  std::unique_ptr<Link> reader = parts_->take_reader();
  const std::shared_ptr<void> taken(nullptr, [&](void*) { parts_->give_back(std::move(reader)); });
  if (!reader) {
    reader = TRY(parts_->database->connect(Database::Access::read));
  }
  TRY(reader->begin(Purpose::read));
  return work(*reader);
}

void Store::write(Write work, std::function<void(Result<>)> done) {
  const std::scoped_lock lock(parts_->mutex);
  parts_->queue.push_back({std::move(work), std::move(done)});
  parts_->queued.notify_one();
}

Result<> Store::write(Write work) {
  const auto promise = std::make_shared<std::promise<Result<>>>();
  auto future = promise->get_future();
  write(std::move(work), [promise](Result<> result) { promise->set_value(std::move(result)); });
  return future.get();
}

const ChangeLog& Store::change_log() const {
  return parts_->change_log;
}

std::shared_ptr<void> Store::subscribe(std::function<void(const Change&)> listener) {
  const std::scoped_lock lock(parts_->listeners_mutex);
  const uint64_t key = ++parts_->subscriptions;
  parts_->listeners[key] = std::make_shared<decltype(listener)>(std::move(listener));
  return {parts_.get(), [key](Parts* parts) {
            const std::scoped_lock held(parts->listeners_mutex);
            parts->listeners.erase(key);
          }};
}

}  // namespace decant
