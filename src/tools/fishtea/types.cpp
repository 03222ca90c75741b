// The flat format's types, and which entity a plain `id` points to.
#include "base/text.hpp"
#include "tools/fishtea/flat.hpp"

namespace decant {

namespace {

bool is_long_form(const Value& type) {
  const Strings keys{"type", "doc", "min", "max", "values", "default"};
  return type["type"].truthy() &&
         std::ranges::all_of(type.record(), [&](const auto& one) { return has(keys, one.first); });
}

const Value& short_form(const Value& type) {
  return is_long_form(type) ? type["type"] : type;
}

const Value& element_of(const Value& type) {
  const Value& plain = short_form(type);
  return plain.is<Array>() ? short_form(plain.at("0")) : plain;
}

Value carry_plain(const Flat& flat, const Value& type, const std::string& entity) {
  if (type.is<Array>()) {
    return Array(1, carry_plain(flat, element_of(type), entity));
  }
  if (type.is<Record>()) {
    Record members;
    for (const auto& [name, member] : type.record()) {
      members.set(name, carry_type(flat, member));
    }
    return members;
  }
  const std::string base = base_of(type);
  const bool is_row = flat.old["entities"].record().contains(base) && !has(kTypeNames, base);
  if (!is_row && (base != "id" || entity.empty())) {
    return type;
  }
  return (entity.empty() ? "json" : entity) + std::string(trim(type.text()).substr(base.size()));
}

}  // namespace

bool is_list_type(const Value& type) {
  const std::string& text = short_form(type).text();
  return short_form(type).is<Array>() || text.find("[]") < text.find('=');
}

std::string base_of(const Value& type) {
  const std::string& text = element_of(type).text();
  return std::string(trim(std::string_view(text).substr(0, text.find_first_of("[?="))));
}

Record members_of(const Flat& flat, const Value& type) {
  const Value& element = element_of(type);
  return (element.is<Record>() ? element : flat.old["entities"][base_of(type)]["fields"]).record();
}

Value type_at(const Flat& flat, const Value& type, const Strings& path) {
  Value found = type;
  for (const std::string& name : path) {
    if (!parse_integer(name)) {
      found = Value(members_of(flat, found)[name]);
    }
  }
  return found;
}

std::string entity_named_by(const Flat& flat, std::string_view name) {
  std::string words = " " + name_as_words(name);
  if (!words.ends_with(" id") && !words.ends_with(" ids")) {
    return {};
  }
  words.erase(words.rfind(' '));
  std::string longest;
  Strings longer;
  for (const auto& [entity, declared] : flat.old["entities"].record()) {
    const std::string own = " " + name_as_words(entity);
    if ((words.ends_with(own) || (words + "s").ends_with(own)) && entity.size() > longest.size()) {
      longest = entity;
    } else if (!words.empty() && own.ends_with(words)) {
      longer.push_back(entity);
    }
  }
  // `relatedNoteId` is a note, and `lineId` an invoiceLine if nothing else is a line.
  const std::string entity = longest.empty() && longer.size() == 1 ? longer[0] : longest;
  return has(kTypeNames, entity) ? "" : entity;
}

Value carry_type(const Flat& flat, const Value& type, const std::string& entity) {
  Value plain = carry_plain(flat, short_form(type), entity);
  // A record with a member named `type` would read as the long form.
  if (!is_long_form(type) && !plain.record().contains("type")) {
    return plain;
  }
  Record whole = is_long_form(type) ? type.record() : Record();
  whole.set("type", plain);
  return whole;
}

Value optional_type(const Value& type) {
  if (is_long_form(type)) {
    Record whole = type.record();
    whole.set("type", optional_type(type["type"]));
    return whole;
  }
  if (!type.is<std::string>()) {
    return "json?";
  }
  return has(type.text(), '?') || has(type.text(), '=') ? type : Value(type.text() + "?");
}

}  // namespace decant
