// Declared calls, and the files that hold their code.
#include <fmt/core.h>

#include "base/text.hpp"
#include "spec/expression.hpp"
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
  call.file = (node.folder() / given).lexically_normal();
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

/// Writes the settings into the text, and leaves every other reference for later.
std::string with_settings(const std::string& text, const Record& settings) {
  return substitute(text, {{"settings", settings}}, [](std::string_view path, const Value& value) {
    return path.starts_with("settings.") ? as_plain_text(value) : fmt::format("${}", path);
  });
}

void read_http(const Node& node, Call& call, const Record& settings) {
  HttpCall& http = call.http;
  http.url = with_settings(node.required_text("url", "https://example.com/things/$id"), settings);
  const size_t scheme = http.url.find("://");
  const std::string origin =
      http.url.substr(0, http.url.find('/', scheme == std::string::npos ? 0 : scheme + 3));
  const Strings names = names_used(origin);
  if (!(origin.starts_with("http://") || origin.starts_with("https://") ||
        origin.starts_with("$env.")) ||
      std::ranges::any_of(names, [](const std::string& name) { return name != "env"; })) {
    node["url"].fault("bad_url", "the URL must declare its host, which no argument can choose",
                      "start it with https://, a setting or $env.NAME");
  }
  const bool sends = node["body"] || node["form"] || call.effect == Effect::write;
  const Strings methods{"GET", "POST", "PUT", "PATCH", "DELETE"};
  http.method = methods[node["method"].choice(methods).value_or(sends ? 1 : 0)];
  call.effect = call.effect.value_or(http.method == "GET" ? Effect::read : Effect::write);
  for (const Node& header : node["headers"].members()) {
    http.headers.set(header.name(), with_settings(header.text(), settings));
  }
  for (const std::string& host : node["hosts"].texts()) {
    http.hosts.push_back(with_settings(host, settings));
  }
  http.query = node["query"].value();
  http.as_form = static_cast<bool>(node["form"]);
  http.body = node[http.as_form ? "form" : "body"].value();
  http.timeout = node["timeout"].duration(http.timeout);
  http.retry_for = node["retryFor"].duration(http.retry_for);
  http.retry_header = node["retryHeader"].text();
  http.reason = node["reason"].text();
  http.optional = node["optional"].flag();
  http.new_keys = node["newKeys"].flag();
  call.settings = settings;
}

Strings keys_of_call(const Node& node) {
  Strings keys{"kind", "effect", "in", "out"};
  if (node["kind"].value() == Value("http")) {
    keys.insert(keys.end(),
                {"url", "method", "headers", "query", "body", "form", "hosts", "timeout",
                 "retryFor", "retryHeader", "reason", "optional", "newKeys"});
  } else {
    keys.insert(keys.end(), {"file", "across", "hidden"});
  }
  return keys;
}

}  // namespace

Reach read_reach(const Node& node) {
  return {node["across"].flag(), node["hidden"].flag()};
}

Call read_call(const Node& node, const Loading& loading) {
  Call call{.name = node.name(), .reach = read_reach(node), .line = node.line()};
  if (!node.expect_keys(keys_of_call(node))) {
    return call;
  }
  node.required_text("kind", "lua");
  const auto kind = node["kind"].choice({"lua", "sql", "http", "todo"});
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
  if (call.kind == Call::Kind::http) {
    read_http(node, call, settings_for(node, loading));
  } else if (call.kind == Call::Kind::todo) {
    call.todo = node["doc"].text("it is not written yet");
  } else if (kind) {
    read_source(node, call, loading.spec);
  }
  if (call.kind == Call::Kind::sql && call.effect == Effect::write) {
    node["effect"].fault("sql_writes", "an sql call can only read",
                         "write with built-in calls, or from Lua");
  }
  return call;
}

}  // namespace decant
