#include "pour/catalog.hpp"

#include "pour/members.hpp"

namespace decant {

namespace {

/// In the order of `Part::Body`.
constexpr std::array<std::string_view, kPartTypes.size()> kPartDescriptions{
    "Several items, with any totals and paging, perhaps as a table or a chart",
    "One item in brief",
    "One item in full, with what it holds or comes as",
    "Items side by side",
    "An item and its events",
    "A few words",
    "What a confirmed write did",
    "A shape's arguments: post {shape, args} to change them",
    "A proposed write: post {confirm: token} to make it, or {cancel: true}",
    "A part that is still awaited",
    "A part that could not be made"};

Record of_type(std::string_view type) {
  return {{"type", type}};
}

Record object_schema(const Record& properties, bool open = false) {
  Strings required;
  for (const auto& [name, property] : properties) {
    required.push_back(name);
  }
  return {{"type", "object"},
          {"properties", properties},
          {"required", required},
          {"additionalProperties", open}};
}

template <class T>
Record schema_of();

template <class T>
Record member_schemas() {
  Record properties;
  const T sample{};
  visit_members(sample, [&]<class Member>(const char* name, const Member& /*member*/) {
    properties.set(name, schema_of<Member>());
  });
  return properties;
}

template <class T>
Record schema_of() {
  if constexpr (std::same_as<T, Value>) {
    return {};
  } else if constexpr (std::same_as<T, Record>) {
    return object_schema({}, true);
  } else if constexpr (std::same_as<T, std::string>) {
    return of_type("string");
  } else if constexpr (std::same_as<T, double>) {
    return of_type("number");
  } else if constexpr (std::integral<T>) {
    return of_type(std::same_as<T, bool> ? "boolean" : "integer");
  } else if constexpr (requires(T maybe) { maybe.has_value(); }) {
    return {{"anyOf", Array{schema_of<typename T::value_type>(), of_type("null")}}};
  } else if constexpr (requires(T list) { list.begin(); }) {
    return {{"type", "array"}, {"items", schema_of<typename T::value_type>()}};
  } else if constexpr (std::same_as<T, Item>) {
    return object_schema({{"id", of_type("string")},
                          {"title", of_type("string")},
                          {"view", object_schema(member_schemas<Item>())},
                          {"actions", schema_of<std::vector<Chip>>()}},
                         true);
  } else {
    return object_schema(member_schemas<T>());
  }
}

Record component(std::string_view description, const Record& props, const Strings& slots = {}) {
  return {{"description", description}, {"slots", slots}, {"props", object_schema(props)}};
}

template <size_t Index = 0>
void add_part_components(Record& components) {
  if constexpr (Index < kPartTypes.size()) {
    Record props = member_schemas<std::variant_alternative_t<Index, Part::Body>>();
    props.set("heading", of_type("string"));
    props.set("actions", schema_of<std::vector<Chip>>());
    components.set(kPartTypes[Index], component(kPartDescriptions[Index], props));
    add_part_components<Index + 1>(components);
  }
}

}  // namespace

Value component_catalog() {
  Record components;
  components.set(
      "pour", component("One turn's answer: its parts, then its chips",
                        {{"phrase", of_type("string")}, {"said", of_type("string")}}, {"default"}));
  add_part_components(components);
  components.set("chips", component("Next steps: post a chip's {shape, args} to take it",
                                    {{"chips", schema_of<std::vector<Chip>>()}}));
  return Record{{"components", components}, {"actions", Record()}};
}

}  // namespace decant
