#include "base/json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <ostream>

#include "base/text.hpp"

namespace decant {

namespace {

using Json = nlohmann::ordered_json;

/// Builds a Value from the parser's events, with no document in between.
class ValueBuilder : public nlohmann::json_sax<Json> {
 public:
  bool null() override { return add(nullptr); }
  bool boolean(bool flag) override { return add(flag); }
  bool number_integer(int64_t number) override { return add(number); }
  bool number_unsigned(uint64_t number) override {
    return number <= INT64_MAX ? add(number) : add(static_cast<double>(number));
  }
  bool number_float(double number, const std::string& /*spelling*/) override { return add(number); }
  bool string(std::string& text) override { return add(std::move(text)); }
  bool binary(Json::binary_t& /*bytes*/) override { return false; }
  bool start_object(size_t /*size*/) override { return open(Record{}); }
  bool start_array(size_t /*size*/) override { return open(Array{}); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(std::string& name) override {
    open_.back().key = std::move(name);
    return true;
  }

  bool parse_error(size_t /*at*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    // Leaves out the library's error number, and the echo of the input, which may not be text.
    const std::string_view what = error.what();
    fault = what.substr(what.find("] ") + 2);
    fault.resize(std::min(fault.size(), fault.find("; last read")));
    return false;
  }

  Value whole;
  std::string fault;

 private:
  struct Open {
    Value container;
    std::string key;
  };

  bool add(Value value) {
    if (open_.empty()) {
      whole = std::move(value);
    } else if (auto* items = open_.back().container.get<Array>()) {
      items->push_back(std::move(value));
    } else {
      open_.back().container.get<Record>()->set(open_.back().key, std::move(value));
    }
    return true;
  }

  bool open(Value container) {
    if (open_.size() == kMaxJsonDepth) {
      fault = fmt::format("nested more than {} deep", kMaxJsonDepth);
      return false;
    }
    open_.push_back({std::move(container)});
    return true;
  }

  bool close() {
    Value container = std::move(open_.back().container);
    open_.pop_back();
    return add(std::move(container));
  }

  std::vector<Open> open_;
};

/// Writes a Value with no document in between. The library spells what is hard to spell.
class JsonWriter {
 public:
  explicit JsonWriter(int indent) : indent_(indent) {}

  void write(const Value& value) {
    if (const auto* string = value.get<std::string>()) {
      write_string(*string);
    } else if (const auto* record = value.get<Record>()) {
      write_each("{}", *record, [&](const Record::Entry& entry) {
        write_string(entry.first);
        text += indent_ < 0 ? ":" : ": ";
        write(entry.second);
      });
    } else if (const auto* items = value.get<Array>()) {
      write_each("[]", *items, [&](const Value& item) { write(item); });
    } else if (const auto* flag = value.get<bool>()) {
      text += *flag ? "true" : "false";
    } else if (const auto* whole = value.get<int64_t>()) {
      text += std::to_string(*whole);
    } else {
      text += value.is_null() ? "null" : Json(value.number()).dump();
    }
  }

  std::string text;

 private:
  void write_string(const std::string& string) {
    const auto is_plain = [](unsigned char c) { return c >= ' ' && c != '"' && c != '\\'; };
    if (std::ranges::all_of(string, is_plain) && valid_utf8(string)) {
      text += '"';
      text += string;
      text += '"';
    } else {
      text += Json(string).dump(-1, ' ', false, Json::error_handler_t::replace);
    }
  }

  template <class Members, class Write>
  void write_each(const char* brackets, const Members& members, const Write& write_member) {
    text += brackets[0];
    ++depth_;
    for (bool first = true; const auto& member : members) {
      if (!std::exchange(first, false)) {
        text += ',';
      }
      break_line();
      write_member(member);
    }
    --depth_;
    if (!members.empty()) {
      break_line();
    }
    text += brackets[1];
  }

  void break_line() {
    if (indent_ >= 0) {
      text.append(1, '\n').append(depth_ * indent_, ' ');
    }
  }

  int indent_;
  size_t depth_ = 0;
};

}  // namespace

Result<Value> parse_json(std::string_view text, JsonComments comments) {
  ValueBuilder builder;
  if (!Json::sax_parse(text, &builder, Json::input_format_t::json, true,
                       comments == JsonComments::allow)) {
    return Error{"invalid_json", "not valid JSON: " + builder.fault};
  }
  return std::move(builder.whole);
}

std::string to_json(const Value& value, int indent) {
  JsonWriter writer(indent);
  writer.write(value);
  return std::move(writer.text);
}

std::ostream& operator<<(std::ostream& out, const Value& value) {
  return out << to_json(value);
}

std::ostream& operator<<(std::ostream& out, const Record& record) {
  return out << Value(record);
}

}  // namespace decant
