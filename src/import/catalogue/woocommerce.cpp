// WooCommerce's product export.
#include <fmt/core.h>

#include "base/text.hpp"
#include "import/catalogue/woocommerce_row.hpp"
#include "import/markup.hpp"

namespace decant {

namespace {

constexpr size_t kMostCombinations = 1000;

class WooSheet {
 public:
  WooSheet(Columns& columns, Staging& staging)
      : columns_(columns), sheet_(columns.sheet()), staging_(staging), cells_(columns, staging) {
    const Sheet& sheet = sheet_;
    // A variation may come before its parent, so every product must be known first.
    for (size_t row = 0; row < sheet.size(); ++row) {
      if (!is_variation(row)) {
        add_product(row);
      }
    }
    for (size_t row = 0; row < sheet.size(); ++row) {
      for (const std::string& part : cells_.is_visible(row) ? woo_list(grouped_[row]) : Strings()) {
        if (const auto found = by_reference_.find(reference(part)); found != by_reference_.end()) {
          products[found->second].is_part = true;
        }
      }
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
    bool is_part = false;  ///< Of a group that is shown.
  };

  Listing listing(const Product& product) const {
    const size_t row = product.row;
    Listing listing{sheet_.number(row), product.name, cells_.product_values(row, product.is_part)};
    listing.is_group = is_of_type(row, "grouped") || (!type_ && !grouped_[row].empty());
    if (grouped_ || cross_sells_) {
      listing.companions = companions(row);
    }
    if (lower(type_[row]).starts_with("variable") || !product.variations.empty()) {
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
    return type_ ? lower(type_[row]).find("variation") != std::string::npos : !parent_[row].empty();
  }

  /// Extensions add types, such as subscriptions, bundles and gift cards, that are no plain goods.
  std::string undeliverable(size_t row) const {
    static const Strings plain{"simple", "variable", "variation", "virtual", "downloadable"};
    for (const std::string& type : woo_list(lower(type_[row]))) {
      if (!has(plain, type)) {
        return fmt::format("of the type \"{}\", which the shop would sell once, as plain goods",
                           shorten(type, 40));
      }
    }
    if (!is_of_type(row, "downloadable")) {
      return "";
    }
    if (is_of_type(row, "virtual")) {
      return "a download, which the shop cannot deliver";
    }
    staging_.note(sheet_.number(row), "is sold as a parcel, without its download");
    return "";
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
      } else if (values.truthy() && made.options && !made.options->contains(name)) {
        staging_.note(
            sheet_.number(parent),
            fmt::format(
                "left out the attribute \"{}\": it has several values, and no variation has one",
                name));
      }
    }
    made.values = cells_.variant_values(row, parent);
    if (type_) {
      made.values.set("ships", !is_of_type(row, "virtual"));
    }
    made.undeliverable = undeliverable(row);
    if (made.undeliverable.empty() && row != parent) {
      made.undeliverable = undeliverable(parent);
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

  Columns& columns_;
  const Sheet& sheet_;
  Staging& staging_;
  WooCells cells_;
  std::unordered_map<std::string, size_t> by_reference_;  ///< "id:105", or a SKU.
  std::unordered_map<std::string, int> twins_;
  Column id_{columns_, {"ID"}};
  Column type_{columns_, {"Type"}};
  Column sku_{columns_, {"SKU"}};
  Column name_{columns_, {"Name"}};
  Column parent_{columns_, {"Parent"}};
  Column grouped_{columns_, {"Grouped products"}};
  Column cross_sells_{columns_, {"Cross-sells"}};
};

Result<> read_woocommerce(Columns& columns, CatalogueWriter& writer) {
  const WooSheet woo(columns, writer.staging());
  size_t done = 0;
  for (const WooSheet::Product& product : woo.products) {
    TRY(writer.put(woo.listing(product)));
    writer.staging().options().progress("reading products", ++done, woo.products.size());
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
