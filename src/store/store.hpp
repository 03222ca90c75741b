// The database: many readers, one writer that groups its commits, and a feed of what changed.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "spec/spec.hpp"
#include "store/connection.hpp"

namespace decant {

class Database;

/// Safe to use from any thread. Destruction finishes the writes that are queued.
class Store {
 public:
  /// May run more than once, so it must change nothing but the database and its own results.
  using Write = std::function<Result<>(Transaction&)>;

  /// Opens or creates the database, adds what the entities have gained, and loads seed/ into a
  /// new one. A database of a newer format is refused. `location` is a path or a postgres:// URL.
  static Result<std::unique_ptr<Store>> open(const std::string& location, const Spec& spec);
  static Result<std::unique_ptr<Store>> over(std::unique_ptr<Database> database, const Spec& spec);

  /// For commands that must leave no trace: a private copy of the database if it exists, or else
  /// of the seeds. Nothing is created or changed beside `location`.
  static Result<std::unique_ptr<Store>> open_copy(const std::string& location, const Spec& spec);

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

 private:
  struct Parts;
  explicit Store(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace decant
