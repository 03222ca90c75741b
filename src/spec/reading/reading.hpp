// The stages of loading a spec. Each records its faults on the nodes and goes on.
#pragma once

#include <map>
#include <vector>

#include "spec/document.hpp"
#include "spec/spec.hpp"

namespace decant {

struct Mount {
  Node line;  ///< In the spec.
  Node root;  ///< Of its connector.json.
  Record settings;
};

/// A spec as it is being read, with where each of its shapes was written.
struct Loading {
  Spec spec;
  Faults faults;
  Strings entity_names;
  std::vector<Mount> mounts;
  Strings own_names;                       ///< The shapes and areas that spec.json itself declares.
  std::map<std::string, Node> area_files;  ///< Each area.json, by the name of its area.
  std::map<std::string, Node> sources;
  std::map<std::string, Shape> pages;  ///< By path, until they are placed.
  std::optional<Node> handover;        ///< The root of builtin/handover.json, if it is switched on.
  std::vector<std::pair<std::string, Node>> trail_questions;  ///< Checked once all names are known.
};

template <class Range>
Strings names_of(const Range& range) {
  Strings names;
  for (const auto& member : range) {
    names.push_back(member.name);
  }
  return names;
}

/// areas.cpp: the area.json that a line names with `from`, or else the line itself. Nothing if that
/// file cannot be read.
std::optional<Node> read_area_file(const Node& line, Loading& loading);
/// Adds the sentences of each examples.txt. Needs every shape to have been read.
void read_example_files(Loading& loading);

/// connectors.cpp
void find_mounts(const Node& shapes, Loading& loading);
/// The application's entities or calls, then those of its connectors that it does not override.
std::vector<Node> declarations(const Node& root, const std::string& key, const Loading& loading);
/// The settings of the connector in whose file the node stands.
Record settings_for(const Node& node, const Loading& loading);
void read_mail_templates(Loading& loading);

/// fields.cpp
Field read_field(const Node& node, const Loading& loading);
std::vector<Field> read_fields(const Node& node, const Loading& loading);
/// Faults a key that could not follow a `$` or name a column.
void check_identifier(const Node& node);

/// entities.cpp: each node is one entity's declaration.
void read_entities(const std::vector<Node>& nodes, Loading& loading);

/// guests.cpp
GuestCaps read_guest_caps(const Node& node);
/// Gives each entity that has a `claim` its shape `disown<Entity>`. Needs every plan.
void add_disowning_shapes(Spec& spec);

/// calls.cpp
Call read_call(const Node& node, const Loading& loading);
/// Adds the calls that steps name and nothing declares, from the files that have their names.
void find_calls(Loading& loading);
Reach read_reach(const Node& node);

/// shapes.cpp: the tree of areas and shapes with their guards, words and inputs.
void read_shapes(const Node& shapes, Loading& loading);
/// Takes the markup out of "add [two](qty) mugs".
Example read_example(const Node& node, const Shape& shape);
Predicate read_predicate(const Node& node, Loading& loading);

/// plans.cpp: needs every shape to have been read.
void read_plan(const Node& node, Shape& shape, const Spec& spec);
/// Faults each `$name` that is not an argument or among `others`.
void check_references(const Node& node, const Shape& shape, Strings others);
/// Faults the shapes that call each other in a ring. Needs every plan.
void check_call_cycles(const Loading& loading);

/// occasions.cpp
bool runs_by_itself(const Node& shape);
void read_occasions(const Node& node, Shape& shape, const Spec& spec);

/// links.cpp: parts, chips, wording and the address. Needs the plan, and the areas around it.
void read_links(const Node& node, Shape& shape, const Loading& loading);

/// pages.cpp: reading needs the areas, and placing needs every address.
void read_pages(Loading& loading);
void place_pages(Loading& loading);

/// handover.cpp: in this order, before the entities, before the spec's own shapes, and after them.
void open_handover(const Node& key, Loading& loading);
void add_staff_persona(Loading& loading);
void read_handover_shapes(Loading& loading);
/// Settles `Spec::person`. Needs the links.
void choose_person(const Node& key, Loading& loading);

}  // namespace decant
