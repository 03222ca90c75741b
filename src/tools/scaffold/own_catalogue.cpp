#include "tools/scaffold/own_catalogue.hpp"

#include <fmt/core.h>

#include "app/application.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "import/catalogue/writer.hpp"
#include "import/export.hpp"
#include "rows/open.hpp"
#include "rows/row_file.hpp"
#include "rows/rows.hpp"
#include "spec/json_text.hpp"
#include "tools/scaffold/archetypes.hpp"

namespace decant {

namespace {

using Entities = std::vector<const Entity*>;

Result<CatalogueEntities> catalogue_in(const Spec& spec, const std::string& archetype) {
  for (const Entity& entity : spec.entities) {
    if (Result<CatalogueEntities> found = catalogue_entities(spec, entity)) {
      return found;
    }
  }
  return Error{"bad_usage", fmt::format("the {} archetype has no products and variants to hold a "
                                        "catalogue: use --archetype shop",
                                        archetype)};
}

/// Gives the ids of the rows that it took out. Their prices have cents, whatever the currency now
/// is.
Result<Strings> remove_demo_rows(const Spec& spec, const Entities& entities) {
  Strings ids;
  for (const Entity* entity : entities) {
    const Path seed = spec.folder / "seed" / (entity->name + ".json");
    for (const FileRow& row : TRY(read_row_file(seed, *entity, Locale()))) {
      ids.push_back(row.values["id"].text());
      if (const std::string& image = row.values["image"].text(); image.starts_with("/static/")) {
        const Path picture = spec.folder / image.substr(1);
        std::error_code not_yet_empty;
        remove(picture);
        remove(picture.parent_path(), not_yet_empty);
      }
    }
    remove(seed);
  }
  return ids;
}

Result<> remove_cases_about(const Path& folder, const Strings& ids) {
  std::error_code absent;
  const std::vector<Path> files(std::filesystem::directory_iterator(folder / "eval", absent), {});
  for (const Path& file : files) {
    if (file.extension() == ".jsonl") {
      Strings lines = split(TRY(read_text(file)), '\n');
      std::erase_if(lines, [&](const std::string& line) {
        return std::ranges::any_of(split(line, '"'),
                                   [&](const auto& word) { return has(ids, word); });
      });
      TRY(write_file(file, join(lines, "\n")));
    }
  }
  return {};
}

/// Gives new values to keys that the archetype's spec has: those of its business, or its hints.
Result<> restate(const Path& folder, const Record& values) {
  JsonText spec = TRY(JsonText::parse(TRY(read_text(folder / "spec.json"))));
  JsonText& business = *named(spec.children, "business");
  for (const auto& [name, value] : values) {
    if (!named(business.children, name) && !named(spec.children, name)) {
      business.append(name, value);
    }
  }
  for (auto* members : {&business.children, &spec.children}) {
    for (JsonText& member : *members) {
      if (values.contains(member.name)) {
        JsonText fresh = TRY(JsonText::parse(to_json(values[member.name])));
        member.token = std::move(fresh.token);
        member.children = std::move(fresh.children);
      }
    }
  }
  return write_file(folder / "spec.json", spec.print());
}

/// Keeps the seeded rows for which the test holds.
Result<> keep_seeds(const Path& folder, const std::string& entity,
                    const std::function<bool(const Value&)>& is_kept) {
  const Path seed = folder / "seed" / (entity + ".json");
  Array rows = TRY(parse_json(TRY(read_text(seed)))).array();
  std::erase_if(rows, std::not_fn(is_kept));
  return write_file(seed, to_json(rows, 2) + "\n");
}

/// Of the demo's countries only the shop's own stays, with the first zone's rates, and the demo's
/// supplier goes. Gives the names of the shapes that went with it.
Result<Strings> remove_demo_business(const Spec& spec) {
  const Strings tag = split(spec.business.locale.tag(), '-');
  const Value home = tag.back();
  TRY(keep_seeds(spec.folder, "destination", [&](const Value& row) { return row["id"] == home; }));
  TRY(keep_seeds(spec.folder, "tax", [&](const Value& row) { return row["destination"] == home; }));
  const Value zone =
      TRY(parse_json(TRY(read_text(spec.folder / "seed/destination.json")))).at("0")["zone"];
  TRY(keep_seeds(spec.folder, "zone", [&](const Value& row) {
    return row["id"] == (zone.truthy() ? zone : Value("home"));
  }));
  remove(spec.folder / "static/logo.svg");

  JsonText text = TRY(JsonText::parse(TRY(read_text(spec.folder / "spec.json"))));
  std::erase_if(named(text.children, "shapes")->children,
                [](const JsonText& shape) { return shape.name == "vendor"; });
  TRY(write_file(spec.folder / "spec.json", text.print()));
  Strings gone = spec.area("vendor")->shapes;
  gone.emplace_back("vendor");
  return gone;
}

/// The name, the hints and the one conversation come to speak of this shop.
Result<> introduce(Connection& connection, const Spec& spec, const CatalogueEntities& entities) {
  const auto products = TRY(Rows(connection, spec, *entities.product, {}).list({.limit = 1}));
  Strings hints;
  if (entities.category) {
    for (const Record& row :
         TRY(Rows(connection, spec, *entities.category, {}).list({.limit = 1}))) {
      hints.push_back("show me " + lower(row["_title"].text()));
    }
  }
  if (!products.empty()) {
    hints.push_back("tell me about the " + products[0]["_title"].text());
  }
  if (!spec.hints.empty()) {
    hints.push_back(spec.hints.back());
  }
  const std::string folder = canonical(spec.folder).filename();
  const std::string name = capitalise(name_as_words(folder));
  TRY(restate(spec.folder, {{"name", name.empty() ? spec.business.name : name},
                            {"tagline", ""},
                            {"logo", ""},
                            {"hints", hints}}));

  remove_all(spec.folder / "conversations");
  for (const Shape& shape : spec.shapes) {
    const Field* row = shape.address ? named(shape.input, shape.address->argument) : nullptr;
    if (row && row->type.entity == entities.product->name && !products.empty()) {
      const Record step{
          {"open", shape.address->path + "/" + percent_encode(products[0]["slug"].text())},
          {"expect", Record{{"shape", shape.name}, {"shows", products[0]["_title"]}}}};
      const Record conversation{{"about", "A product has a page"}, {"steps", Array(1, step)}};
      return write_file(spec.folder / "conversations/product.json",
                        to_json(conversation, 2) + "\n");
    }
  }
  return {};
}

Result<std::shared_ptr<const Spec>> restated(const Path& folder, const Record& business) {
  TRY(restate(folder, business));
  const auto loaded = load_application(folder);
  if (!loaded) {
    const Fault& fault = loaded.error().front();
    return Error{"bad_usage", fault.message + ": " + fault.fix};
  }
  return *loaded;
}

void unmake(const Path& folder, bool was_there) {
  for (const Path& entry : std::vector<Path>(std::filesystem::directory_iterator(folder), {})) {
    remove_all(entry);
  }
  if (!was_there) {
    remove(folder);
  }
}

Result<ImportReport> fill(const Path& folder, const std::string& archetype, const Path& catalogue,
                          const ImportOptions& options, const Record& business) {
  const auto loaded = TRY(restated(folder, business));
  TRY(catalogue_in(*loaded, archetype));
  TRY(remove_cases_about(folder, TRY(remove_demo_business(*loaded))));
  const auto own = load_application(folder);
  if (!own) {
    return Error{"invalid_spec", describe(own.error(), folder)};
  }
  const Spec& spec = **own;
  const CatalogueEntities entities = TRY(catalogue_in(spec, archetype));
  Entities all{entities.category, entities.product, entities.variant};
  std::erase(all, nullptr);
  TRY(remove_cases_about(folder, TRY(remove_demo_rows(spec, all))));

  const auto store = TRY(open_store(database_of(spec, ""), spec));
  ImportReport report = TRY(import_file(*store, spec, entities.product->name, catalogue, options));
  if (!business.contains("currency")) {
    report.notes.push_back(fmt::format("prices were read as {}; --currency names another",
                                       spec.business.locale.currency()));
  }
  // As seeds too, since a copy of the folder without data/ must be the same shop.
  for (const Entity* entity : all) {
    std::string rows;
    TRY(export_rows(*store, spec, *entity, ExportAs::csv, [&](auto piece) { rows += piece; }));
    TRY(write_file(folder / "seed" / (entity->name + ".csv"), rows));
  }
  TRY(store->read([&](Connection& connection) { return introduce(connection, spec, entities); }));
  return report;
}

}  // namespace

Result<ImportReport> make_with_catalogue(const Path& folder, const std::string& archetype,
                                         const Path& catalogue, const ImportOptions& options,
                                         const Record& business) {
  const bool was_there = exists(folder);
  TRY(make_application(folder, archetype));
  Result<ImportReport> report = fill(folder, archetype, catalogue, options, business);
  if (!report) {
    unmake(folder, was_there);
  }
  return report;
}

Result<> make_for_business(const Path& folder, const std::string& archetype,
                           const Record& business) {
  const bool was_there = exists(folder);
  TRY(make_application(folder, archetype));
  if (const auto spec = business.empty() ? nullptr : restated(folder, business); !spec) {
    unmake(folder, was_there);
    return spec.error();
  }
  return {};
}

}  // namespace decant
