// Declared calls, and the files that hold their code.
#include <fmt/core.h>

#include "spec/reading/reading.hpp"

namespace decant {

namespace {

std::shared_ptr<const std::map<std::string, std::string>> modules_in(const Path& folder) {
  std::map<std::string, std::string> modules;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() == ".lua") {
      if (auto text = read_text(entry.path())) {
        modules.emplace(entry.path().stem(), *std::move(text));
      }
    }
  }
  return std::make_shared<const std::map<std::string, std::string>>(std::move(modules));
}

void read_source(const Node& node, Call& call, const Spec& spec) {
  const bool lua = call.kind == Call::Kind::lua;
  const std::string given =
      node.required_text("file", fmt::format("calls/{}.{}", call.name, lua ? "lua" : "sql"));
  if (given.empty()) {
    return;
  }
  call.file = (Path(node.file()).parent_path() / given).lexically_normal();
  const Result<std::string> text = read_text(spec.folder / call.file);
  if (!text) {
    node["file"].fault(text.error().code, text.error().message,
                       "create the file as UTF-8, or correct its path");
    call.file.clear();
    return;
  }
  call.source = *text;
  const Path folder = Path(call.file).parent_path();
  for (const Call& other : spec.calls) {
    if (other.modules && Path(other.file).parent_path() == folder) {
      call.modules = other.modules;
    }
  }
  if (lua && !call.modules) {
    call.modules = modules_in(spec.folder / folder);
  }
}

}  // namespace

Reach read_reach(const Node& node) {
  return {node["across"].flag(), node["hidden"].flag()};
}

Call read_call(const Node& node, const Loading& loading) {
  Call call{.name = node.name(), .reach = read_reach(node)};
  if (!node.expect_keys({"kind", "file", "effect", "in", "out", "across", "hidden"})) {
    return call;
  }
  node.required_text("kind", "lua");
  const auto kind = node["kind"].choice({"lua", "sql"});
  call.kind = static_cast<Call::Kind>(kind.value_or(0));
  if (const auto effect = node["effect"].choice({"read", "write"})) {
    call.effect = static_cast<Effect>(*effect);
  }
  if (node["in"]) {
    call.in = read_fields(node["in"], loading);
  }
  if (node["out"]) {
    call.out = read_field(node["out"], loading);
  }
  if (kind) {
    read_source(node, call, loading.spec);
  }
  if (call.kind == Call::Kind::sql && call.effect == Effect::write) {
    node["effect"].fault("sql_writes", "an sql call can only read",
                         "write with built-in calls, or from Lua");
  }
  return call;
}

}  // namespace decant
