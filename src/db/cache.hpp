// What was worked out from rows, kept until one of their entities changes.
#pragma once

#include <any>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "db/change_log.hpp"

namespace decant {

/// Safe to use from any thread. When it is full, it drops what has gone unused the longest.
class Cache {
 public:
  Cache(const ChangeLog& log, size_t bytes) : log_(log), room_(bytes / 2) {}

  /// Null unless the reader's snapshot would give the same. What a hit depends on joins `reader`.
  template <class T>
  std::shared_ptr<const T> find(const std::string& key, ReadSet& reader) {
    return as<T>(find_any(key, &reader));
  }

  /// What was last kept under the key, however old.
  template <class T>
  std::shared_ptr<const T> last(const std::string& key) {
    return as<T>(find_any(key, nullptr));
  }

  /// Keeps nothing that is not repeatable, or is out of date already.
  template <class T>
  void keep(const std::string& key, const ReadSet& read, std::shared_ptr<const T> value,
            size_t bytes) {
    keep_any(key, {read, std::move(value), bytes + key.size()});
  }

  bool has_room() const { return room_ > 0; }

 private:
  struct Entry {
    ReadSet read;
    std::any value;
    size_t bytes = 0;
  };
  using Entries = std::unordered_map<std::string, Entry>;

  template <class T>
  static std::shared_ptr<const T> as(const std::any& found) {
    const auto* value = std::any_cast<std::shared_ptr<const T>>(&found);
    return value ? *value : nullptr;
  }

  std::any find_any(const std::string& key, ReadSet* reader);
  void keep_any(const std::string& key, Entry entry);
  /// Gives what it pushed out, to be freed with no lock held.
  Entries insert(const std::string& key, Entry& entry);

  const ChangeLog& log_;
  size_t room_;
  std::mutex mutex_;
  Entries recent_;
  Entries older_;
  size_t recent_bytes_ = 0;
};

/// Roughly the memory that a value takes.
size_t bytes_in(const Value& value);

}  // namespace decant
