// Where a catalogue goes in an application. The names here are a convention, not a schema: a value
// is kept if its entity has a stored field of that name.
#pragma once

#include <unordered_set>

#include "import/staging.hpp"

namespace decant {

struct CatalogueEntities {
  const Entity* product = nullptr;   ///< Has `name` and `slug`.
  const Entity* variant = nullptr;   ///< Refers to the product, and has `name` and `price`.
  const Entity* category = nullptr;  ///< What the product's `category` refers to. May be null.
};

/// The error says what the application lacks.
Result<CatalogueEntities> catalogue_entities(const Spec& spec, const Entity& product);

/// One product of a catalogue. A value that the file has no column for is left out.
struct Listing {
  struct Name {
    std::string handle;
    std::string source;  ///< Its id in the other shop, where that outlasts the handle.
  };
  struct Variant {
    int row = 0;
    std::optional<Record> options;  ///< Values by the option's name, which may be a placeholder.
    Record traits;                  ///< The same, for what the buyer does not choose.
    Record values;
    Record defaults;            ///< For a new row, where `values` has nothing.
    std::string undeliverable;  ///< What it is, if the shop cannot deliver that: "a download".
  };

  int row = 0;
  Name name;
  Record values;  ///< `category` is a category's name.
  std::optional<std::vector<Name>> companions;
  std::vector<Variant> variants;
  Record
      facts;  ///< By label. Each goes to the variants' field of that name, or to the description.
  bool is_group = false;  ///< It has no price, as its companions are what is sold.
};

class CatalogueWriter {
 public:
  CatalogueWriter(Staging& staging, CatalogueEntities entities)
      : staging_(staging), entities_(entities) {}

  Staging& staging() { return staging_; }
  const CatalogueEntities& entities() const { return entities_; }

  /// Matches the product by its source or handle, and each variant by its options.
  Result<> put(Listing listing);
  /// Puts the categories, which only the whole file can say are in use.
  Result<> finish();

 private:
  struct Place {
    std::string id;
    std::string slug;
    bool is_new = true;
  };
  struct Category {
    int row = 0;
    std::string id;
    std::optional<Record> there;
    Record values;
  };

  Result<Place> place_of(const Listing::Name& name);
  Result<std::string> free_id(const Entity& entity, const std::string& wish);
  Result<Value> category_of(const Listing& listing, const Record* there);
  void place_facts(Listing& listing);
  Result<> put_variants(const Listing& listing, const Place& product,
                        const std::vector<Record>& stored,
                        const std::vector<const Record*>& matches);
  Result<> apply_options(Listing::Variant& variant);
  Result<std::string> usual_spelling(const Field& field, const std::string& value);

  Staging& staging_;
  CatalogueEntities entities_;
  std::unordered_map<std::string, Place> places_;
  std::unordered_set<std::string> promised_;  ///< Ids and slugs of rows that are yet to be put.
  std::map<std::string, Category> categories_;
  std::map<const Field*, std::unordered_map<std::string, std::string>> spellings_;
};

}  // namespace decant
