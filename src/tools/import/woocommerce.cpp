// WooCommerce's product export.
#include <fmt/core.h>

#include "base/text.hpp"
#include "tools/import/markup.hpp"
#include "tools/import/woocommerce_row.hpp"

namespace decant {

namespace {

constexpr size_t kMostCombinations = 1000;

class WooSheet {
 public:
  WooSheet(const Sheet& sheet, Staging& staging)
      : sheet_(sheet), staging_(staging), cells_(sheet, staging) {
    // A variation may come before its parent, so every product must be known first.
    for (size_t row = 0; row < sheet.size(); ++row) {
      if (!is_variation(row)) {
        add_product(row);
      }
    }
    for (size_t row = 0; row < sheet.size(); ++row) {
      const auto parent = by_reference_.find(reference(parent_[row]));
      if (is_variation(row) && parent != by_reference_.end()) {
        products[parent->second].variations.push_back(row);
      } else if (is_variation(row)) {
        staging.fault(sheet.number(row),
                      fmt::format("no product in the file is this variation's Parent, \"{}\"",
                                  shorten(parent_[row], 60)));
      }
    }
  }

  struct Product {
    size_t row = 0;
    Listing::Name name;
    std::vector<size_t> variations;
  };

  Listing listing(const Product& product) const {
    const size_t row = product.row;
    Listing listing{sheet_.number(row), product.name, cells_.product_values(row)};
    if (grouped_ || cross_sells_) {
      listing.companions = companions(row);
    }
    if (is_of_type(row, "variable") || !product.variations.empty()) {
      listing.variants = variations(product);
    } else if (!is_of_type(row, "grouped") && !is_of_type(row, "external")) {
      listing.variants.push_back(variant(row, row, Record()));
    }
    return listing;
  }

  std::vector<Product> products;

 private:
  bool is_of_type(size_t row, const char* type) const {
    return has(woo_list(lower(type_[row])), type);
  }

  bool is_variation(size_t row) const {
    return type_ ? is_of_type(row, "variation") : !parent_[row].empty();
  }

  static std::string reference(std::string_view cell) { return lower(cell); }

  void add_product(size_t row) {
    const std::string id = id_.decimal(row, Type::Kind::integer, staging_).text();
    const std::string slug = slug_of(decode_entities(name_[row]));
    Listing::Name name{!slug.empty() ? slug : slug_of("product " + id),
                       id.empty() ? "" : "woocommerce:" + id};
    // With no ID, only their order tells apart two products of one name.
    if (const int twins = id.empty() ? ++twins_[name.handle] : 1; twins > 1) {
      name.handle += fmt::format("-{}", twins);
    }
    if (!id.empty() && !by_reference_.try_emplace("id:" + id, products.size()).second) {
      id_.fault(row, "is that of an earlier row", staging_);
      return;
    }
    if (!sku_[row].empty()) {
      by_reference_.try_emplace(reference(sku_[row]), products.size());
    }
    products.push_back({row, std::move(name)});
  }

  std::vector<Listing::Name> companions(size_t row) const {
    std::vector<Listing::Name> names;
    for (const Column* column : {&grouped_, &cross_sells_}) {
      for (const std::string& other : woo_list((*column)[row])) {
        if (const auto found = by_reference_.find(reference(other)); found != by_reference_.end()) {
          names.push_back(products[found->second].name);
        }
      }
    }
    return names;
  }

  Listing::Variant variant(size_t row, size_t parent, Record options) const {
    Listing::Variant made{sheet_.number(row), std::move(options)};
    for (const auto& [name, values] : cells_.attributes(parent)) {
      if (values.array().size() == 1) {
        made.traits.set(name, values.array()[0]);
      }
    }
    made.values = cells_.variant_values(row, parent);
    if (type_) {
      made.values.set("ships", !is_of_type(row, "virtual"));
    }
    made.defaults = {{"untracked", true}};
    if (row != parent && !cells_.has_attributes()) {
      made.options.reset();
    }
    return made;
  }

  /// A blank attribute stands for each of the parent's values.
  std::vector<Record> combinations(size_t row, const Record& offered) const {
    std::vector<Record> all(1);
    for (const auto& [name, chosen] : cells_.attributes(row)) {
      const Array& values = (chosen.truthy() ? chosen : offered[name]).array();
      std::vector<Record> longer;
      for (const Record& begun : all) {
        for (const Value& value : values) {
          longer.emplace_back(begun).set(name, value);
        }
      }
      if (longer.size() > kMostCombinations) {
        staging_.fault(sheet_.number(row),
                       fmt::format("its blank attributes stand for more than {} variants: give "
                                   "some of them a value",
                                   kMostCombinations));
        return {};
      }
      all = values.empty() ? std::move(all) : std::move(longer);
    }
    return all;
  }

  std::vector<Listing::Variant> variations(const Product& product) const {
    const Record offered = cells_.attributes(product.row);
    std::vector<std::pair<size_t, std::vector<Record>>> rows;
    rows.reserve(product.variations.size());
    for (const size_t row : product.variations) {
      rows.emplace_back(row, combinations(row, offered));
    }
    // A variation that names its values comes before one that stands for any.
    std::ranges::stable_sort(rows, {}, [](const auto& row) { return row.second.size() > 1; });
    std::vector<Listing::Variant> variants;
    for (const auto& [row, all] : rows) {
      for (const Record& options : all) {
        if (all.size() > 1 &&
            std::ranges::count(variants, std::optional(options), &Listing::Variant::options) > 0) {
          continue;
        }
        Record& values = variants.emplace_back(variant(row, product.row, options)).values;
        if (all.size() > 1 && values.contains("stockPool") && values["stockPool"].is_null()) {
          values.set("stockPool", id_[row].empty() ? all[0].begin()->second : Value(id_[row]));
        }
      }
      if (all.size() > 1) {
        staging_.note(sheet_.number(row),
                      "stands for any value of an attribute: each is a variant, with one stock");
      }
    }
    return variants;
  }

  const Sheet& sheet_;
  Staging& staging_;
  WooCells cells_;
  std::unordered_map<std::string, size_t> by_reference_;  ///< "id:105", or a SKU.
  std::unordered_map<std::string, int> twins_;
  Column id_{sheet_, {"ID"}};
  Column type_{sheet_, {"Type"}};
  Column sku_{sheet_, {"SKU"}};
  Column name_{sheet_, {"Name"}};
  Column parent_{sheet_, {"Parent"}};
  Column grouped_{sheet_, {"Grouped products"}};
  Column cross_sells_{sheet_, {"Cross-sells"}};
};

Result<> read_woocommerce(const Sheet& sheet, Shelving& shelving) {
  const WooSheet woo(sheet, shelving.staging());
  size_t done = 0;
  for (const WooSheet::Product& product : woo.products) {
    TRY(shelving.shelve(woo.listing(product)));
    shelving.staging().options().progress("reading products", ++done, woo.products.size());
  }
  return {};
}

}  // namespace

const CatalogueFormat& woocommerce_format() {
  static const CatalogueFormat format{
      "WooCommerce",
      {"Regular price", "Visibility in catalog", "Is featured?", "Attribute 1 value(s)"},
      read_woocommerce};
  return format;
}

}  // namespace decant
