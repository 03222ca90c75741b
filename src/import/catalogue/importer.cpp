#include "import/catalogue/importer.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "import/catalogue/formats.hpp"

namespace decant {

namespace {

const CatalogueFormat* format_of(const RowSource& source, const Entity& entity) {
  const auto* sheet = std::get_if<Sheet>(&source);
  Strings own = RowFile::headers_of(entity);
  std::ranges::transform(own, own.begin(), header_key);
  for (const CatalogueFormat* format : {&shopify_format(), &woocommerce_format()}) {
    for (const std::string& sign : sheet ? format->signs : Strings()) {
      const std::string key = header_key(sign);
      if (!has(own, key) && std::ranges::count(sheet->headers(), key, header_key) > 0) {
        return format;
      }
    }
  }
  return nullptr;
}

Strings catalogue_headers(const Spec& spec, const Entity& entity) {
  const Result<CatalogueEntities> catalogue = catalogue_entities(spec, entity);
  Strings headers = catalogue ? RowFile::headers_of(price_list_entity(*catalogue)) : Strings();
  for (const CatalogueFormat* format : {&shopify_format(), &woocommerce_format()}) {
    headers.insert(headers.end(), format->signs.begin(), format->signs.end());
  }
  return headers;
}

Result<std::optional<ImportFile>> recognise_catalogue(RowSource& rows, const Spec& spec,
                                                      const Entity& entity) {
  const Result<CatalogueEntities> catalogue = catalogue_entities(spec, entity);
  const CatalogueFormat* format = format_of(rows, entity);
  if (!format) {
    if (!catalogue || !is_price_list(rows, *catalogue)) {
      return std::optional<ImportFile>();
    }
    return std::optional(TRY(price_list_file(std::move(rows), *catalogue, spec.business.locale)));
  }
  if (!catalogue) {
    return Error{"no_catalogue", fmt::format("this is {}'s product export, but {}", format->name,
                                             catalogue.error().message)};
  }
  auto put_rows = [format, entities = *catalogue,
                   sheet = std::get<Sheet>(std::move(rows))](Staging& staging) -> Result<> {
    CatalogueWriter writer(staging, entities);
    Columns columns(sheet);
    TRY(format->read(columns, writer));
    note_columns_left_out(columns.unread(), staging);
    return writer.finish();
  };
  return std::optional(ImportFile{format->name, format->name, std::move(put_rows)});
}

}  // namespace

Importer catalogue_importer() {
  return {"catalogue", catalogue_headers, recognise_catalogue,
          [](const Record& row) { return row["untracked"].truthy(); }};
}

}  // namespace decant
