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
  Strings found_calls;                 ///< Those that nothing declares.
  std::map<std::string, Shape> pages;  ///< By path, until they are placed.
  std::vector<Node> builtins;  ///< The roots of the files under builtin/ that are switched on.
  bool hands_over = false;
  bool manages = false;   ///< Some area has `manage`.
  Strings open_personas;  ///< Those that a visitor with no role can come to.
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

/// The sentences of a language's own examples.txt.
void read_examples_in(Language& language, Loading& loading);

/// languages.cpp: first of all, and last.
void read_languages(const Node& listed, Loading& loading);
void read_translations(Loading& loading);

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

/// personas.cpp: with each entity's `only`, which needs the entities.
void read_personas(const Node& personas, Loading& loading);
void read_restrictions(const std::vector<Node>& entities, Loading& loading);
/// The personas that someone with this role, or with none, can come to.
Strings personas_of_role(const Spec& spec, std::string_view role);

/// shorthand.cpp: the shape with its short forms written out.
Node written_out(const Node& node);

/// layouts.cpp: `as`, `columns` and `show`.
void read_layout(const Node& node, Shape& shape);

/// manage.cpp: makes the shapes of each area's `manage`, once the authors' own have been read.
void read_managed(Loading& loading);
/// managed_links.cpp: their parts and chips. Needs the links of every area.
void link_managed(Spec& spec);
/// Lets an area with `manage` and no `data` use what it manages.
void grant_managed_data(const Node& node, const Shape& parent, Shape& area, const Loading& loading);

/// builtins.cpp: a file under builtin/, with each "$name" of `values` in it replaced by its JSON.
Node read_builtin(const std::string& file, const Record& values, Loading& loading);
void add_builtin_mail(const std::string& name, Spec& spec);
/// Signing in and out, where something built in needs it and no shape offers it.
void read_account_shapes(Loading& loading);

/// owner.cpp: in this order, before the entities, after the spec's own shapes, and last.
void read_roles(const Node& key, Loading& loading);
void read_owner_shapes(Loading& loading);
void finish_owner_shapes(Spec& spec);

/// guests.cpp
Settings read_settings(const Node& node);
/// The environment variables that they name.
Strings variables_of(const Settings& settings);
GuestCaps read_guest_caps(const Node& node);
/// Gives each entity that has a `claim` its shape `disown<Entity>`. Needs every plan.
void add_disowning_shapes(Spec& spec);
void word_disowning_shape(const Entity& entity, const Locale& locale, Shape& shape);

/// calls.cpp
Call read_call(const Node& node, const Loading& loading);
/// Adds the calls that steps name and nothing declares, from the files that have their names.
void find_calls(Loading& loading);
/// The same for one name, which `node` holds.
void find_call(const Node& node, const Shape& shape, Loading& loading);
Reach read_reach(const Node& node);

/// shapes.cpp: the tree of areas and shapes with their guards, words and inputs.
void read_shapes(const Node& shapes, Loading& loading);
/// The names given, each of which must be among `known`, and among those that the parent has.
Strings narrowed(const Node& node, const Strings& known, const Strings& inherited,
                 const std::string& what, const Shape& parent);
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
