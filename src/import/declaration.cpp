#include "import/declaration.hpp"

#include <fmt/core.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "import/importer.hpp"
#include "spec/fault.hpp"

namespace decant {

namespace {

/// Empty if nothing is wrong with it.
std::string fault_in_setting(const std::string& key, const Value& value) {
  if (key == "importer") {
    Strings names{std::string(kOwnRows)};
    std::ranges::transform(importers(), std::back_inserter(names), &Importer::name);
    return has(names, value.text()) ? "" : "is no importer: " + suggest_among(value.text(), names);
  }
  if (key == "columns") {
    const auto is_header = [](const Record::Entry& entry) {
      return entry.second.is_null() || !entry.second.text().empty();
    };
    return value.is<Record>() && std::ranges::all_of(value.record(), is_header)
               ? ""
               : R"(must give each header another, or null: {"Qty": "count", "Notes": null})";
  }
  if (key == "counters") {
    return value.is<Array>() && std::ranges::all_of(value.array(), &Value::is<std::string>)
               ? ""
               : "must be an array of fields' names";
  }
  return "is no setting: " + suggest_among(key, Strings{"importer", "columns", "counters"});
}

}  // namespace

Result<ImportDeclarations> read_import_declarations(const Spec& spec) {
  const Path file = spec.folder / "import.json";
  ImportDeclarations declarations;
  if (!exists(file)) {
    return declarations;
  }
  const auto bad = [&](const std::string& why) {
    return Error{"bad_usage", printable(fmt::format("{}: {}", file.string(), why))};
  };
  const Result<Value> all = parse_json(TRY(read_text(file)), JsonComments::allow);
  if (!all || !all->is<Record>()) {
    return bad(all ? "it must be an object, by entity" : all.error().message);
  }
  // An entity or a counter that the spec lacks is no fault: an owner may drop the archetype's.
  for (const auto& [entity, settings] : all->record()) {
    if (!settings.is<Record>()) {
      return bad(entity + " must be an object");
    }
    for (const auto& [key, value] : settings.record()) {
      if (const std::string why = fault_in_setting(key, value); !why.empty()) {
        return bad(fmt::format("{}.{} {}", entity, key, why));
      }
    }
    declarations[entity] = {settings["importer"].text(), settings["columns"].record(),
                            settings["counters"].strings()};
  }
  return declarations;
}

}  // namespace decant
