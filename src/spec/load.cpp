#include "spec/load.hpp"

#include <fmt/core.h>

#include <ranges>
#include <tuple>

#include "base/text.hpp"
#include "spec/reading/reading.hpp"

namespace decant {

namespace {

/// False if the rest of the file cannot be read as this format.
bool check_version(const Node& root) {
  if (root["fishtea"] && !root["decant"]) {
    root["fishtea"].fault("old_format", "this spec is in the older, flat format",
                          "run `decant migrate` on it, which rewrites it with areas");
    return false;
  }
  if (root["decant"].value() != Value(1)) {
    root["decant"].fault("bad_version",
                         root["decant"] ? "this version of Decant reads only format 1"
                                        : "the spec does not give its format",
                         "start it with \"decant\": 1");
  }
  return true;
}

Business read_business(const Node& root) {
  const Node node = root["business"];
  node.expect_keys({"name", "tagline", "logo", "locale", "currency", "timezone", "languages"});
  Business business{node.required_text("name", "The Corner Shop"), node["tagline"].text(),
                    node["logo"].text()};
  const auto locale = Locale::make(node["locale"].text("en-US"), node["currency"].text("USD"),
                                   node["timezone"].text("UTC"));
  if (locale) {
    business.locale = *locale;
  } else {
    node[locale.error().field].fault("bad_locale", locale.error().message,
                                     "write them as \"en-GB\", \"EUR\" and \"Europe/Paris\"");
  }
  return business;
}

void read_front(const Node& root, Spec& spec) {
  spec.unsupported = root["unsupported"].texts();
  spec.hints = root["hints"].texts();
  spec.home = root["home"].text();
  if (const Shape* home = spec.shape(spec.home);
      root["home"] && (!home || home->effect == Effect::write)) {
    root["home"].fault("unknown_name", fmt::format("\"{}\" is not an area or a read", spec.home),
                       suggest_among(spec.home, spec.top));
  }
  for (const Node& redirect : root["redirects"].members()) {
    const std::string to = redirect.text("/");
    if (!redirect.name().starts_with('/') || !to.starts_with('/') || printable(to) != to) {
      redirect.fault("bad_redirect", "a redirect leads from one path to another",
                     "start both with /");
    }
    spec.redirects[redirect.name()] = to;
  }
}

void check_trail_questions(const Loading& loading) {
  Strings known = loading.entity_names;
  std::ranges::copy(names_of(loading.spec.calls), std::back_inserter(known));
  for (const auto& [name, node] : loading.sources) {
    known.push_back(name);
  }
  for (const auto& [name, node] : loading.trail_questions) {
    if (!has(known, name.substr(0, name.find('.')))) {
      node.fault("unknown_name", fmt::format("there is no shape, call or entity \"{}\"", name),
                 suggest_among(name, known));
    }
  }
}

void read_spec(const Node& root, Loading& loading) {
  Spec& spec = loading.spec;
  if (!check_version(root) ||
      !root.expect_keys({"$schema", "decant", "business", "settings", "home", "hints", "redirects",
                         "entities", "personas", "calls", "shapes", "unsupported", "handover",
                         "roles"})) {
    return;
  }
  spec.business = read_business(root);
  read_languages(root["business"]["languages"], loading);
  spec.settings = read_settings(root["settings"]);
  spec.needs = variables_of(spec.settings);
  find_mounts(root["shapes"], loading);
  read_mail_templates(loading);
  open_handover(root["handover"], loading);
  read_roles(root["roles"], loading);
  const std::vector<Node> entities = declarations(root, "entities", loading);
  read_entities(entities, loading);
  for (const Node& call : declarations(root, "calls", loading)) {
    spec.calls.push_back(read_call(call, loading));
  }
  read_personas(root["personas"], loading);
  if (root["shapes"].members().empty()) {
    root["shapes"].fault("missing_key", "the spec has no \"shapes\"",
                         R"(add "shapes": {"hello": {"asks": "Say hello", "say": "Hello!"}})");
  }
  add_staff_persona(loading);
  loading.open_personas = personas_of_role(spec, "");
  read_restrictions(entities, loading);
  read_shapes(root["shapes"], loading);
  read_handover_shapes(loading);
  read_owner_shapes(loading);
  read_account_shapes(loading);
  read_managed(loading);
  read_pages(loading);
  find_calls(loading);
  const auto is_written = [](const Shape& shape) { return !shape.managed; };
  for (Shape& shape : spec.shapes | std::views::filter(is_written)) {
    read_plan(loading.sources.at(shape.name), shape, spec);
    read_occasions(loading.sources.at(shape.name), shape, spec);
  }
  for (Area& area : spec.areas) {
    read_links(loading.sources.at(area.name), area, loading);
  }
  for (Shape& shape : spec.shapes | std::views::filter(is_written)) {
    read_links(loading.sources.at(shape.name), shape, loading);
  }
  link_managed(spec);
  place_pages(loading);
  choose_person(root["handover"], loading);
  check_call_cycles(loading);
  check_trail_questions(loading);
  read_front(root, spec);
  read_example_files(loading);
  add_disowning_shapes(spec);
  finish_owner_shapes(spec);
  read_translations(loading);
}

}  // namespace

Result<std::shared_ptr<const Spec>, Faults> load_spec(const Path& folder, const SpecCheck& more) {
  Loading loading{.spec = {.folder = folder}};
  Faults& faults = loading.faults;
  if (const auto root = Node::read(folder, "spec.json", faults)) {
    read_spec(*root, loading);
  }
  if (more) {
    std::ranges::copy(more(loading.spec), std::back_inserter(faults));
  }
  if (faults.empty()) {
    return std::make_shared<const Spec>(std::move(loading.spec));
  }
  // A file that cannot be parsed makes every name that it declares look unknown.
  if (std::ranges::count(faults, "invalid_json", &Fault::code) > 0) {
    std::erase_if(faults, [](const Fault& fault) { return fault.code.starts_with("unknown_"); });
  }
  std::ranges::sort(faults, {}, [](const Fault& f) { return std::tie(f.file, f.line, f.message); });
  faults.erase(std::unique(faults.begin(), faults.end()), faults.end());
  return faults;
}

}  // namespace decant
