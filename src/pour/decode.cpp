// A pour, read back from its JSON.
#include <algorithm>

#include "pour/encoding.hpp"
#include "pour/members.hpp"

namespace decant {

namespace {

template <class T>
void read_into(T& member, const Value& encoded);

template <class T>
void read_members(T& object, const Value& encoded) {
  visit_members(object, [&](const char* name, auto& member) { read_into(member, encoded[name]); });
}

template <class T>
void read_into(T& member, const Value& encoded) {
  if constexpr (std::same_as<T, Value>) {
    member = encoded;
  } else if constexpr (std::same_as<T, double>) {
    member = encoded.number();
  } else if constexpr (std::same_as<T, bool> || std::same_as<T, int64_t> ||
                       std::same_as<T, std::string> || std::same_as<T, Record>) {
    member = encoded.is<T>() ? *encoded.get<T>() : T();
  } else if constexpr (requires { member.has_value(); }) {
    if (!encoded.is_null()) {
      read_into(member.emplace(), encoded);
    }
  } else if constexpr (requires { member.begin(); }) {
    for (const Value& item : encoded.array()) {
      read_into(member.emplace_back(), item);
    }
  } else if constexpr (std::same_as<T, Item>) {
    member.id = encoded["id"].text();
    member.title = encoded["title"].text();
    read_members(member, encoded["view"]);
    read_into(member.actions, encoded["actions"]);
    member.data = encoded.record();
    for (const char* name : {"id", "title", "view", "actions"}) {
      member.data.erase(name);
    }
  } else {
    read_members(member, encoded);
  }
}

template <size_t index = 0>
Part::Body empty_body(std::string_view type) {
  if constexpr (index + 1 < kPartTypes.size()) {
    if (type != kPartTypes[index]) {
      return empty_body<index + 1>(type);
    }
  }
  return Part::Body(std::in_place_index<index>);
}

Pour decode_pour(const Value& encoded) {
  const Value& elements = encoded["elements"];
  Pour pour{elements.at("pour.props.phrase").text(), elements.at("pour.props.said").text()};
  for (const std::string& id : elements.at("pour.children").strings()) {
    const Value& props = elements[id]["props"];
    if (id == "chips") {
      read_into(pour.chips, props["chips"]);
      continue;
    }
    Part part{id, props["heading"].text(), empty_body(elements[id]["type"].text())};
    std::visit([&](auto& body) { read_members(body, props); }, part.body);
    read_into(part.actions, props["actions"]);
    read_into(part.verify, encoded["state"]["verify"][id]);
    pour.parts.push_back(std::move(part));
  }
  read_into(pour.understood, encoded["state"]["understood"]);
  pour.done = encoded["state"]["done"].truthy();
  return pour;
}

}  // namespace

Reply decode_reply(const Value& encoded) {
  const auto kind = std::ranges::find(kPourKinds, encoded["kind"].text()) - kPourKinds.begin();
  return {.turn = encoded["turn"].text(),
          .kind = static_cast<Reply::Kind>(kind),
          .area = encoded["area"].text(),
          .shape = encoded["shape"].text(),
          .args = encoded["args"].record(),
          .address = encoded["address"].text(),
          .place = encoded["place"].text(),
          .pour = decode_pour(encoded["pour"])};
}

}  // namespace decant
