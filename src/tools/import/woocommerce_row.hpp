// What the cells of one row of WooCommerce's export mean.
#pragma once

#include "tools/import/formats.hpp"

namespace decant {

/// Splits on commas, but not on `\,`, and decodes entities.
Strings woo_list(std::string_view cell);

class WooCells {
 public:
  WooCells(const Sheet& sheet, Staging& staging);

  Record product_values(size_t row) const;
  /// `parent` is the row itself for a simple product.
  Record variant_values(size_t row, size_t parent) const;

  /// The array of each attribute's values, by its name.
  Record attributes(size_t row) const;
  bool has_attributes() const { return !attributes_.empty(); }

 private:
  void keep_categories(Record& values, size_t row) const;
  void keep_price(Record& values, size_t row) const;
  void keep_stock(Record& values, size_t row, size_t parent) const;
  void keep_weight(Record& values, size_t row) const;
  /// A bare date lasts until its day ends, if it is an `end`.
  Value moment(const Column& column, size_t row, bool end) const;
  bool is_published(size_t row) const;

  const Sheet& sheet_;
  Staging& staging_;
  std::vector<std::pair<Column, Column>> attributes_;
  std::vector<std::pair<Column, double>> weights_;  ///< With the grams in the header's unit.
  Column sku_{sheet_, {"SKU"}};
  Column barcode_{sheet_, {"GTIN, UPC, EAN, or ISBN"}};
  Column name_{sheet_, {"Name"}};
  Column published_{sheet_, {"Published"}};
  Column featured_{sheet_, {"Is featured?"}};
  Column visibility_{sheet_, {"Visibility in catalog", "Visibility in catalogue"}};
  Column summary_{sheet_, {"Short description"}};
  Column description_{sheet_, {"Description"}};
  Column categories_{sheet_, {"Categories"}};
  Column tags_{sheet_, {"Tags"}};
  Column brands_{sheet_, {"Brands"}};
  Column images_{sheet_, {"Images"}};
  Column external_{sheet_, {"External URL"}};
  Column regular_price_{sheet_, {"Regular price"}};
  Column sale_price_{sheet_, {"Sale price"}};
  Column sale_starts_{sheet_, {"Date sale price starts"}};
  Column sale_ends_{sheet_, {"Date sale price ends"}};
  Column tax_status_{sheet_, {"Tax status"}};
  Column in_stock_{sheet_, {"In stock?"}};
  Column stock_{sheet_, {"Stock"}};
  Column backorders_{sheet_, {"Backorders allowed?"}};
};

}  // namespace decant
