#include "store/store.hpp"

#include <fmt/core.h>

#include <condition_variable>
#include <deque>
#include <future>
#include <map>
#include <thread>

#include "base/ids.hpp"
#include "store/revisions.hpp"
#include "store/schema.hpp"
#include "store/sqlite.hpp"

namespace decant {

namespace {

constexpr size_t kMostInOneCommit = 64;

struct QueuedWrite {
  Store::Write work;
  std::function<void(Result<>)> done;
  Result<> result;
};

/// Runs the writes in one transaction, a savepoint each, and gives what they announced.
Result<std::vector<Change>> commit_together(Connection& connection, Revisions& revisions,
                                            std::vector<QueuedWrite>& group) {
  TRY(connection.execute("BEGIN IMMEDIATE"));
  Transaction transaction(connection);
  for (QueuedWrite& write : group) {
    write.result = transaction.attempt([&] { return write.work(transaction); });
  }
  Revisions next = revisions;
  const Result<> counted = next.count(transaction);
  if (const auto committed = counted ? transaction.execute("COMMIT") : counted.error();
      !committed) {
    std::ignore = connection.execute("ROLLBACK");
    return committed.error();
  }
  revisions = std::move(next);
  return transaction.changes();
}

}  // namespace

struct Store::Parts {
  Path file;
  Path disposable_folder;
  std::unique_ptr<Connection> writer;
  Revisions revisions;

  std::mutex mutex;
  std::vector<std::unique_ptr<Connection>> idle_readers;
  std::deque<QueuedWrite> queue;
  std::condition_variable_any queued;

  std::recursive_mutex listeners_mutex;
  std::map<uint64_t, std::shared_ptr<std::function<void(const Change&)>>> listeners;
  uint64_t subscriptions = 0;

  std::jthread writing;

  ~Parts() {
    writing = {};
    idle_readers.clear();
    writer.reset();
    if (!disposable_folder.empty()) {
      std::error_code ignored;
      remove_all(disposable_folder, ignored);
    }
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

  void write_until(const std::stop_token& stop) {
    Deadline watch(Millis(0));
    for (bool done = false; !done;) {
      const bool stopping = stop.stop_requested();
      auto group = next_group(stop);
      if (watch.passed()) {
        watch = Deadline(kWatchEvery);
        for (const Change& change : revisions.news(*writer)) {
          tell(change);
        }
      }
      if (group.empty()) {
        done = stopping;
        continue;
      }
      const auto changes = commit_together(*writer, revisions, group);
      for (const Change& change : changes ? *changes : std::vector<Change>()) {
        tell(change);
      }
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

Result<std::unique_ptr<Store>> Store::start(std::unique_ptr<Parts> parts, const Spec& spec) {
  const Access access = parts->disposable_folder.empty() ? Access::write : Access::disposable;
  auto writer = connect_sqlite(parts->file, access);
  if (!writer) {
    return Error{"store",
                 fmt::format("cannot open {}: {}", parts->file.string(), writer.error().message)};
  }
  parts->writer = *std::move(writer);
  std::unique_ptr<Store> store(new Store(std::move(parts)));
  TRY(store->write([&](Transaction& transaction) { return fit_schema(transaction, spec); }));
  return store;
}

Result<std::unique_ptr<Store>> Store::open(const std::string& location, const Spec& spec) {
  if (location.find("://") != std::string::npos) {
    return Error{"store", "the database must be the path of a SQLite file, not a URL"};
  }
  auto parts = std::make_unique<Parts>();
  parts->file = location;
  std::error_code reported_by_open;
  create_directories(parts->file.parent_path(), reported_by_open);
  return start(std::move(parts), spec);
}

Result<std::unique_ptr<Store>> Store::open_copy(const std::string& location, const Spec& spec) {
  auto parts = std::make_unique<Parts>();
  parts->disposable_folder = std::filesystem::temp_directory_path() / random_id("decant-");
  parts->file = parts->disposable_folder / "copy.db";
  create_directory(parts->disposable_folder);
  permissions(parts->disposable_folder, std::filesystem::perms::owner_all);
  if (exists(Path(location))) {
    TRY(copy_sqlite(location, parts->file));
  }
  return start(std::move(parts), spec);
}

Result<> Store::read(const std::function<Result<>(Connection&)>& work) {
  std::unique_ptr<Connection> reader;
  if (const std::scoped_lock lock(parts_->mutex); !parts_->idle_readers.empty()) {
    reader = std::move(parts_->idle_readers.back());
    parts_->idle_readers.pop_back();
  }
  if (!reader) {
    reader = TRY(connect_sqlite(parts_->file, Access::read));
  }
  TRY(reader->execute("BEGIN"));
  Result<> result = work(*reader);
  if (reader->execute("ROLLBACK")) {
    const std::scoped_lock lock(parts_->mutex);
    parts_->idle_readers.push_back(std::move(reader));
  }
  return result;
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
