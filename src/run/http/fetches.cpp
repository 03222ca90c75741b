#include "run/http/fetches.hpp"

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/this_coro.hpp>

#include "base/json.hpp"
#include "base/text.hpp"
#include "run/http/http_call.hpp"

namespace decant {

/// Shared with each fetch, which may outlast the request.
struct Fetches::State {
  std::shared_ptr<const Spec> spec;
  HttpClient& client;
  Strings started;
  OutsideAnswers answers;
  Resume waiter;

  void settle(const std::string& key, const Result<Value>& answer) {
    answers.emplace(key, answer);
    if (waiter) {
      std::exchange(waiter, nullptr)();
    }
  }
};

Fetches::Fetches(std::shared_ptr<const Spec> spec, HttpClient& client)
    : state_(std::make_shared<State>(State{std::move(spec), client})) {}

Task<> Fetches::fetch_one(std::shared_ptr<State> state, std::string key) {
  const Spec& spec = *state->spec;
  const Value wanted = *parse_json(key);
  Task<Fetched> fetching =
      fetch(state->client, *spec.call(wanted.at("0").text()), wanted.at("1").record(),
            spec.business.locale, Deadline(spec.settings.part_deadline), "");
  const Fetched fetched = co_await std::move(fetching);
  state->settle(key, fetched.answer);
}

Task<> Fetches::await_any(Strings wanted) {
  const auto strand = co_await boost::asio::this_coro::executor;
  for (const std::string& key : wanted) {
    if (state_->answers.contains(key)) {
      co_return;
    }
    if (!has(state_->started, key)) {
      state_->started.push_back(key);
      boost::asio::co_spawn(
          strand, fetch_one(state_, key), [state = state_, key](const std::exception_ptr& failure) {
            if (failure) {
              state->settle(key, Error{"exception", "the call could not be made"});
            }
          });
    }
  }
  const std::function<void(Resume)> wait = [&](Resume resume) {
    const auto has_arrived = [&](const std::string& key) { return state_->answers.contains(key); };
    if (std::ranges::any_of(wanted, has_arrived)) {
      resume();
    } else {
      state_->waiter = std::move(resume);
    }
  };
  co_await until_resumed(wait);
}

OutsideAnswers Fetches::arrived() const {
  return state_->answers;
}

}  // namespace decant
