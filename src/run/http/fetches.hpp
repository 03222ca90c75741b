// The `http` reads of one request, made side by side while it holds no thread or snapshot.
#pragma once

#include <memory>

#include "base/task.hpp"
#include "run/outcome.hpp"

namespace decant {

class HttpClient;

/// Use it on one strand.
class Fetches {
 public:
  Fetches(std::shared_ptr<const Spec> spec, HttpClient& client);

  /// Starts those that are not under way, and waits until one more has arrived or failed.
  Task<> await_any(Strings wanted);
  OutsideAnswers arrived() const;

 private:
  struct State;
  static Task<> fetch_one(std::shared_ptr<State> state, std::string key);

  std::shared_ptr<State> state_;
};

}  // namespace decant
