// Expected failures as values.
#pragma once

#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>

namespace decant {

struct Error {
  std::string code;     ///< Stable and in snake_case: programs match on it.
  std::string message;  ///< Names the cause and, where there is one, the way out.
  std::string field;    ///< The argument or column at fault, if one is.
};

/// A value, or the reason there is none. Reading the side that is absent throws.
template <class T = void, class E = Error>
class [[nodiscard]] Result {
 public:
  template <class U = T>
    requires(std::is_convertible_v<U &&, T> && !std::is_same_v<std::decay_t<U>, E>)
  Result(U&& value) : state_(std::in_place_index<1>, std::forward<U>(value)) {}
  Result(E error) : state_(std::in_place_index<0>, std::move(error)) {}

  explicit operator bool() const { return state_.index() == 1; }
  T& operator*() & { return std::get<1>(state_); }
  const T& operator*() const& { return std::get<1>(state_); }
  T operator*() && { return std::get<1>(std::move(state_)); }
  T* operator->() { return &std::get<1>(state_); }
  const T* operator->() const { return &std::get<1>(state_); }
  const E& error() const { return std::get<0>(state_); }

 private:
  std::variant<E, T> state_;
};

template <class E>
class [[nodiscard]] Result<void, E> {
 public:
  Result() = default;
  Result(E error) : error_(std::move(error)) {}

  explicit operator bool() const { return !error_; }
  void operator*() const {}
  const E& error() const { return error_.value(); }

 private:
  std::optional<E> error_;
};

}  // namespace decant

/// The value of a Result, or else returns its error. Not for coroutines.
#define TRY(...)                       \
  ({                                   \
    auto tried_result = (__VA_ARGS__); \
    if (!tried_result) {               \
      return tried_result.error();     \
    }                                  \
    *std::move(tried_result);          \
  })
