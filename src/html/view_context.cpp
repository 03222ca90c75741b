#include "html/view_context.hpp"

#include "base/json.hpp"

namespace decant {

namespace {

const Value* member_of(const Value& value, std::string_view name) {
  static const Value yes = true;
  static const Value no = false;
  if (const Value* member = value.record().find(name); member || !name.ends_with('?')) {
    return member;
  }
  const Value& list = value[name.substr(0, name.size() - 1)];
  return !list.is<Array>() ? nullptr : list.truthy() ? &yes : &no;
}

const Value* follow(const Value& value, std::string_view path) {
  const size_t dot = path.find('.');
  const Value* member = member_of(value, path.substr(0, dot));
  return member && dot != std::string_view::npos ? follow(*member, path.substr(dot + 1)) : member;
}

/// A record, and each item of a list, is a mere `true`: `push` finds what it stands for.
ViewContext::Data data_of(const Value& value, const Locale& locale) {
  if (value.is<Array>()) {
    return kainjow::mustache::list(value.array().size(), true);
  }
  if (value.is_number()) {
    return value.is<Money>() ? locale.display(value) : to_json(value);
  }
  if (!value.text().empty()) {
    return value.text();
  }
  return value.is<Record>() || value.truthy();
}

}  // namespace

void ViewContext::push(const Data* data) {
  const Section& outer = sections_.back();
  const Data& given = outer.converted;
  sections_.push_back(
      {data == &given ? outer.found : &outer.found->array()[data - given.list_value().data()]});
}

const ViewContext::Data* ViewContext::get(const std::string& name) const {
  Section& inner = sections_.back();
  inner.found = name == "." ? inner.value : nullptr;
  for (auto section = sections_.rbegin(); !inner.found && section != sections_.rend(); ++section) {
    inner.found = follow(*section->value, name);
  }
  if (!inner.found) {
    return nullptr;
  }
  inner.converted = data_of(*inner.found, locale_);
  return &inner.converted;
}

}  // namespace decant
