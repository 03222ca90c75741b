#include "trail/lessons.hpp"

#include "base/ids.hpp"
#include "base/text.hpp"
#include "language/words.hpp"

namespace decant {

std::string lesson_key(std::string_view sentence) {
  const Strings words = words_of(sentence);
  return sha256(words.empty() ? std::string(sentence) : join(words, " "));
}

Result<std::vector<StoredLesson>> read_lessons(Connection& connection) {
  std::vector<StoredLesson> lessons;
  for (const Array& row :
       TRY(connection.query("SELECT sentence, shape, at FROM lessons ORDER BY at DESC, id"))) {
    lessons.push_back({row[0].text(), row[1].text(), from_unix_ms(row[2].integer())});
  }
  return lessons;
}

Result<std::string> taught_as(Connection& connection, std::string_view sentence) {
  const auto rows =
      TRY(connection.query("SELECT shape FROM lessons WHERE id = $1", {lesson_key(sentence)}));
  return rows.empty() ? "" : rows[0][0].text();
}

Result<> store_lesson(Transaction& transaction, const StoredLesson& lesson) {
  TRY(remove_lesson(transaction, lesson.sentence));
  TRY(transaction.execute(
      "INSERT INTO lessons (id, sentence, shape, at) VALUES ($1, $2, $3, $4)",
      {lesson_key(lesson.sentence), lesson.sentence, lesson.shape, unix_ms(lesson.at)}));
  return {};
}

Result<bool> remove_lesson(Transaction& transaction, std::string_view sentence) {
  transaction.announce({Change::Kind::row, std::string(kLessonsChanged)});
  return TRY(transaction.execute("DELETE FROM lessons WHERE id = $1", {lesson_key(sentence)})) > 0;
}

std::shared_ptr<const Spec> with_lessons(std::shared_ptr<const Spec> spec,
                                         const std::vector<StoredLesson>& lessons) {
  if (lessons.empty()) {
    return spec;
  }
  auto taught = std::make_shared<Spec>(*spec);
  for (const StoredLesson& lesson : lessons) {
    if (lesson.shape == kUnsupportedLesson) {
      taught->unsupported.push_back(lesson.sentence);
    } else if (Shape* shape = named(taught->shapes, lesson.shape)) {
      shape->examples.push_back({lesson.sentence});
      shape->classify |= shape->managed.has_value();
    }
  }
  return taught;
}

}  // namespace decant
