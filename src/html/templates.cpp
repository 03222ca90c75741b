#include "html/templates.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/ids.hpp"
#include "base/text.hpp"
#include "html/assets.hpp"
#include "html/sources.hpp"
#include "html/template_texts.hpp"
#include "html/view_context.hpp"
#include "pour/pour.hpp"

namespace decant {

namespace {

namespace mustache = kainjow::mustache;

using Compiled = std::map<std::string, std::shared_ptr<mustache::mustache>, std::less<>>;

void check_syntax(const TemplateLayer& layer, Faults& faults) {
  for (const auto& [name, source] : layer) {
    const mustache::mustache parsed(source.text);
    if (!parsed.is_valid()) {
      // Each of the library's messages ends in " at " and a byte offset.
      const std::string& message = parsed.error_message();
      const size_t at = message.rfind(" at ");
      const int line = source.line_at(parse_integer(message.substr(at + 4)).value_or(0));
      faults.push_back({source.file, line, "bad_template", message.substr(0, at),
                        "Close each {{tag}}, and end each {{#section}} with {{/section}}."});
    }
  }
}

/// The layers that each area adds, "" being the application: a connector's, then the owner's.
using AreaLayers = std::multimap<std::string, TemplateLayer>;

AreaLayers read_overrides(const Spec& spec, Faults& faults) {
  AreaLayers overrides;
  const auto add = [&](const std::string& area, const Path& folder) {
    if (TemplateLayer layer = read_templates(spec.folder, folder, faults); !layer.empty()) {
      check_syntax(layer, faults);
      overrides.emplace(area, std::move(layer));
    }
  };
  add("", "vessels");
  Strings areas;
  for (const Area& area : spec.areas) {
    areas.push_back(area.name);
    const Area* outer = spec.area(area.area);
    if (!area.folder.empty() && (!outer || outer->folder != area.folder)) {
      add(area.name, area.folder / "vessels");
    }
  }
  std::error_code absent;
  for (const Path& path : std::filesystem::directory_iterator(spec.folder / "vessels", absent)) {
    add(path.filename(), "vessels" / path.filename());
  }
  for (const auto& [area, layer] : overrides) {
    if (!area.empty() && !has(areas, area)) {
      faults.push_back({layer.begin()->second.file, 1, "unknown_area",
                        fmt::format("there is no area named \"{}\"", area),
                        suggest_among(area, areas)});
    }
  }
  return overrides;
}

/// A file that overrides nothing and that nothing includes is most likely misspelt.
void check_all_used(const TemplateLayer& layer, const std::set<std::string>& used, Faults& faults) {
  Strings known;
  for (const auto& [name, source] : built_in_templates()) {
    known.push_back(name);
  }
  for (const auto& [name, source] : layer) {
    if (!has(known, name) && !used.contains(name)) {
      faults.push_back({source.file, 1, "unknown_template",
                        fmt::format("\"{}\" overrides no template, and none includes it", name),
                        suggest_among(name, known)});
    }
  }
}

Strings rendered_names() {
  Strings names{"page", "pour", "part", "verify", "apart"};
  names.insert(names.end(), kPartTypes.begin(), kPartTypes.end());
  return names;
}

std::string asset_url(std::string_view name) {
  return versioned(fmt::format("{}{}", kAssetsPath, name), find_asset(name)->bytes);
}

}  // namespace

struct Templates::Loaded {
  Locale locale;
  /// Rendering changes nothing in a valid template, though the library does not say `const`.
  std::map<std::string, std::shared_ptr<Compiled>, std::less<>> by_area;
  Strings style_sheets{asset_url("decant.css")};
  std::string script = asset_url("decant.js");
  std::string digest;
  Strings texts;
};

Result<Templates, Faults> Templates::load(const Spec& spec) {
  Faults faults;
  const AreaLayers overrides = read_overrides(spec, faults);
  auto loaded = std::make_shared<Loaded>(Loaded{spec.business.locale});
  std::map<std::string, std::vector<const TemplateLayer*>> layers_of;
  std::set<std::string> used;
  Compiled by_text;

  const auto compile = [&](const std::string& area, std::vector<const TemplateLayer*> layers) {
    for (auto [added, end] = overrides.equal_range(area); added != end; ++added) {
      layers.push_back(&added->second);
    }
    Inclusion inclusion(layers_of[area] = layers, faults);
    const auto compiled = loaded->by_area[area] = std::make_shared<Compiled>();
    for (const std::string& name : rendered_names()) {
      const std::string text =
          translate_template(inclusion.expand(name), spec.business.locale, loaded->texts);
      auto& shared = by_text[text];
      shared = shared ? shared : std::make_shared<mustache::mustache>(text);
      compiled->emplace(name, shared);
      loaded->digest = sha256(loaded->digest.append(area).append(text));
    }
    used.insert(inclusion.used().begin(), inclusion.used().end());
  };
  compile("", {&built_in_templates()});
  for (const Area& area : spec.areas) {
    if (overrides.contains(area.name)) {
      compile(area.name, layers_of[area.area]);
    } else {
      layers_of[area.name] = layers_of[area.area];
      loaded->by_area[area.name] = loaded->by_area[area.area];
    }
  }
  for (const auto& [area, layer] : overrides) {
    check_all_used(layer, used, faults);
  }
  if (!faults.empty()) {
    std::ranges::sort(faults, {},
                      [](const Fault& f) { return std::tie(f.file, f.line, f.message); });
    faults.erase(std::unique(faults.begin(), faults.end()), faults.end());
    return faults;
  }
  if (const Result<std::string> theme = read_bytes(spec.folder / "static/theme.css")) {
    loaded->style_sheets.push_back(versioned("/static/theme.css", *theme));
  }
  if (!spec.business.accent.empty()) {
    loaded->style_sheets.push_back(fmt::format("/-/colour/{}.css", spec.business.accent));
  }
  return Templates(std::move(loaded));
}

std::string Templates::render(std::string_view name, std::string_view area,
                              const Record& view) const {
  const auto& by_area = loaded_->by_area;
  Compiled& compiled = *by_area.find(by_area.contains(area) ? area : "")->second;
  const Value whole = view;
  ViewContext context(whole, loaded_->locale);
  return compiled.find(name)->second->render(context);
}

const Strings& Templates::style_sheets() const {
  return loaded_->style_sheets;
}

const Strings& Templates::texts() const {
  return loaded_->texts;
}

const std::string& Templates::script() const {
  return loaded_->script;
}

const std::string& Templates::digest() const {
  return loaded_->digest;
}

}  // namespace decant
