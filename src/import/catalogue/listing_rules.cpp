#include "import/catalogue/listing_rules.hpp"

#include <fmt/core.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "db/columns.hpp"

namespace decant {

bool stores_field(const Entity& entity, std::string_view name) {
  const Field* field = named(entity.fields, name);
  return field && is_stored(*field);
}

void round_prices(Listing::Variant& variant, const Entity& entity, Staging& staging) {
  const Locale& locale = staging.spec().business.locale;
  const auto digits = static_cast<size_t>(locale.money_digits());
  for (const Field& field : entity.fields) {
    if (field.type.kind != Type::Kind::money) {
      continue;
    }
    const Value& given = variant.values[field.name];
    const std::string decimal = given.is<double>() ? to_json(given) : given.text();
    const size_t point = decimal.find('.');
    if (point == std::string::npos || point + digits + 1 >= decimal.size() ||
        decimal.find_first_not_of("0123456789", point + 1) != std::string::npos ||
        decimal.find_first_not_of('0', point + digits + 1) == std::string::npos) {
      continue;
    }
    const std::string cut = decimal.substr(0, digits == 0 ? point : point + digits + 1);
    if (std::optional<Money> amount = Money::parse(cut, locale.money_digits())) {
      if (decimal[point + digits + 1] >= '5') {
        amount->minor += decimal.starts_with('-') ? -1 : 1;
      }
      variant.values.set(field.name, amount->decimal());
      staging.note(variant.row, fmt::format("rounded the {}, which is finer than {} allows",
                                            field.name, locale.currency()));
    }
  }
}

void drop_false_sale(Record& values, const Record* there, const Locale& locale) {
  const auto amount = [&](const char* name) {
    const Value& value = values.contains(name) || !there ? values[name] : (*there)[name];
    return value.is<std::string>() ? Money::parse(value.text(), locale.money_digits())
           : value.is<Money>()     ? std::optional(*value.get<Money>())
                                   : std::nullopt;
  };
  const auto was = amount("compareAt");
  const auto price = amount("price");
  if (was && price && *was <= *price) {
    values.set("compareAt", {});
  }
}

void withhold_undeliverable(Listing& listing, const CatalogueEntities& entities, Staging& staging) {
  const auto is_sold = [](const Listing::Variant& one) { return one.undeliverable.empty(); };
  const bool sells_others = std::ranges::any_of(listing.variants, is_sold);
  const bool can_hide =
      stores_field(sells_others ? *entities.variant : *entities.product, "published");
  for (Listing::Variant& variant : listing.variants) {
    if (!is_sold(variant)) {
      (sells_others ? variant.values : listing.values).set("published", false);
      staging.note(variant.row, fmt::format("is {}{}", variant.undeliverable,
                                            can_hide ? ", so it is imported as hidden" : ""));
    }
  }
}

void withhold_unpriced(Listing& listing, const Record* there, const std::vector<Record>& stored,
                       const std::vector<const Record*>& matches, Staging& staging) {
  const auto is_priced = [](const Record& row) { return !row["price"].is_null(); };
  bool priced = std::ranges::any_of(
      stored, [&](const Record& row) { return is_priced(row) && !has(matches, &row); });
  for (size_t at = 0; at < matches.size(); ++at) {
    const Record& values = listing.variants[at].values;
    priced = priced || is_priced(values.contains("price") || !matches[at] ? values : *matches[at]);
  }
  const auto resulting = [&](const char* field) -> const Value& {
    return listing.values.contains(field) || !there ? listing.values[field] : (*there)[field];
  };
  const bool hidden = resulting("published") == Value(false);
  if (priced && hidden && !listing.values.contains("published") &&
      std::ranges::none_of(stored, is_priced)) {
    staging.note(listing.row, "has a price now, but stays hidden until you publish it");
  }
  // A file of some columns only does not say what kind of product a stored one is.
  const bool may_be_group = listing.is_group || (there && stored.empty() && !listing.companions &&
                                                 (*there)["goesWith"].truthy());
  if (!priced && !hidden && !may_be_group && !resulting("soldAt").truthy()) {
    listing.values.set("published", false);
    staging.note(listing.row, "has nothing with a price, so it is imported as hidden");
  }
}

void note_fields_lacking(const Entity& entity, int row, const Record& values, Staging& staging) {
  for (const auto& [name, value] : values) {
    if (value.truthy() && !value.is<bool>() && !named(entity.fields, name)) {
      staging.note(row, fmt::format("left out {}: {} has no such field", name, entity.name));
    }
  }
}

}  // namespace decant
