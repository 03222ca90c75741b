#include "base/value.hpp"

#include <algorithm>
#include <atomic>
#include <map>

#include "base/text.hpp"

namespace decant {

namespace {

constexpr size_t kFirstEntries = 7;
constexpr size_t kMostScanned = 32;

template <class T>
const T& held_or_empty(const T* held) {
  static const T empty;
  return held ? *held : empty;
}

}  // namespace

struct Record::Entries {
  std::optional<size_t> place_of(std::string_view name) const {
    if (!places.empty()) {
      const auto found = places.find(name);
      return found == places.end() ? std::nullopt : std::optional(found->second);
    }
    // Most names differ in their length or their first letter, which spares a call to compare them.
    for (size_t place = 0; place < list.size(); ++place) {
      const std::string& known = list[place].first;
      if (known.size() == name.size() && (name.empty() || (known[0] == name[0] && known == name))) {
        return place;
      }
    }
    return std::nullopt;
  }

  void append(std::string name, Value value) {
    // Growing one, two, four would move most of a small record's entries several times.
    list.reserve(kFirstEntries);
    list.emplace_back(std::move(name), std::move(value));
    while (list.size() > kMostScanned && places.size() < list.size()) {
      places.emplace(list[places.size()].first, places.size());
    }
  }

  Share copy() const {
    Share other(new Entries);
    other->list.reserve(list.size() + 1);
    other->list.insert(other->list.end(), list.begin(), list.end());
    other->places = places;
    return other;
  }

  std::vector<Entry> list;
  /// Empty while the list is short. A tree, since a visitor could choose names whose hashes
  /// collide.
  std::map<std::string, size_t, std::less<>> places;
  std::atomic<size_t> owners = 1;
  bool lent = false;  ///< Someone may hold a pointer through which a value can change.
};

void Record::Release::operator()(Entries* entries) const {
  if (entries->owners.fetch_sub(1, std::memory_order_acq_rel) == 1) {
    delete entries;
  }
}

// Defined here so that the variant's machinery is compiled once, not in every file.
Record::Record() = default;
Record::Record(Record&&) noexcept = default;
Record::~Record() = default;

Record::Record(std::initializer_list<Entry> entries) {
  for (const auto& [name, value] : entries) {
    set(name, value);
  }
}

Record::Record(const Record& other) {
  if (other.entries_ && other.entries_->lent) {
    entries_ = other.entries_->copy();
  } else if (other.entries_) {
    other.entries_->owners.fetch_add(1, std::memory_order_relaxed);
    entries_.reset(other.entries_.get());
  }
}

// Both assignments go through a temporary, because the other record may live inside this one.
Record& Record::operator=(const Record& other) {
  return *this = Record(other);
}

Record& Record::operator=(Record&& other) noexcept {
  Record taken(std::move(other));
  entries_.swap(taken.entries_);
  former_.swap(taken.former_);
  return *this;
}

Record::Entries& Record::own() {
  if (!entries_) {
    entries_.reset(new Entries);
  } else if (entries_->owners.load(std::memory_order_acquire) > 1) {
    former_ = std::exchange(entries_, entries_->copy());
  }
  return *entries_;
}

const Value& Record::operator[](std::string_view name) const {
  return held_or_empty(find(name));
}

const Value* Record::find(std::string_view name) const {
  const auto place = entries_ ? entries_->place_of(name) : std::nullopt;
  return place ? &entries_->list[*place].second : nullptr;
}

Value* Record::find(std::string_view name) {
  const auto place = entries_ ? entries_->place_of(name) : std::nullopt;
  if (!place) {
    return nullptr;
  }
  Entries& entries = own();
  entries.lent = true;
  return &entries.list[*place].second;
}

void Record::set(std::string_view name, Value value) {
  Entries& entries = own();
  if (const auto place = entries.place_of(name)) {
    entries.list[*place].second = std::move(value);
  } else {
    entries.append(std::string(name), std::move(value));
  }
}

void Record::merge(const Record& other) {
  // A copy, since the other record may live inside this one.
  for (const auto& [name, value] : Record(other)) {
    set(name, value);
  }
}

void Record::erase(std::string_view name) {
  const auto gone = entries_ ? entries_->place_of(name) : std::nullopt;
  if (!gone) {
    return;
  }
  Entries& entries = own();
  entries.places.erase(entries.list[*gone].first);
  entries.list.erase(entries.list.begin() + static_cast<ptrdiff_t>(*gone));
  if (entries.list.size() <= kMostScanned) {
    entries.places.clear();
  }
  for (auto& [known, place] : entries.places) {
    place -= place > *gone ? 1 : 0;
  }
}

bool Record::empty() const {
  return size() == 0;
}

size_t Record::size() const {
  return entries_ ? entries_->list.size() : 0;
}

const Record::Entry* Record::begin() const {
  return entries_ ? entries_->list.data() : nullptr;
}

const Record::Entry* Record::end() const {
  return begin() + size();
}

bool Record::operator==(const Record& other) const {
  const auto agrees = [&](const Entry& entry) {
    const Value* theirs = other.find(entry.first);
    return theirs && *theirs == entry.second;
  };
  return entries_ == other.entries_ ||
         (size() == other.size() && std::all_of(begin(), end(), agrees));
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
