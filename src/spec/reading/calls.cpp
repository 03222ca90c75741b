// Declared calls, and the files that hold their code.
#include <fmt/core.h>

#include "base/text.hpp"
#include "spec/expression.hpp"
#include "spec/reading/reading.hpp"

namespace decant {

namespace {

const Path kSharedCalls = "calls";

/// The Lua files, by path, of that folder and of the application's own calls/.
std::shared_ptr<const std::map<std::string, std::string>> modules_for(const Path& folder,
                                                                      const Spec& spec) {
  for (const Call& other : spec.calls) {
    if (other.modules && Path(other.file).parent_path() == folder) {
      return other.modules;
    }
  }
  std::map<std::string, std::string> modules;
  const bool of_connector = !folder.empty() && *folder.begin() == "connectors";
  for (const Path& place : {folder, of_connector ? folder : kSharedCalls}) {
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator(spec.folder / place, absent)) {
      if (auto text = entry.path().extension() == ".lua" ? read_text(entry.path()) : Error{}) {
        modules.emplace(place / entry.path().filename(), *std::move(text));
      }
    }
  }
  return std::make_shared<const std::map<std::string, std::string>>(std::move(modules));
}

/// The first of the folders' files that is named as the call, or as it would be in snake_case.
Path file_named(const std::string& call, const std::vector<Path>& folders, const Spec& spec) {
  for (const Path& folder : folders) {
    for (const std::string& stem : {call, join(split(name_as_words(call), ' '), "_")}) {
      for (const char* extension : {".lua", ".sql"}) {
        std::error_code absent;
        if (Path file = folder / (stem + extension);
            !has(call, '/') && is_regular_file(spec.folder / file, absent)) {
          return file;
        }
      }
    }
  }
  return {};
}

/// A fault stands on `node`.
void read_source(const Node& node, const Path& file, Call& call, const Spec& spec) {
  const Result<std::string> text = read_text(spec.folder / file);
  if (!text) {
    node.fault(text.error().code, text.error().message,
               "create the file as UTF-8, or correct its path");
    return;
  }
  call.file = file;
  call.source = *text;
  if (call.kind == Call::Kind::lua) {
    call.modules = modules_for(file.parent_path(), spec);
  }
}

Call::Kind kind_of_file(const Path& file) {
  return file.extension() == ".sql" ? Call::Kind::sql : Call::Kind::lua;
}

void read_declared_source(const Node& node, Call& call, const Spec& spec) {
  const Path folder = node.folder();
  const Path file =
      node["file"] ? (folder / node["file"].text()).lexically_normal()
                   : file_named(call.name, {folder / kSharedCalls, folder, kSharedCalls}, spec);
  if (file.empty()) {
    node.required_text("file", fmt::format("calls/{}.{}", call.name,
                                           call.kind == Call::Kind::lua ? "lua" : "sql"));
    return;
  }
  call.kind = node["kind"] ? call.kind : kind_of_file(file);
  read_source(node["file"], file, call, spec);
}

/// Where a shape's calls are looked for: the folders of the areas around it, the nearest first.
std::vector<Path> folders_around(const Shape& shape, const Loading& loading) {
  std::vector<Path> folders;
  for (const Shape* area = &shape; area; area = loading.spec.area(area->area)) {
    if (const auto file = loading.area_files.find(area->name); file != loading.area_files.end()) {
      folders.push_back(file->second.folder());
    }
  }
  return folders;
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
  if (node["optional"].flag()) {
    http.statuses.set("404", nullptr);
  }
  for (const Node& status : node["statuses"].members()) {
    if (const int64_t number = parse_integer(status.name()).value_or(0);
        number < 400 || number > 599) {
      status.fault("bad_setting",
                   fmt::format("\"{}\" is not the status of a failure", status.name()),
                   "write one from 400 to 599");
    }
    check_references(status, {}, {"body"});
    http.statuses.set(status.name(), status.value());
  }
  http.new_keys = node["newKeys"].flag();
  call.settings = settings;
}

Strings keys_of_call(const Node& node) {
  Strings keys{"kind", "effect", "in", "out"};
  if (node["kind"].value() == Value("http")) {
    keys.insert(keys.end(),
                {"url", "method", "headers", "query", "body", "form", "hosts", "timeout",
                 "retryFor", "retryHeader", "reason", "optional", "statuses", "newKeys"});
  } else {
    keys.insert(keys.end(), {"file", "across", "hidden"});
  }
  return keys;
}

}  // namespace

Reach read_reach(const Node& node) {
  return {node["across"].flag(), node["hidden"].flag()};
}

void find_call(const Node& node, const Shape& shape, Loading& loading) {
  Spec& spec = loading.spec;
  const std::string name = node.value().text();
  std::vector<Path> folders = folders_around(shape, loading);
  if (!spec.shape(name) || name == shape.name) {
    folders.push_back(kSharedCalls);
  }
  const Call* known = spec.call(name);
  const Path file = name.empty() || has(name, '.') ? Path() : file_named(name, folders, spec);
  if (file.empty() || (known && (!has(loading.found_calls, name) || known->file == file))) {
    return;
  }
  if (known) {
    node.fault("duplicate_name",
               fmt::format("duplicate name \"{}\": it is both {} and {}", name, known->file,
                           file.string()),
               "rename one file");
    return;
  }
  Call call{.name = name, .kind = kind_of_file(file), .line = node.line()};
  read_source(node, file, call, spec);
  spec.calls.push_back(std::move(call));
  loading.found_calls.push_back(name);
}

void find_calls(Loading& loading) {
  for (const Shape& shape : loading.spec.shapes) {
    if (shape.folder.empty() && !shape.managed) {
      for (const Node& step : loading.sources.at(shape.name)["plan"].items()) {
        find_call(step["call"], shape, loading);
      }
    }
  }
}

Call read_call(const Node& node, const Loading& loading) {
  Call call{.name = node.name(), .reach = read_reach(node), .line = node.line()};
  if (!node.expect_keys(keys_of_call(node))) {
    return call;
  }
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
  } else if (kind || !node["kind"]) {
    read_declared_source(node, call, loading.spec);
  }
  if (call.kind == Call::Kind::sql && call.effect == Effect::write) {
    node["effect"].fault("sql_writes", "an sql call can only read",
                         "write with built-in calls, or from Lua");
  }
  return call;
}

}  // namespace decant
