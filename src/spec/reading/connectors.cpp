// Finding the connectors that a spec mounts, and settling whose name each thing is.
#include <fmt/core.h>

#include "base/text.hpp"
#include "spec/expression.hpp"
#include "spec/reading/reading.hpp"

namespace decant {

namespace {

void read_mount(const Node& line, Loading& loading) {
  line.expect_keys({"connector", "label", "allow", "data", "vessels", "settings"});
  const Path all = loading.spec.folder / "connectors";
  Strings present;
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(all, absent)) {
    present.push_back(entry.path().filename());
  }
  if (!line["connector"].names_one_of(present, "connector under connectors/ named")) {
    return;
  }
  const std::string file = fmt::format("connectors/{}/connector.json", line["connector"].text());
  const auto root = Node::read(loading.spec.folder, file, loading.faults);
  if (!root) {
    return;
  }
  loading.manages = loading.manages || (*root)["manage"];
  Mount mount{line, *root};
  const std::vector<Field> fields = read_fields((*root)["settings"], loading);
  line["settings"].expect_keys(names_of(fields));
  const auto settings =
      coerce_all(fields, line["settings"].value().record(), loading.spec.business.locale);
  if (settings) {
    mount.settings = *settings;
  } else {
    line["settings"].fault("bad_setting", settings.error().message,
                           fmt::format("give \"settings\": {{\"{}\": …}}", settings.error().field));
  }
  for (const std::string& need : (*root)["needs"].texts()) {
    // "{settings.x?NAME}" is needed only with that setting.
    const Record scope{{"settings", mount.settings}};
    if (std::string name = interpolate(need, scope, loading.spec.business.locale); !name.empty()) {
      loading.spec.needs.push_back(std::move(name));
    }
  }
  loading.mounts.push_back(std::move(mount));
}

}  // namespace

void find_mounts(const Node& shapes, Loading& loading) {
  for (const Node& node : shapes.members()) {
    loading.own_names.push_back(node.name());
    if (node["connector"]) {
      read_mount(node, loading);
    } else if (const auto area = read_area_file(node, loading)) {
      loading.manages = loading.manages || (*area)["manage"];
      find_mounts((*area)["shapes"], loading);
    }
  }
}

std::vector<Node> declarations(const Node& root, const std::string& key, const Loading& loading) {
  std::vector<Node> nodes = root[key].members();
  const auto declared = [&](const Node& node) {
    return std::ranges::find(nodes, node.name(), &Node::name);
  };
  for (const auto& [name, area] : loading.area_files) {
    for (const Node& node : key == "calls" ? area[key].members() : std::vector<Node>()) {
      if (const auto first = declared(node); first != nodes.end()) {
        node.fault(
            "duplicate_name",
            fmt::format("duplicate name \"{}\": {} declares it too", node.name(), first->file()),
            "rename one");
      } else {
        nodes.push_back(node);
      }
    }
  }
  for (const Node& builtin : loading.builtins) {
    for (const Node& node : builtin[key].members()) {
      if (const auto first = declared(node); first != nodes.end()) {
        first->fault("duplicate_name",
                     fmt::format("duplicate name \"{}\": \"{}\" brings one too", node.name(),
                                 Path(builtin.file()).stem().string()),
                     "rename this one");
      } else {
        nodes.push_back(node);
      }
    }
  }
  const auto own = std::ssize(nodes);
  for (const Mount& mount : loading.mounts) {
    for (const Node& node : mount.root[key].members()) {
      const auto first = declared(node);
      if (first == nodes.end()) {
        nodes.push_back(node);
      } else if (first - nodes.begin() >= own) {
        node.fault(
            "duplicate_name",
            fmt::format("duplicate name \"{}\": {} declares it too", node.name(), first->file()),
            "rename one, mount only one, or declare it in spec.json, which wins");
      }
    }
  }
  return nodes;
}

Record settings_for(const Node& node, const Loading& loading) {
  for (const Mount& mount : loading.mounts) {
    if (mount.root.file() == node.file()) {
      return mount.settings;
    }
  }
  return {};
}

void read_mail_templates(Loading& loading) {
  std::vector<Path> folders{"mail"};
  for (const Mount& mount : loading.mounts) {
    folders.push_back(mount.root.folder() / "mail");
  }
  for (const Path& folder : folders) {
    std::error_code absent;
    for (const auto& entry :
         std::filesystem::directory_iterator(loading.spec.folder / folder, absent)) {
      if (entry.path().extension() != ".txt") {
        continue;
      }
      if (auto text = read_text(entry.path())) {
        std::erase(*text, '\r');
        loading.spec.mails.emplace(entry.path().stem(), *std::move(text));
      } else {
        loading.faults.push_back({folder / entry.path().filename(), 1, text.error().code,
                                  text.error().message, "save it as UTF-8"});
      }
    }
  }
}

}  // namespace decant
