// The loader is the judge of what can be carried over: each thing that it faults is given up.
#include <fmt/core.h>

#include <tuple>
#include <utility>

#include "app/application.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "spec/document.hpp"
#include "tools/fishtea/flat.hpp"

namespace decant {

namespace {

/// The keys and indexes that lead to a line, in JSON that has one value a line.
Strings path_to_line(const Node& node, int line) {
  if (!node.is_object() && !node.is_array()) {
    return {};
  }
  const std::vector<Node> children = node.is_object() ? node.members() : node.items();
  for (size_t i = children.size(); i-- > 0;) {
    if (children[i].line() <= line) {
      Strings path = path_to_line(children[i], line);
      path.insert(path.begin(), node.is_object() ? children[i].name() : std::to_string(i));
      return path;
    }
  }
  return {};
}

/// Removes one item if the key holds an array, and otherwise the key.
void remove_member(Record& owner, const std::string& key, const std::string& index) {
  Array* items = owner.find(key)->get<Array>();
  if (const auto place = parse_integer(index); items && items->size() > 1 && place) {
    items->erase(items->begin() + *place);
  } else {
    owner.erase(key);
  }
}

/// False if nothing there can be given up.
bool give_up(Flat& flat, Strings path, const Fault& fault) {
  path.resize(std::max<size_t>(path.size(), 4));
  const auto& [section, name, key, inner] = std::tie(path[0], path[1], path[2], path[3]);
  if ((section == "business" || section == "settings") && !name.empty() && name != "name") {
    flat.section(section).erase(name);
    flat.leave(fmt::format("{}.{}", section, name), fault.message);
    return true;
  }
  if (key.empty() || (fault.code == "bad_name" && section != "calls")) {
    return false;
  }
  if (section == "calls" && key != "in" && key != "out") {
    const bool fresh = flat.spec["calls"][name]["kind"] != Value("todo");
    leave_todo(flat, name, fault.message);
    return fresh;
  }
  Record& owner = *flat.section(section).find(name)->get<Record>();
  if (section == "shapes" && (key == "plan" || key == "assemble")) {
    Record shape = owner;
    plan_as_todo(flat, name, shape,
                 fmt::format("it stands for the plan of {}, where {}", name, fault.message));
    const bool fresh = !owner["plan"].at("0.id").is_null() || owner.contains("assemble");
    flat.section(section).set(name, shape);
    return fresh;
  }
  std::string outcome = "dropped";
  if (section == "personas") {
    owner.set("when", "false");
    outcome = "now false";
  } else if (key == "fields" || key == "input") {
    Value* type = owner.find(key)->get<Record>()->find(inner);
    const Value loose = key == "fields" ? "json?" : "string?";
    if (!type || std::exchange(*type, loose) == loose) {
      return false;
    }
    outcome = fmt::format("{} is now {}", inner, loose.text());
  } else if (key == "allow" || key == "asks") {
    return false;
  } else {
    remove_member(owner, key, inner);
  }
  flat.leave(fmt::format("{}.{}.{}", section, name, key),
             fmt::format("{}: {}", outcome, fault.message));
  return true;
}

bool mend(Flat& flat, const Node& root, const Fault& fault) {
  if (fault.file == "spec.json") {
    Strings path = path_to_line(root, fault.line);
    if (fault.code == "cycle" && path.size() == 2 &&
        flat.spec["shapes"][path[1]]["compose"].truthy()) {
      path.emplace_back("compose");
    }
    return give_up(flat, std::move(path), fault);
  }
  for (const auto& [name, call] : Record(flat.spec["calls"].record())) {
    if (call["file"] == Value(fault.file)) {
      leave_todo(flat, name, "its SQL needs rewriting for SQLite: " + fault.message);
      return true;
    }
  }
  return false;
}

}  // namespace

Result<std::shared_ptr<const Spec>> settle(Flat& flat) {
  const Rehearsal rehearsal;
  for (;;) {
    FileEdits edits = flat.migration.edits;
    edits["spec.json"] = to_json(flat.spec, 1);
    TRY(rehearsal.show(flat.folder, edits));
    const auto spec = load_application(rehearsal.path());
    if (spec) {
      return *spec;
    }
    // One at a time, and the spec's before the files', since a fault may cause those after it.
    const Faults& faults = spec.error();
    const auto in_spec = std::ranges::find(faults, "spec.json", &Fault::file);
    const Fault& first = in_spec == faults.end() ? faults[0] : *in_spec;
    Faults unread;
    const auto root = Node::read(rehearsal.path(), "spec.json", unread);
    if (!root || !mend(flat, *root, first)) {
      return Error{"invalid_app",
                   fmt::format("cannot migrate {}: {} ({})",
                               root ? join(path_to_line(*root, first.line), ".") : first.file,
                               printable(first.message), first.fix)};
    }
  }
}

}  // namespace decant
