#include "db/cache.hpp"

namespace decant {

std::any Cache::find_any(const std::string& key, ReadSet* reader) {
  Entries dropped;
  const std::scoped_lock lock(mutex_);
  if (auto older = older_.extract(key); older && !recent_.contains(key)) {
    dropped = insert(key, older.mapped());
  }
  const auto found = recent_.find(key);
  if (found == recent_.end() || (reader && !log_.holds(found->second.read, reader->revision))) {
    return {};
  }
  if (reader) {
    reader->add(found->second.read);
  }
  return found->second.value;
}

void Cache::keep_any(const std::string& key, Entry entry) {
  if (entry.bytes < room_ / 4 && log_.holds(entry.read, log_.revision())) {
    Entries dropped;
    const std::scoped_lock lock(mutex_);
    dropped = insert(key, entry);
  }
}

Cache::Entries Cache::insert(const std::string& key, Entry& entry) {
  Entries dropped;
  if (recent_bytes_ > room_) {
    dropped = std::exchange(older_, std::exchange(recent_, {}));
    recent_bytes_ = 0;
  }
  recent_bytes_ += entry.bytes;
  std::swap(recent_[key], entry);
  recent_bytes_ -= entry.bytes;
  return dropped;
}

size_t bytes_in(const Value& value) {
  size_t bytes = sizeof(Record::Entry) + value.text().size();
  for (const Value& item : value.array()) {
    bytes += bytes_in(item);
  }
  for (const auto& [name, member] : value.record()) {
    bytes += bytes_in(member);
  }
  return bytes;
}

}  // namespace decant
