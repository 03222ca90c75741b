// When each entity last changed, so that what was worked out from its rows can be kept until then.
#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "db/connection.hpp"

namespace decant {

/// What something was worked out from.
struct ReadSet {
  uint64_t revision = 0;  ///< The log's, from before its snapshot began.
  Strings entities;
  /// False if it also used the visitor, the clock or anything else that the log cannot see.
  bool repeatable = true;
  /// False if its statements could all give the same results again, and it still come out
  /// otherwise.
  bool replayable = true;

  void add(std::string_view entity);
  void add(const ReadSet& other);
};

/// Safe to read from any thread. Only the store's writer changes it.
class ChangeLog {
 public:
  uint64_t revision() const { return revision_; }

  /// Whether a snapshot that began at `revision` holds the same rows as the set's did.
  bool holds(const ReadSet& read, uint64_t revision) const;

  /// Call before the changes can be seen. Until `end`, nothing that read their entities holds.
  void begin(const std::vector<Change>& changes);
  void end();

 private:
  mutable std::mutex mutex_;
  std::atomic<uint64_t> revision_ = 0;
  std::map<std::string, uint64_t, std::less<>> changed_at_;  ///< By entity. "" stands for all.
};

}  // namespace decant
