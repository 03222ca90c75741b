// The spec's `settings`.
#include <fmt/core.h>

#include "base/text.hpp"
#include "net/url.hpp"
#include "spec/reading/reading.hpp"

namespace decant {

namespace {

Strings read_embedding_origins(const Node& node) {
  Strings origins;
  for (const Node& item : node.items()) {
    if (const Result<std::string> origin = spelled_origin(item.text())) {
      origins.push_back(*origin);
    } else {
      item.fault("bad_setting", fmt::format("\"{}\" is not an origin", item.text()),
                 "write each site in full, with no path and no *: \"https://www.example.com\"");
    }
  }
  return origins;
}

std::optional<RemoteModel> read_remote_model(const Node& node) {
  if (!node || !node.expect_keys({"url", "model", "key", "when", "budget"})) {
    return std::nullopt;
  }
  RemoteModel model{node.required_text("url", "http://127.0.0.1:8080/v1"),
                    node.required_text("model", "the name that the endpoint knows it by"),
                    node["key"].text(), node["when"].choice({"doubt", "always"}) == 1};
  model.budget = node["budget"].duration(model.budget);
  const Result<UrlOrigin> origin = origin_of(model.url);
  if (!model.url.empty() && !model.url.starts_with("$env.") &&
      !(origin && (origin->scheme == "https" || origin->scheme == "http"))) {
    node["url"].fault("bad_setting", "the interpreter's \"url\" is not a URL",
                      "start it with https://, http:// or $env.NAME");
  }
  if (!model.key.empty() && !model.key.starts_with("$env.")) {
    node["key"].fault("bad_setting", "a key is a secret, and does not belong in the spec",
                      "write \"$env.NAME\", and set that variable");
  }
  return model;
}

}  // namespace

Settings read_settings(const Node& node) {
  node.expect_keys({"scope", "budget", "deadline", "confirmWithin", "keepTrails", "keepChanges",
                    "guests", "embed", "interpreter"});
  Settings settings;
  settings.guests = read_guest_caps(node["guests"]);
  if (const auto scope = node["scope"].choice(kScopeNames)) {
    settings.scope = static_cast<ScopeMode>(*scope);
  }
  settings.classify_budget = node["budget"].duration(settings.classify_budget);
  settings.part_deadline = node["deadline"].duration(settings.part_deadline);
  settings.confirm_within = node["confirmWithin"].duration(settings.confirm_within);
  settings.keep_trails = node["keepTrails"].duration(settings.keep_trails);
  settings.keep_changes = node["keepChanges"].duration(settings.keep_changes);
  settings.embed = read_embedding_origins(node["embed"]);
  settings.interpreter = read_remote_model(node["interpreter"]);
  return settings;
}

Strings variables_of(const Settings& settings) {
  const RemoteModel model = settings.interpreter.value_or(RemoteModel());
  Strings variables;
  for (const std::string& written : {model.url, model.name, model.key}) {
    if (written.starts_with("$env.")) {
      variables.push_back(written.substr(sizeof "$env." - 1));
    }
  }
  return variables;
}

}  // namespace decant
