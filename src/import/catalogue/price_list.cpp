// A catalogue that an owner typed: the product's fields and the variant's, a row for each variant.
#include <fmt/core.h>

#include "base/text.hpp"
#include "db/columns.hpp"
#include "import/catalogue/formats.hpp"
#include "import/markup.hpp"
#include "import/sheet_edits.hpp"
#include "spec/fault.hpp"

namespace decant {

namespace {

bool is_of_variant(const CatalogueEntities& entities, std::string_view name) {
  const Field* own = named(entities.product->fields, name);
  const Field* field = named(entities.variant->fields, name);
  return field && field->type.entity != entities.product->name && !(own && is_stored(*own));
}

void add_row(Listing& listing, int row, const Record& values, const CatalogueEntities& entities) {
  Listing::Variant variant{.row = row, .defaults = {{"untracked", true}}};
  for (const auto& [name, value] : values) {
    if (!is_of_variant(entities, name)) {
      if (listing.values[name].is_null()) {
        listing.values.set(name, value);
      }
    } else if (has(entities.product->facets, entities.variant->name + "." + name)) {
      variant.options = variant.options.value_or(Record());
      if (value.truthy()) {
        variant.options->set(name, value.is_number() ? Locale().display(value) : value.text());
      }
    } else {
      variant.values.set(name, value);
    }
  }
  if (values.contains("stock") && !values.contains("untracked")) {
    variant.values.set("untracked", values["stock"].is_null());
  }
  listing.variants.push_back(std::move(variant));
}

/// `published` must be known before the row is made to fit, for the sake of its category.
void settle_published(Record& values, const Entity& product, const Locale& locale) {
  const Field* field = named(product.fields, "published");
  if (Value* given = values.find("published"); given && field) {
    const Result<Value> flag = coerce(*field, *given, locale);
    *given = flag ? *flag : *given;
  }
}

Result<> read_price_list(const RowFile& rows, CatalogueWriter& writer) {
  Staging& staging = writer.staging();
  const CatalogueEntities& entities = writer.entities();
  const Entity both = price_list_entity(entities);
  std::vector<Listing> listings;
  std::unordered_map<std::string, size_t> places;
  std::string handle;
  for (size_t row = 0; row < rows.size(); ++row) {
    const int number = rows.number(row);
    const Result<Record> values = rows.values(row);
    if (!values) {
      staging.fault(number, values.error().message);
      continue;
    }
    for (const auto& [name, value] : *values) {
      if (!named(both.fields, name)) {
        staging.fault(number, fmt::format("{} has no field \"{}\": {}", both.name, name,
                                          suggest_among(name, RowFile::headers_of(both))));
      }
    }
    // A row with neither is a further variant of the product above it.
    if ((*values)["slug"].truthy() || (*values)["name"].truthy()) {
      handle =
          (*values)["slug"].truthy() ? (*values)["slug"].text() : slug_of((*values)["name"].text());
    }
    if (handle.empty()) {
      staging.fault(number, "Name is needed, to say which product this is");
      continue;
    }
    const auto [place, is_new] = places.try_emplace(handle, listings.size());
    if (is_new) {
      listings.push_back({number, {handle}});
    }
    add_row(listings[place->second], number, *values, entities);
  }
  size_t done = 0;
  for (Listing& listing : listings) {
    settle_published(listing.values, *entities.product, staging.spec().business.locale);
    TRY(writer.put(std::move(listing)));
    staging.options().progress("reading products", ++done, listings.size());
  }
  return {};
}

}  // namespace

Entity price_list_entity(const CatalogueEntities& entities) {
  Entity both = *entities.product;
  for (const Field& field : entities.variant->fields) {
    if (is_of_variant(entities, field.name)) {
      std::erase_if(both.fields, [&](const Field& own) { return own.name == field.name; });
      both.fields.push_back(field);
    }
  }
  named(both.fields, "name")
      ->aliases.insert(named(both.fields, "name")->aliases.end(), {"title", both.name});
  return both;
}

bool is_price_list(const RowSource& source, const CatalogueEntities& entities) {
  Strings keys;
  if (const auto* sheet = std::get_if<Sheet>(&source)) {
    keys = sheet->headers();
  } else if (const Array& rows = std::get<Array>(source); !rows.empty()) {
    std::ranges::transform(rows[0].record(), std::back_inserter(keys), &Record::Entry::first);
  }
  std::ranges::transform(keys, keys.begin(), header_key);
  const auto is_given = [&](const Field& field) { return has(keys, header_key(field.name)); };
  // An export of products has ids, and a price that is only worked out from the variants.
  return !has(keys, "id") && std::ranges::any_of(entities.variant->fields, [&](const Field& field) {
    return is_given(field) && is_of_variant(entities, field.name);
  });
}

Result<ImportFile> price_list_file(RowSource source, const CatalogueEntities& entities,
                                   const Locale& locale) {
  const Entity both = price_list_entity(entities);
  Strings left_out;
  if (auto* sheet = std::get_if<Sheet>(&source)) {
    Strings known = RowFile::headers_of(both);
    std::ranges::transform(known, known.begin(), header_key);
    Array headers;
    for (const std::string& header : sheet->headers()) {
      const bool is_known = header.empty() || has(known, header_key(header));
      headers.push_back(is_known ? Value(header) : Value());
      if (!is_known) {
        left_out.push_back(header);
      }
    }
    if (!left_out.empty()) {
      *sheet = TRY(sheet_under(*sheet, headers, sheet->size()));
    }
  }
  RowFile rows = TRY(RowFile::of(std::move(source), both, locale));
  auto put_rows = [entities, left_out, rows = std::move(rows)](Staging& staging) -> Result<> {
    CatalogueWriter writer(staging, entities);
    note_columns_left_out(left_out, staging);
    TRY(read_price_list(rows, writer));
    return writer.finish();
  };
  return ImportFile{"", "price list", std::move(put_rows)};
}

}  // namespace decant
