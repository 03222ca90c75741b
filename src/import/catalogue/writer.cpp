#include "import/catalogue/writer.hpp"

#include <fmt/core.h>

#include "base/ids.hpp"
#include "base/sheet.hpp"
#include "base/text.hpp"
#include "db/columns.hpp"
#include "import/catalogue/listing_rules.hpp"
#include "import/catalogue/matching.hpp"
#include "import/markup.hpp"

namespace decant {

namespace {

const Field* field_for_option(const Entity& entity, const std::string& option) {
  const auto is_it = [key = header_key(option)](const std::string& name) {
    return header_key(name) == key;
  };
  const auto found = std::ranges::find_if(entity.fields, [&](const Field& field) {
    return is_stored(field) && field.type.kind == Type::Kind::string &&
           (is_it(field.name) || std::ranges::any_of(field.aliases, is_it));
  });
  return found == entity.fields.end() || found->name == "name" ? nullptr : &*found;
}

/// A field's synonyms are one value too: "Grey" and "gray".
std::string spelling_key(const Field& field, const std::string& value) {
  std::string key = option_key(value);
  for (const auto& [usual, others] : field.synonyms) {
    if (has(others.strings(), lower(value))) {
      return option_key(usual);
    }
  }
  return key;
}

/// A variant that joins a pool starts from the pool's live count.
void join_pool(Record& values, const std::vector<Record>& stored) {
  for (const Record& member : stored) {
    if (values["stockPool"].truthy() && member["stockPool"] == values["stockPool"] &&
        !member["untracked"].truthy()) {
      values.set("stock", member["stock"]);
    }
  }
}

}  // namespace

Result<CatalogueEntities> catalogue_entities(const Spec& spec, const Entity& product) {
  if (!stores_field(product, "name") || !stores_field(product, "slug")) {
    return Error{"no_catalogue",
                 fmt::format("\"{}\" cannot hold products: it needs the fields name and slug, as "
                             "\"product\" has in the shop archetype",
                             product.name)};
  }
  CatalogueEntities entities{&product};
  for (const Entity& child : spec.entities) {
    if (!entities.variant && !child.owned && &child != &product && child.link_to(product.name) &&
        stores_field(child, "name") && stores_field(child, "price")) {
      entities.variant = &child;
    }
  }
  if (!entities.variant) {
    return Error{"no_catalogue",
                 fmt::format("no entity can hold the variants: one needs the fields name, price "
                             "and a reference to \"{}\", as \"variant\" has in the shop archetype",
                             product.name)};
  }
  const Field* category = named(product.fields, "category");
  entities.category = category ? spec.entity(category->type.entity) : nullptr;
  return entities;
}

Result<std::string> CatalogueWriter::free_id(const Entity& entity, const std::string& wish) {
  const bool is_free =
      !wish.empty() && TRY(staging_.is_free(entity, wish)) &&
      (&entity == entities_.variant || promised_.insert(entity.name + " " + wish).second);
  return is_free ? wish : random_id(wish + "-", 8);
}

Result<CatalogueWriter::Place> CatalogueWriter::place_of(const Listing::Name& name) {
  const Entity& product = *entities_.product;
  const auto [place, is_new] = places_.try_emplace(name.source + " " + name.handle);
  if (!is_new) {
    return place->second;
  }
  const bool sourced = !name.source.empty() && stores_field(product, "source");
  std::optional<Record> there =
      sourced ? TRY(staging_.find_one(product, {{"source", name.source}})) : std::nullopt;
  std::string slug = name.handle;
  for (int twin = 2; !there; ++twin) {
    there = TRY(staging_.find_one(product, {{"slug", slug}}));
    const bool is_anothers = there && sourced && (*there)["source"].truthy();
    if (!is_anothers && promised_.insert("/" + slug).second) {
      break;
    }
    there.reset();
    slug = fmt::format("{}-{}", name.handle, twin);
  }
  return place->second = there ? Place{(*there)["id"].text(), (*there)["slug"].text(), false}
                               : Place{TRY(free_id(product, slug)), slug};
}

Result<Value> CatalogueWriter::category_of(const Listing& listing, const Record* there) {
  const Entity& entity = *entities_.category;
  const std::string name = listing.values["category"].text();
  const std::string slug = slug_of(name);
  if (slug.empty()) {
    return Value();
  }
  const auto [known, is_new] = categories_.try_emplace(slug);
  Category& category = known->second;
  if (is_new) {
    category.row = listing.row;
    for (const Record& where : {Record{{"slug", slug}}, Record{{"name", name}}}) {
      if (!category.there && stores_field(entity, where.begin()->first)) {
        category.there = TRY(staging_.find_one(entity, where));
      }
    }
    category.id = category.there ? (*category.there)["id"].text() : TRY(free_id(entity, slug));
    if (!category.there) {
      category.values = {{"name", name}, {"slug", slug}, {"published", false}};
    }
  }
  const Value& published = listing.values.contains("published") || !there
                               ? listing.values["published"]
                               : (*there)["published"];
  if (published != Value(false)) {
    category.values.set("published", true);
    if (!category.values["image"].truthy() &&
        !(category.there && (*category.there)["image"].truthy())) {
      category.values.set("image", listing.values["image"]);
    }
  }
  return category.id;
}

Result<std::string> CatalogueWriter::usual_spelling(const Field& field, const std::string& value) {
  const auto [spellings, is_new] = spellings_.try_emplace(&field);
  for (const std::string& held :
       is_new ? TRY(staging_.distinct(*entities_.variant, field.name)) : Strings()) {
    spellings->second.try_emplace(spelling_key(field, held), held);
  }
  return spellings->second.try_emplace(spelling_key(field, value), value).first->second;
}

Result<> CatalogueWriter::apply_options(Listing::Variant& variant) {
  const Entity& entity = *entities_.variant;
  Record described = variant.traits;
  described.merge(variant.options.value_or(Record()));
  for (const auto& [option, value] : described) {
    if (const Field* field = field_for_option(entity, option)) {
      variant.values.set(field->name, TRY(usual_spelling(*field, value.text())));
    } else if (!variant.options || !variant.options->contains(option)) {
      staging_.note(variant.row, fmt::format("left out the attribute \"{}\": {} has no such field",
                                             option, entity.name));
    }
  }
  if (variant.options) {
    Record options;
    for (const auto& [option, value] : *variant.options) {
      const Field* field = field_for_option(entity, option);
      options.set(field && !options.contains(field->name) ? field->name : lower(option), value);
    }
    variant.options = std::move(options);
  }
  return {};
}

void CatalogueWriter::place_facts(Listing& listing) {
  for (const auto& [label, value] : listing.facts) {
    if (field_for_option(*entities_.variant, label) && !has(value.text(), ';')) {
      for (Listing::Variant& variant : listing.variants) {
        variant.traits.set(label, value);
      }
    } else if (listing.values.contains("description")) {
      const std::string text =
          fmt::format("{}\n{}: {}", listing.values["description"].text(), label, value.text());
      listing.values.set("description", trim(text));
      staging_.note(listing.row, fmt::format("\"{}\" is shown in the description", label));
    } else {
      staging_.note(
          listing.row,
          fmt::format("left out \"{}\": the file has no description to add it to", label));
    }
  }
}

Result<> CatalogueWriter::put_variants(const Listing& listing, const Place& product,
                                       const std::vector<Record>& stored,
                                       const std::vector<const Record*>& matches) {
  const Entity& entity = *entities_.variant;
  const std::string& link = entity.link_to(entities_.product->name)->name;
  const Locale& locale = staging_.spec().business.locale;
  for (size_t at = 0; at < matches.size(); ++at) {
    const Listing::Variant& variant = listing.variants[at];
    const Record* there = matches[at];
    Record values = variant.defaults;
    if (there) {
      values = {};
    } else {
      values.merge({{link, product.id},
                    {"name", name_of_options(variant.options.value_or(Record()))},
                    {"options", variant.options.value_or(Record())}});
    }
    values.merge(variant.values);
    drop_false_sale(values, there, locale);
    note_fields_lacking(entity, variant.row, variant.values, staging_);
    if (!there && !staging_.options().overwrite_counts) {
      join_pool(values, stored);
    }
    if (values["price"].is_null() && (!there || values.contains("price"))) {
      staging_.note(variant.row, "has no price, so it is not for sale");
    }
    const std::string id =
        there ? (*there)["id"].text()
              : TRY(free_id(entity, product.id + "-" + slug_of(values["name"].text())));
    // The merge may keep a price that staff set, above the file's former price.
    TRY(staging_.put(entity, variant.row, id, values, there,
                     [&](Record& changes) { drop_false_sale(changes, there, locale); }));
  }
  const auto is_unlisted = [&](const Record& row) { return !has(matches, &row); };
  if (!matches.empty() && std::ranges::any_of(stored, is_unlisted)) {
    staging_.note(listing.row,
                  "the product has variants that the file lacks, which stay as they are");
  }
  return {};
}

Result<> CatalogueWriter::put(Listing listing) {
  const Entity& entity = *entities_.product;
  const Place place = TRY(place_of(listing.name));
  const std::optional<Record> there =
      place.is_new ? std::nullopt : TRY(staging_.find_one(entity, {{"id", place.id}}));
  const Entity& child = *entities_.variant;
  const std::vector<Record> stored =
      place.is_new ? std::vector<Record>()
                   : TRY(staging_.find(child, {{child.link_to(entity.name)->name, place.id}}));
  place_facts(listing);
  for (Listing::Variant& variant : listing.variants) {
    TRY(apply_options(variant));
    round_prices(variant, child, staging_);
  }
  const std::vector<const Record*> matches = match_variants(listing.variants, stored, staging_);
  withhold_undeliverable(listing, entities_, staging_);
  if (stores_field(entity, "published")) {
    withhold_unpriced(listing, there ? &*there : nullptr, stored, matches, staging_);
  }
  note_fields_lacking(entity, listing.row, listing.values, staging_);

  Record& values = listing.values;
  values.set("slug", place.slug);
  if (!listing.name.source.empty()) {
    values.set("source", listing.name.source);
  }
  if (entities_.category && values.contains("category")) {
    values.set("category", TRY(category_of(listing, there ? &*there : nullptr)));
  }
  if (listing.companions) {
    Strings ids;
    for (const Listing::Name& name : *listing.companions) {
      ids.push_back(TRY(place_of(name)).id);
    }
    values.set("goesWith", ids.empty() ? Value() : Value(ids));
  }
  TRY(staging_.put(entity, listing.row, place.id, values, there ? &*there : nullptr));
  return put_variants(listing, place, stored, matches);
}

Result<> CatalogueWriter::finish() {
  for (const auto& [slug, category] : categories_) {
    TRY(staging_.put(*entities_.category, category.row, category.id, category.values,
                     category.there ? &*category.there : nullptr));
  }
  return {};
}

}  // namespace decant
