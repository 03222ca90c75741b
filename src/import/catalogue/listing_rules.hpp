// What every catalogue's products must meet, whatever its format. Each change is noted.
#pragma once

#include "import/catalogue/writer.hpp"

namespace decant {

bool stores_field(const Entity& entity, std::string_view name);

/// Rounds each amount that is finer than the currency, a half away from zero.
void round_prices(Listing::Variant& variant, const Entity& entity, Staging& staging);

/// A sale is only what is compared with a higher price.
void drop_false_sale(Record& values, const Record* there, const Locale& locale);

/// Takes off sale what the shop cannot deliver: the product, or those of its variants.
void withhold_undeliverable(Listing& listing, const CatalogueEntities& entities, Staging& staging);

/// Hides a product that nobody could buy, here or elsewhere. `matches` has each listed variant's
/// row among `stored`, or null.
void withhold_unpriced(Listing& listing, const Record* there, const std::vector<Record>& stored,
                       const std::vector<const Record*>& matches, Staging& staging);

void note_fields_lacking(const Entity& entity, int row, const Record& values, Staging& staging);

}  // namespace decant
