// A pour as the flat map of elements that json-render reads.
#include "base/text.hpp"
#include "pour/encoding.hpp"
#include "pour/members.hpp"
#include "pour/withheld.hpp"

namespace decant {

namespace {

/// json-render reads a key that starts with `$` as an expression, so data must not have one.
Value as_inert(const Value& data);

Value as_inert(const Record& data) {
  Record members;
  const Strings withheld = data[kWithheld].strings();
  for (const auto& [name, member] : data) {
    if (name != kWithheld && !has(withheld, name)) {
      members.set(name.starts_with('$') ? "_" + name : name, as_inert(member));
    }
  }
  return members;
}

Value as_inert(const Value& data) {
  if (data.is<Array>()) {
    Array items;
    for (const Value& item : data.array()) {
      items.push_back(as_inert(item));
    }
    return items;
  }
  return data.is<Record>() ? as_inert(data.record()) : data;
}

template <class T>
Value written(const T& member);

template <class T>
Record written_members(const T& object) {
  Record members;
  visit_members(object, [&](const char* name, const auto& m) { members.set(name, written(m)); });
  return members;
}

template <class T>
Value written(const T& member) {
  if constexpr (std::same_as<T, Value> || std::same_as<T, Record>) {
    return as_inert(member);
  } else if constexpr (std::convertible_to<T, Value>) {
    return member;
  } else if constexpr (requires { member.has_value(); }) {
    return member ? written(*member) : Value();
  } else if constexpr (requires { member.begin(); }) {
    Array items;
    for (const auto& item : member) {
      items.push_back(written(item));
    }
    return items;
  } else if constexpr (std::same_as<T, Item>) {
    Value item = as_inert(member.data);
    Record& fields = *item.get<Record>();
    fields.set("id", member.id);
    fields.set("title", member.title);
    fields.set("view", written_members(member));
    fields.set("actions", written(member.actions));
    return item;
  } else {
    return written_members(member);
  }
}

Record element(std::string_view type, Record props, const Strings& children = {}) {
  Record made{{"type", type}};
  made.set("props", std::move(props));
  made.set("children", children);
  return made;
}

Value or_null(const std::string& text) {
  return text.empty() ? Value() : Value(text);
}

}  // namespace

Value encode(const Pour& pour) {
  Strings children;
  for (const Part& part : pour.parts) {
    children.push_back(part.id);
  }
  children.emplace_back("chips");

  Record elements;
  Record verify;
  elements.set("pour", element("pour", {{"phrase", pour.phrase}, {"said", pour.said}}, children));
  for (const Part& part : pour.parts) {
    Record props = std::visit([](const auto& body) { return written_members(body); }, part.body);
    props.set("heading", part.heading);
    props.set("actions", written(part.actions));
    elements.set(part.id, element(type_of(part), std::move(props)));
    verify.set(part.id, written(part.verify));
  }
  elements.set("chips", element("chips", {{"chips", written(pour.chips)}}));

  Record encoded{{"root", "pour"}};
  encoded.set("elements", std::move(elements));
  Record state;
  state.set("verify", std::move(verify));
  state.set("understood", written(pour.understood));
  state.set("done", pour.done);
  encoded.set("state", std::move(state));
  return encoded;
}

Value encode(const Reply& reply) {
  Record encoded{{"turn", or_null(reply.turn)},  {"kind", kind_name(reply.kind)},
                 {"area", or_null(reply.area)},  {"shape", or_null(reply.shape)},
                 {"args", reply.args},           {"address", reply.address},
                 {"place", or_null(reply.place)}};
  encoded.set("pour", encode(reply.pour));
  return encoded;
}

}  // namespace decant
