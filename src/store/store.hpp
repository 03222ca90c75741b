// The database: many readers, one writer that groups its commits, and a feed of what changed.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"
#include "base/value.hpp"
#include "spec/spec.hpp"

namespace decant {

/// One connection, for one thread at a time. Parameters are `$1`, `$2`... A boolean binds as 0 or
/// 1, money as its minor units, and an array or record as JSON text.
class Connection {
 public:
  Result<std::vector<Array>> query(std::string_view sql, const Array& parameters = {});
  /// The number of rows changed.
  Result<int64_t> execute(std::string_view sql, const Array& parameters = {});
};

struct Change {
  enum class Kind { row, notification, signed_out };

  Kind kind = Kind::row;
  std::string subject;  ///< The entity, the visitor, or the hash of the cookie.
  std::string id;       ///< The row or the turn. Empty for any number of rows.
};

/// The writer's connection, inside a serializable transaction.
class Transaction : public Connection {
 public:
  /// Runs `work`, and undoes what it did and announced if it fails.
  Result<> attempt(const std::function<Result<>()>& work);
  /// Tells the subscribers, once the commit is on disk.
  void announce(Change change);
};

/// Safe to use from any thread. Destruction finishes the writes that are queued.
class Store {
 public:
  /// May run more than once, so it must change nothing but the database and its own results.
  using Write = std::function<Result<>(Transaction&)>;

  /// Opens or creates the database, adds what the entities have gained, and loads seed/ into a
  /// new one. A database of a newer format is refused.
  static Result<std::unique_ptr<Store>> open(const std::string& location, const Spec& spec);

  /// For commands that must leave no trace: a private copy of the database if it exists, or else
  /// of the seeds. Nothing is created or changed beside `location`.
  static Result<std::unique_ptr<Store>> open_copy(const std::string& location, const Spec& spec);

  /// Blocks while `work` reads one consistent snapshot.
  Result<> read(const std::function<Result<>(Connection&)>& work);

  /// All of `work` or none. `done` runs on the writer's thread, after the commit is on disk.
  void write(Write work, std::function<void(Result<>)> done);
  /// The same, blocking.
  Result<> write(Write work);

  /// `listener` runs on the writer's thread, before the write's `done`, until the handle is
  /// dropped.
  [[nodiscard]] std::shared_ptr<void> subscribe(std::function<void(const Change&)> listener);
};

}  // namespace decant
