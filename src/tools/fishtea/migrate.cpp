#include "tools/fishtea/migrate.hpp"

#include <fmt/core.h>

#include "app/application.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "db/store.hpp"
#include "rows/open.hpp"
#include "spec/json_text.hpp"
#include "tools/fishtea/flat.hpp"

namespace decant {

namespace {

Result<Value> read_spec_json(const Path& folder) {
  return parse_json(TRY(read_text(folder / "spec.json")), JsonComments::allow);
}

Result<Value> read_flat(const Path& folder) {
  Record old = TRY(read_spec_json(folder)).record();
  if (!has(Strings{"1.0", "1.1", "1.2"}, old["fishtea"].text())) {
    return Error{"invalid_app",
                 fmt::format(R"("fishtea" is {}: only "1.0" to "1.2" can be migrated)",
                             to_json(old["fishtea"]))};
  }
  for (const auto& [name, section] : Record(old)) {
    if (Record* members = old.find(name)->get<Record>(); members && name != "business") {
      members->erase("version");
      members->erase("doc");
    }
  }
  if (old["shapes"].record().empty()) {
    return Error{"invalid_app", "the flat spec has no \"shapes\" to migrate"};
  }
  return old;
}

/// The sections in the order in which a reader wants them.
Record in_reading_order(const Record& spec) {
  Record ordered;
  for (const char* key : {"decant", "business", "settings", "home", "hints", "entities", "personas",
                          "calls", "shapes"}) {
    set_given(ordered, key, spec[key]);
  }
  return ordered;
}

/// Opens the application as the edits would leave it, seeds included.
Result<> rehearse(const Flat& flat) {
  const Rehearsal rehearsal;
  TRY(rehearsal.show(flat.folder, flat.migration.edits));
  const auto spec = load_application(rehearsal.path());
  if (!spec) {
    return Error{"invalid_app", "the migrated spec would not load:\n" + describe(spec.error(), "")};
  }
  if (const auto store = open_store_copy("", **spec); !store) {
    Error error = store.error();
    if (const std::string place = rehearsal.path(); error.message.starts_with(place)) {
      error.message.replace(0, place.size(), flat.folder);
    }
    return error;
  }
  return {};
}

}  // namespace

bool is_flat(const Path& folder) {
  const Result<Value> spec = read_spec_json(folder);
  return spec && spec->record().contains("fishtea") && !spec->record().contains("decant");
}

Result<Migration> plan_migration(const Path& folder, const Value& areas, const EmbedTexts& embed) {
  Flat flat{folder, TRY(read_flat(folder)), {{"decant", 1}}};
  carry_business(flat);
  carry_entities(flat);
  // Plans depend on which calls survive, so those are settled first, beside one empty shape.
  flat.section("shapes").set("none", Record{{"asks", "Nothing"}});
  TRY(carry_seeds(flat, *TRY(settle(flat))));
  TRY(carry_calls(flat));
  TRY(settle(flat));

  carry_personas(flat);
  carry_shapes(flat);
  const auto spec = TRY(settle(flat));
  carry_the_rest(flat, *spec);
  TRY(carry_cases(flat, *spec));

  TRY(areas.is_null() ? Result<>() : check_areas(areas, *spec));
  flat.migration.areas = areas.is_null() ? TRY(propose_areas(*spec, embed)) : areas.record();
  nest(flat, *spec);
  TRY(flat.put("spec.json", lay_out_json(in_reading_order(flat.spec))));
  TRY(flat.put("MIGRATION.md", describe(flat.migration)));
  TRY(rehearse(flat));
  return std::move(flat.migration);
}

std::string describe(const Migration& migration) {
  std::string text = "# Areas\n\n";
  for (const auto& [name, shapes] : migration.areas) {
    text += fmt::format("- {}: {}\n", name, join(shapes.strings(), ", "));
  }
  text += migration.areas.empty() ? "None: every shape stands at the top.\n" : "";
  text += migration.leftovers.empty() ? "" : "\n# Not carried over as it stood\n\n";
  for (const Leftover& leftover : migration.leftovers) {
    text += fmt::format("- {}: {}\n", printable(leftover.where), printable(leftover.what));
  }
  return text;
}

}  // namespace decant
