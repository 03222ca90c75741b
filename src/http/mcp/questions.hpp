// The questions that are put to people through their AI clients, and not yet answered.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "base/value.hpp"
#include "http/bell.hpp"

namespace decant {

/// Safe to use from any thread. It must outlive what it gives out.
class OpenQuestions {
 public:
  struct Question {
    std::string id;  ///< Unguessable.
    Bell bell;
    std::optional<Value> answer;  ///< Read it with `answer_to`.
  };

  /// It is open for as long as the pointer is held.
  std::shared_ptr<Question> open();

  /// False if no such question is open.
  bool answer(const std::string& id, Value answer);
  std::optional<Value> answer_to(const Question& question);

 private:
  std::mutex mutex_;
  std::map<std::string, Question*> open_;
};

}  // namespace decant
