// The database: many readers, one writer that groups its commits, and a feed of what changed.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "db/connection.hpp"
#include "spec/spec.hpp"

namespace decant {

class ChangeLog;
class Database;

/// Safe to use from any thread. Destruction finishes the writes that are queued.
class Store {
 public:
  /// May run more than once, so it must change nothing but the database and its own results.
  using Write = std::function<Result<>(Transaction&)>;

  /// `prepare` runs first, with every other writer kept out.
  static Result<std::unique_ptr<Store>> open(std::unique_ptr<Database> database,
                                             const Write& prepare);

  ~Store();

  /// Blocks while `work` reads one consistent snapshot.
  Result<> read(const std::function<Result<>(Connection&)>& work);

  /// All of `work` or none. `done` runs on the writer's thread, after the commit is on disk.
  void write(Write work, std::function<void(Result<>)> done);
  /// The same, blocking.
  Result<> write(Write work);

  /// `listener` runs on the writer's thread, before the write's `done`, until the handle is
  /// dropped. Dropping it waits for a call that is under way, and must come before the store's end.
  [[nodiscard]] std::shared_ptr<void> subscribe(std::function<void(const Change&)> listener);

  /// Which entities have changed, and when.
  const ChangeLog& change_log() const;

 private:
  struct Parts;
  explicit Store(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace decant
