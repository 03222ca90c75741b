#include "db/change_log.hpp"

#include "base/text.hpp"

namespace decant {

void ReadSet::add(std::string_view entity) {
  if (!has(entities, entity)) {
    entities.emplace_back(entity);
  }
}

void ReadSet::add(const ReadSet& other) {
  for (const std::string& entity : other.entities) {
    add(entity);
  }
  repeatable = repeatable && other.repeatable;
  replayable = replayable && other.replayable;
}

bool ChangeLog::holds(const ReadSet& read, uint64_t revision) const {
  const std::scoped_lock lock(mutex_);
  const auto unchanged = [&](std::string_view entity) {
    const auto found = changed_at_.find(entity);
    return found == changed_at_.end() || found->second <= std::min(read.revision, revision);
  };
  return read.repeatable && unchanged("") && std::ranges::all_of(read.entities, unchanged);
}

void ChangeLog::begin(const std::vector<Change>& changes) {
  const std::scoped_lock lock(mutex_);
  for (const Change& change : changes) {
    if (change.kind == Change::Kind::row || change.kind == Change::Kind::gap) {
      changed_at_[change.kind == Change::Kind::row ? change.subject : ""] = revision_ + 1;
    }
  }
}

void ChangeLog::end() {
  ++revision_;
}

}  // namespace decant
