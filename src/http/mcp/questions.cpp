#include "http/mcp/questions.hpp"

#include "base/ids.hpp"

namespace decant {

std::shared_ptr<OpenQuestions::Question> OpenQuestions::open() {
  const auto owned = std::make_shared<Question>();
  owned->id = random_id("q_", 40);
  const std::scoped_lock lock(mutex_);
  open_[owned->id] = owned.get();
  return {owned.get(), [this, owned](Question* /*owned*/) {
            const std::scoped_lock closing(mutex_);
            open_.erase(owned->id);
          }};
}

bool OpenQuestions::answer(const std::string& id, Value answer) {
  const std::scoped_lock lock(mutex_);
  const auto found = open_.find(id);
  if (found == open_.end() || found->second->answer) {
    return false;
  }
  found->second->answer = std::move(answer);
  found->second->bell.ring();
  return true;
}

std::optional<Value> OpenQuestions::answer_to(const Question& question) {
  const std::scoped_lock lock(mutex_);
  return question.answer;
}

}  // namespace decant
