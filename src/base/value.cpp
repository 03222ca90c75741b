#include "base/value.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace decant {

namespace {

constexpr size_t kFirstEntries = 7;

template <class T>
const T& held_or_empty(const T* held) {
  static const T empty;
  return held ? *held : empty;
}

}  // namespace

// Defined here so that the variant's machinery is compiled once, not in every file.
Record::Record() = default;
Record::Record(std::initializer_list<Entry> entries) : entries_(entries) {}
Record::Record(const Record&) = default;
Record::Record(Record&&) noexcept = default;
Record& Record::operator=(const Record&) = default;
Record& Record::operator=(Record&&) noexcept = default;
Record::~Record() = default;

const Value& Record::operator[](std::string_view name) const {
  return held_or_empty(find(name));
}

const Value* Record::find(std::string_view name) const {
  // Most names differ in their length or their first letter, which spares a call to compare them.
  const auto entry = std::ranges::find_if(entries_, [&](const Entry& each) {
    const std::string& known = each.first;
    return known.size() == name.size() && (name.empty() || (known[0] == name[0] && known == name));
  });
  return entry == entries_.end() ? nullptr : &entry->second;
}

Value* Record::find(std::string_view name) {
  return const_cast<Value*>(std::as_const(*this).find(name));
}

Value& Record::set(std::string_view name, Value value) {
  if (Value* existing = find(name)) {
    return *existing = std::move(value);
  }
  // Growing one, two, four would move most of a small record's entries several times.
  if (entries_.empty()) {
    entries_.reserve(kFirstEntries);
  }
  return entries_.emplace_back(name, std::move(value)).second;
}

void Record::merge(const Record& other) {
  for (const auto& [name, value] : other) {
    set(name, value);
  }
}

void Record::erase(std::string_view name) {
  std::erase_if(entries_, [&](const Entry& entry) { return entry.first == name; });
}

bool Record::empty() const {
  return entries_.empty();
}

size_t Record::size() const {
  return entries_.size();
}

const Record::Entry* Record::begin() const {
  return entries_.data();
}

const Record::Entry* Record::end() const {
  return entries_.data() + entries_.size();
}

bool Record::operator==(const Record& other) const {
  return size() == other.size() && std::ranges::all_of(entries_, [&](const Entry& entry) {
           const Value* theirs = other.find(entry.first);
           return theirs && *theirs == entry.second;
         });
}

Value::Value() = default;
Value::Value(std::nullptr_t) {}
Value::Value(double number) : held_(number) {}
Value::Value(Money money) : held_(money) {}
Value::Value(std::string text) : held_(std::move(text)) {}
Value::Value(std::string_view text) : held_(std::string(text)) {}
Value::Value(const char* text) : held_(std::string(text)) {}
Value::Value(Array items) : held_(std::move(items)) {}
Value::Value(const Strings& texts) : held_(Array(texts.begin(), texts.end())) {}
Value::Value(Record record) : held_(std::move(record)) {}
Value::Value(const Value&) = default;
Value::Value(Value&&) noexcept = default;
Value::~Value() = default;

// Both assignments go through a temporary, because the other value may live inside this one.
Value& Value::operator=(const Value& other) {
  return *this = Value(other);
}

Value& Value::operator=(Value&& other) noexcept {
  auto taken = std::move(other.held_);
  held_ = std::move(taken);
  return *this;
}

bool Value::truthy() const {
  if (const bool* flag = get<bool>()) {
    return *flag;
  }
  return number() != 0 || !text().empty() || !array().empty() || !record().empty();
}

int64_t Value::integer() const {
  const auto* whole = get<int64_t>();
  return whole ? *whole : 0;
}

double Value::number() const {
  if (const auto* money = get<Money>()) {
    return money->major();
  }
  const auto* real = get<double>();
  return real ? *real : static_cast<double>(integer());
}

const std::string& Value::text() const {
  return held_or_empty(get<std::string>());
}

const Array& Value::array() const {
  return held_or_empty(get<Array>());
}

const Record& Value::record() const {
  return held_or_empty(get<Record>());
}

Strings Value::strings() const {
  Strings texts;
  for (const Value& item : array()) {
    texts.push_back(item.text());
  }
  return texts;
}

const Value& Value::at(std::string_view path) const {
  if (path.empty()) {
    return *this;
  }
  const size_t dot = path.find('.');
  const std::string_view step = path.substr(0, dot);
  const std::string_view rest = dot == std::string_view::npos ? "" : path.substr(dot + 1);
  const auto index = parse_integer(step);
  if (index && *index >= 0 && *index < std::ssize(array())) {
    return array()[*index].at(rest);
  }
  return (*this)[step].at(rest);
}

bool Value::operator==(const Value& other) const {
  if (held_.index() != other.held_.index() && is_number() && other.is_number()) {
    return number() == other.number();
  }
  return held_ == other.held_;
}

}  // namespace decant
