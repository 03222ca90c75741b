// The sentences that the owner has taught. They are rows, so that every node learns them.
#pragma once

#include "db/connection.hpp"
#include "spec/spec.hpp"

namespace decant {

/// The subject of the change that is announced when they change.
inline constexpr std::string_view kLessonsChanged = "_lessons";

struct StoredLesson {
  std::string sentence;
  std::string shape;
  Instant at;

  bool operator==(const StoredLesson&) const = default;
};

/// The same for two sentences that differ only in case, accents and marks.
std::string lesson_key(std::string_view sentence);

/// The newest first.
Result<std::vector<StoredLesson>> read_lessons(Connection& connection);
/// The shape that these very words were taught as. Empty if there is none.
Result<std::string> taught_as(Connection& connection, std::string_view sentence);

Result<> store_lesson(Transaction& transaction, const StoredLesson& lesson);
/// Whether there was one.
Result<bool> remove_lesson(Transaction& transaction, std::string_view sentence);

/// The spec with each lesson as one more example. One for a shape that is gone is left out.
std::shared_ptr<const Spec> with_lessons(std::shared_ptr<const Spec> spec,
                                         const std::vector<StoredLesson>& lessons);

}  // namespace decant
