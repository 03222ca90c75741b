// Data whose type only the spec knows: rows, arguments and answers.
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "base/money.hpp"

namespace decant {

class Value;
using Array = std::vector<Value>;
using Strings = std::vector<std::string>;

/// Named values, in the order in which they were set. Copies share their entries until one of them
/// changes, so copying is cheap, and each copy may go to a thread of its own.
class Record {
 public:
  using Entry = std::pair<std::string, Value>;

  Record();
  Record(std::initializer_list<Entry> entries);
  Record(const Record&);
  Record(Record&&) noexcept;
  Record& operator=(const Record&);
  Record& operator=(Record&&) noexcept;
  ~Record();

  /// Null when there is no such name.
  const Value& operator[](std::string_view name) const;
  const Value* find(std::string_view name) const;
  /// For changing a value in place. From then on, copies of this record share nothing with it.
  Value* find(std::string_view name);
  bool contains(std::string_view name) const { return find(name) != nullptr; }

  void set(std::string_view name, Value value);
  /// Sets each of the other's entries.
  void merge(const Record& other);
  void erase(std::string_view name);

  bool empty() const;
  size_t size() const;
  const Entry* begin() const;
  const Entry* end() const;

  /// The order does not count.
  bool operator==(const Record& other) const;

 private:
  struct Entries;
  struct Release {
    void operator()(Entries* entries) const;
  };
  using Share = std::unique_ptr<Entries, Release>;

  /// The entries, copied first if another record has them too.
  Entries& own();

  Share entries_;  ///< Null when it has never had any.
  /// Those that `own` last copied. A caller may still hold a reference into them.
  Share former_;
};

/// JSON's kinds, and Money. Dates and times are strings, spelled as in base/calendar.hpp.
/// Reading a value as another kind gives that kind's empty value, so check with `is` where it
/// matters. Beware of `Array{an_array}`, which copies rather than nests.
class Value {
 public:
  Value();
  Value(std::nullptr_t);
  Value(std::same_as<bool> auto flag) : held_(flag) {}
  template <std::integral T>
    requires(!std::same_as<T, bool> && !std::same_as<T, char>)
  Value(T number) : held_(static_cast<int64_t>(number)) {}
  Value(double number);
  Value(Money money);
  Value(std::string text);
  Value(std::string_view text);
  Value(const char* text);
  Value(Array items);
  Value(const Strings& texts);
  Value(Record record);
  Value(const Value&);
  Value(Value&&) noexcept;
  Value& operator=(const Value&);
  Value& operator=(Value&&) noexcept;
  ~Value();

  /// T is bool, int64_t, double, Money, std::string, Array or Record.
  template <class T>
  bool is() const {
    return std::holds_alternative<T>(held_);
  }
  template <class T>
  const T* get() const {
    return std::get_if<T>(&held_);
  }
  template <class T>
  T* get() {
    return std::get_if<T>(&held_);
  }
  bool is_null() const { return held_.index() == 0; }
  bool is_number() const { return is<int64_t>() || is<double>() || is<Money>(); }

  /// False for null, false, zero, and an empty string, array or record.
  bool truthy() const;
  int64_t integer() const;
  /// Any number, money in major units.
  double number() const;
  const std::string& text() const;
  const Array& array() const;
  const Record& record() const;
  /// The strings of an array.
  Strings strings() const;
  /// The same, or a lone string as a list of one.
  Strings texts() const { return is<std::string>() ? Strings{text()} : strings(); }

  const Value& operator[](std::string_view name) const { return record()[name]; }
  /// Follows names and indexes: "lines.0.qty". Null where the path leads nowhere.
  const Value& at(std::string_view path) const;

  /// Numbers of different kinds are equal when they are the same amount.
  bool operator==(const Value& other) const;

 private:
  std::variant<std::monostate, bool, int64_t, double, Money, std::string, Array, Record> held_;
};

}  // namespace decant
