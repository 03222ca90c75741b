#include "import/import.hpp"

#include <fmt/core.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "import/importer.hpp"
#include "import/mapping.hpp"
#include "import/plain_rows.hpp"
#include "import/sheet_edits.hpp"
#include "import/workbook.hpp"
#include "spec/fault.hpp"

namespace decant {

namespace {

struct Arrival {
  const Path& name;
  std::string_view bytes;
  const ImportOptions& options;
  std::set<int>* skipped = nullptr;  ///< Rows to leave out.
};

Result<RowSource> source_of(const Arrival& file, const Strings& headers, Strings& notes) {
  const bool is_workbook = lower(file.name.extension().string()) == ".xlsx";
  const std::string sheet = is_workbook ? TRY(workbook_as_csv(file.bytes, notes)) : "";
  const std::string_view bytes = is_workbook ? sheet : file.bytes;
  const Path name = is_workbook ? "workbook.csv" : file.name;
  Result<RowSource> source = row_source_of(name, bytes, headers);
  if (source || source.error().code != "no_header" || !file.options.maps) {
    return source;
  }
  // None of its headers is known, so its first line is taken to hold them.
  const std::string text = TRY(decode_text(bytes, name));
  std::string line(trim(text).substr(0, trim(text).find_first_of("\r\n")));
  std::ranges::replace_if(line, [](char c) { return has(std::string_view(";\t|"), c); }, ',');
  std::erase(line, '"');
  return row_source_of(name, bytes, split(line, ','));
}

/// Nothing is proposed for an export that an importer knows.
Record proposal_for(const Sheet& sheet, const Strings& known, const std::vector<Importer>& offered,
                    const Spec& spec, const Entity& entity) {
  RowSource copy = sheet;
  for (const Importer& importer : offered) {
    if (const auto file = importer.recognise(copy, spec, entity); file && *file) {
      return (*file)->format.empty() ? propose_columns(sheet, known, entity) : Record();
    }
  }
  return propose_columns(sheet, known, entity);
}

Result<ImportFile> recognise_file(Connection& connection, const Spec& spec, const Entity& entity,
                                  const Arrival& file, const ImportDeclaration& declared,
                                  ImportReport& report) {
  Record columns = file.options.columns;
  const Record remembered = TRY(remembered_columns(connection, entity));
  for (const Record& earlier : {remembered, declared.columns}) {
    for (const auto& [header, field] : earlier) {
      columns.merge(columns.contains(header) ? Record() : Record{{header, field}});
    }
  }
  std::vector<Importer> offered = importers();
  std::erase_if(offered, [&](const Importer& importer) {
    return !declared.importer.empty() && importer.name != declared.importer;
  });
  Strings headers = RowFile::headers_of(entity);
  for (const Importer& importer : offered) {
    std::ranges::copy_if(importer.headers(spec, entity), std::back_inserter(headers),
                         [&](const std::string& header) { return !has(headers, header); });
  }
  Strings sought = headers;
  std::ranges::transform(columns, std::back_inserter(sought), &Record::Entry::first);
  RowSource source = TRY(source_of(file, sought, report.notes));
  if (auto* sheet = std::get_if<Sheet>(&source)) {
    *sheet = TRY(prepare_sheet(std::move(*sheet), columns, report.notes));
    const Record proposed =
        file.options.maps ? proposal_for(*sheet, headers, offered, spec, entity) : Record();
    if (!proposed.empty()) {
      *sheet = TRY(prepare_sheet(std::move(*sheet), proposed, report.notes));
    }
    report.columns = file.options.columns;
    report.columns.merge(proposed);
    if (file.skipped) {
      *sheet = TRY(sheet_without(*sheet, *file.skipped));
    }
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

/// Leaving out a row may fault those that refer to it, so the file is tried a few times.
Result<ImportFile> usable_file(Connection& connection, const Spec& spec, const Entity& entity,
                               Arrival file, ImportDeclarations& declarations,
                               ImportReport& report) {
  constexpr int kMostTrials = 4;
  std::set<int> skipped;
  std::map<int, std::string> reasons;
  ImportOptions quiet = file.options;
  quiet.copy_images = false;
  for (int trial = 0; file.options.skips_bad_rows && trial < kMostTrials; ++trial) {
    ImportReport untold;
    const ImportFile tried =
        TRY(recognise_file(connection, spec, entity, file, declarations[entity.name], untold));
    const MergeRules rules{tried.source, declarations};
    Pictures pictures(spec.folder);
    Staging staging(nullptr, connection, spec, pictures, quiet, rules);
    TRY(tried.put_rows(staging));
    if (staging.faults().empty()) {
      break;
    }
    for (const auto& [row, why] : staging.faults()) {
      skipped.insert(row);
      reasons.emplace(row, why);
    }
    file.skipped = &skipped;
  }
  ImportFile usable =
      TRY(recognise_file(connection, spec, entity, file, declarations[entity.name], report));
  for (const int row : skipped) {
    report.notes.push_back(
        fmt::format("row {} was left out: {}", row,
                    reasons.contains(row) ? reasons[row] : "it goes on from the row above"));
  }
  return usable;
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
      TRY(usable_file(snapshot, spec, entity, {name, bytes, options}, declarations, plan.report));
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
  const std::string bytes = TRY(read_bytes(file));
  const auto recognise = [&](const ImportOptions& how, ImportReport& told) {
    Result<ImportFile> known = Error{};
    const Result<> read = store.read([&](Connection& connection) {
      known = usable_file(connection, spec, into, {file, bytes, how}, declarations, told);
      return Result<>();
    });
    return read ? known : read.error();
  };
  const Result<ImportFile> known = recognise(options, report);
  const Result<> done =
      known ? load(store, spec, *known, declarations, options, report) : known.error();
  if (done) {
    TRY(report.columns.empty() ? Result<>() : store.write([&](Transaction& transaction) {
      return remember_columns(transaction, into, report.columns);
    }));
    return report;
  }
  ImportOptions mapping = options;
  mapping.maps = true;
  ImportReport proposal;
  if (!options.maps && has(Strings{"bad_rows", "no_header"}, done.error().code) &&
      recognise(mapping, proposal) && proposal.columns.size() > options.columns.size()) {
    return Error{
        done.error().code,
        fmt::format(
            "{}: {}\nIts columns could be read so, where no field leaves one out:\n  {}\n--map "
            "accepts that and remembers it, and --column \"Header = field\" corrects one",
            file.string(), done.error().message, join(lines_of_columns(proposal.columns), "\n  "))};
  }
  const Error& error = done.error();
  const bool names_file = error.code == "file" || error.code == "invalid_utf8";
  const char* advice = known && error.code == "bad_rows" && !options.skips_bad_rows
                           ? "\n--skip-bad-rows imports the rest of a sheet"
                           : "";
  return names_file ? error : Error{error.code, file.string() + ": " + error.message + advice};
}

}  // namespace decant
