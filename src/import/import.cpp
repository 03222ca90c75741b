#include "import/import.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "import/importer.hpp"
#include "import/plain_rows.hpp"
#include "import/sheet_edits.hpp"
#include "spec/fault.hpp"

namespace decant {

namespace {

Result<ImportFile> recognise_file(const Spec& spec, const Entity& entity, const Path& file,
                                  std::string_view bytes, const ImportDeclaration& declared,
                                  Strings& notes) {
  std::vector<Importer> offered = importers();
  std::erase_if(offered, [&](const Importer& importer) {
    return !declared.importer.empty() && importer.name != declared.importer;
  });
  Strings headers = RowFile::headers_of(entity);
  for (const Importer& importer : offered) {
    std::ranges::copy_if(importer.headers(spec, entity), std::back_inserter(headers),
                         [&](const std::string& header) { return !has(headers, header); });
  }
  std::ranges::transform(declared.columns, std::back_inserter(headers), &Record::Entry::first);

  RowSource source = TRY(row_source_of(file, bytes, headers));
  if (auto* sheet = std::get_if<Sheet>(&source)) {
    *sheet = TRY(prepare_sheet(std::move(*sheet), declared.columns, notes));
  }
  for (const Importer& importer : offered) {
    if (std::optional<ImportFile> known = TRY(importer.recognise(source, spec, entity))) {
      return *std::move(known);
    }
  }
  RowFile rows = TRY(RowFile::of(std::move(source), entity, spec.business.locale));
  return ImportFile{"", std::string(kOwnRows), [&entity, rows = std::move(rows)](Staging& staging) {
                      return put_plain_rows(rows, entity, staging);
                    }};
}

Result<> load(Store& store, const Spec& spec, const ImportFile& file,
              const ImportDeclarations& declarations, const ImportOptions& options,
              ImportReport& report) {
  report.format = file.format;
  const MergeRules rules{file.source, declarations};
  Pictures pictures(spec.folder);
  const auto run = [&](bool commits) {
    return store.read([&](Connection& snapshot) -> Result<> {
      Staging staging(commits ? &store : nullptr, snapshot, spec, pictures, options, rules);
      TRY(file.put_rows(staging));
      TRY(staging.verdict());
      return commits ? staging.commit(report) : Result<>();
    });
  };
  // Pictures are fetched only for a file that is sound, and before any row names its copy.
  if (options.copy_images) {
    TRY(run(false));
    const Strings failures = TRY(pictures.copy_wanted(options));
    report.notes.insert(report.notes.end(), failures.begin(), failures.end());
  }
  return run(true);
}

}  // namespace

Result<ImportPlan> plan_import(Connection& snapshot, const Spec& spec, const Entity& entity,
                               const Path& name, std::string_view bytes,
                               const ImportOptions& options, size_t most) {
  ImportPlan plan;
  ImportDeclarations declarations = TRY(read_import_declarations(spec));
  const ImportFile file =
      TRY(recognise_file(spec, entity, name, bytes, declarations[entity.name], plan.report.notes));
  plan.report.format = file.format;
  plan.is_plain = file.source == kOwnRows;
  const MergeRules rules{file.source, declarations};
  Pictures pictures(spec.folder);
  Staging staging(nullptr, snapshot, spec, pictures, options, rules);
  staging.gather(plan, most);
  TRY(file.put_rows(staging));
  TRY(staging.verdict());
  staging.tell(plan.report);
  return plan;
}

Result<const Entity*> entity_named(const Spec& spec, std::string_view name) {
  if (const Entity* entity = spec.entity(name)) {
    return entity;
  }
  Strings names;
  std::ranges::transform(spec.entities, std::back_inserter(names), &Entity::name);
  return Error{"bad_usage", fmt::format("there is no entity \"{}\": {}", printable(name),
                                        suggest_among(name, names))};
}

Result<ImportReport> import_file(Store& store, const Spec& spec, std::string_view entity,
                                 const Path& file, const ImportOptions& options) {
  const Entity& into = *TRY(entity_named(spec, entity));
  ImportReport report;
  ImportDeclarations declarations = TRY(read_import_declarations(spec));
  const Result<ImportFile> known = recognise_file(spec, into, file, TRY(read_bytes(file)),
                                                  declarations[into.name], report.notes);
  const Result<> done =
      known ? load(store, spec, *known, declarations, options, report) : known.error();
  if (done) {
    return report;
  }
  const Error& error = done.error();
  const bool names_file = error.code == "file" || error.code == "invalid_utf8";
  return names_file ? error : Error{error.code, file.string() + ": " + error.message};
}

}  // namespace decant
