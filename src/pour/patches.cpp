// The patches that turn one encoded pour into the next.
#include <algorithm>

#include "pour/encoding.hpp"

namespace decant {

namespace {

Record patch(std::string_view op, const std::string& path, const Value& value) {
  return {{"op", op}, {"path", path}, {"value", value}};
}

bool same_names(const Record& a, const Record& b) {
  return a.size() == b.size() &&
         std::ranges::all_of(a, [&](const auto& entry) { return b.contains(entry.first); });
}

void patch_element(const std::string& id, const Value& before, const Value& after, Array& patches) {
  const std::string path = "/elements/" + id;
  if (before["type"] != after["type"] || !same_names(before.record(), after.record()) ||
      !same_names(before["props"].record(), after["props"].record())) {
    patches.emplace_back(patch("add", path, after));
    return;
  }
  const std::string props = path + "/props/";
  for (const auto& [name, value] : after["props"].record()) {
    if (before["props"][name] != value) {
      patches.emplace_back(patch("replace", props + name, value));
    }
  }
  if (before["children"] != after["children"]) {
    patches.emplace_back(patch("replace", path + "/children", after["children"]));
  }
}

/// As a step of a JSON Pointer. Decant's own ids need no escapes, but a client's may.
std::string pointer_step(std::string_view id) {
  std::string step;
  for (const char c : id) {
    step += c == '~' ? "~0" : c == '/' ? "~1" : std::string(1, c);
  }
  return step;
}

}  // namespace

Array patches_between(const Value& before, const Value& after) {
  Array patches;
  const std::string& root = after["root"].text();
  if (before["root"] != after["root"]) {
    patches.emplace_back(patch("add", "/root", root));
  }
  // Cleared first, so that a stream cut anywhere after this line shows as unfinished.
  if (before["state"]["done"] != Value(false)) {
    patches.emplace_back(patch("add", "/state/done", false));
  }
  // The root goes after its children, so that it never names one that is not there.
  for (const auto& [id, element] : after["elements"].record()) {
    if (id != root) {
      patch_element(id, before["elements"][id], element, patches);
    }
  }
  patch_element(root, before["elements"][root], after["elements"][root], patches);
  for (const auto& [id, element] : before["elements"].record()) {
    if (!after["elements"].record().contains(id)) {
      patches.emplace_back(Record{{"op", "remove"}, {"path", "/elements/" + pointer_step(id)}});
    }
  }
  for (const auto& [key, value] : after["state"].record()) {
    const Value* old = before["state"].record().find(key);
    if (key != "done" && (!old || *old != value)) {
      patches.emplace_back(patch("add", "/state/" + key, value));
    }
  }
  if (after["state"]["done"].truthy()) {
    patches.emplace_back(patch("add", "/state/done", true));
  }
  return patches;
}

}  // namespace decant
