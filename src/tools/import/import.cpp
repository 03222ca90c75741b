#include "tools/import/import.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "spec/fault.hpp"
#include "tools/import/formats.hpp"
#include "tools/import/plain_rows.hpp"

namespace decant {

namespace {

/// Puts every row of a file. It can run again.
using Loading = std::function<Result<>(Staging&)>;

const CatalogueFormat* format_of(const RowSource& source, const Entity& entity) {
  const auto* sheet = std::get_if<Sheet>(&source);
  Strings own = RowFile::headers_of(entity);
  std::ranges::transform(own, own.begin(), header_key);
  for (const CatalogueFormat* format : {&shopify_format(), &woocommerce_format()}) {
    for (const std::string& sign : sheet ? format->signs : Strings()) {
      if (!has(own, header_key(sign)) && Column(*sheet, {sign})) {
        return format;
      }
    }
  }
  return nullptr;
}

Strings expected_headers(const Spec& spec, const Entity& entity) {
  const Result<CatalogueEntities> catalogue = catalogue_entities(spec, entity);
  Strings headers = RowFile::headers_of(catalogue ? price_list_entity(*catalogue) : entity);
  for (const CatalogueFormat* format : {&shopify_format(), &woocommerce_format()}) {
    headers.insert(headers.end(), format->signs.begin(), format->signs.end());
  }
  return headers;
}

Result<Loading> loading_of(const Spec& spec, const Entity& entity, const Path& file,
                           std::string& format_name) {
  RowSource source = TRY(read_row_source(file, expected_headers(spec, entity)));
  const Result<CatalogueEntities> catalogue = catalogue_entities(spec, entity);
  if (const CatalogueFormat* format = format_of(source, entity)) {
    format_name = format->name;
    if (!catalogue) {
      return Error{"no_catalogue", fmt::format("this is {}'s product export, but {}", format->name,
                                               catalogue.error().message)};
    }
    return [format, entities = *catalogue,
            sheet = std::get<Sheet>(std::move(source))](Staging& staging) -> Result<> {
      Shelving shelving(staging, entities);
      TRY(format->read(sheet, shelving));
      return shelving.finish();
    };
  }
  const Locale& locale = spec.business.locale;
  if (catalogue && is_price_list(source, *catalogue)) {
    RowFile rows = TRY(RowFile::of(std::move(source), price_list_entity(*catalogue), locale));
    return [entities = *catalogue, rows = std::move(rows)](Staging& staging) -> Result<> {
      Shelving shelving(staging, entities);
      TRY(read_price_list(rows, shelving));
      return shelving.finish();
    };
  }
  RowFile rows = TRY(RowFile::of(std::move(source), entity, locale));
  return [&entity, rows = std::move(rows)](Staging& staging) {
    return put_plain_rows(rows, entity, staging);
  };
}

Result<> load(Store& store, const Spec& spec, const Loading& loading, const ImportOptions& options,
              ImportReport& report) {
  Pictures pictures(spec.folder);
  const auto run = [&](bool commits) {
    return store.read([&](Connection& snapshot) -> Result<> {
      Staging staging(commits ? &store : nullptr, snapshot, spec, pictures, options);
      TRY(loading(staging));
      TRY(staging.verdict());
      return commits ? staging.commit(report) : Result<>();
    });
  };
  // Pictures are fetched only for a file that is sound, and before any row names its copy.
  if (options.copy_images) {
    TRY(run(false));
    report.notes = TRY(pictures.copy_wanted(options));
  }
  return run(true);
}

}  // namespace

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
  const Result<Loading> loading = loading_of(spec, into, file, report.format);
  const Result<> done = loading ? load(store, spec, *loading, options, report) : loading.error();
  if (done) {
    return report;
  }
  const Error& error = done.error();
  const bool names_file = error.code == "file" || error.code == "invalid_utf8";
  return names_file ? error : Error{error.code, file.string() + ": " + error.message};
}

}  // namespace decant
