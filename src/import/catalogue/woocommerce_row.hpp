// What the cells of one row of WooCommerce's export mean.
#pragma once

#include "import/catalogue/formats.hpp"
#include "import/date_order.hpp"

namespace decant {

/// Splits on commas, but not on `\,`, and decodes entities.
Strings woo_list(std::string_view cell);

class WooCells {
 public:
  WooCells(Columns& columns, Staging& staging);

  bool is_visible(size_t row) const;
  /// A part of a group is for sale even if it is hidden from lists.
  Record product_values(size_t row, bool is_part) const;
  /// `parent` is the row itself for a simple product.
  Record variant_values(size_t row, size_t parent) const;

  /// The array of each attribute's values, by its name.
  Record attributes(size_t row) const;
  bool has_attributes() const { return !attributes_.empty(); }

 private:
  void keep_categories(Record& values, size_t row) const;
  void keep_price(Record& values, size_t row) const;
  void keep_stock(Record& values, size_t row, size_t parent) const;
  void keep_tax(Record& values, size_t row, size_t parent) const;
  void keep_weight(Record& values, size_t row) const;
  /// A bare date lasts until its day ends, if it is an `end`.
  Value moment(const Column& column, size_t row, bool end) const;
  bool is_published(size_t row) const;

  Columns& columns_;
  const Sheet& sheet_;
  Staging& staging_;
  DateOrder date_order_;
  std::vector<std::pair<Column, Column>> attributes_;
  std::vector<std::pair<Column, double>> weights_;  ///< With the grams in the header's unit.
  Column sku_{columns_, {"SKU"}};
  Column barcode_{columns_, {"GTIN, UPC, EAN, or ISBN"}};
  Column name_{columns_, {"Name"}};
  Column published_{columns_, {"Published"}};
  Column featured_{columns_, {"Is featured?"}};
  Column visibility_{columns_, {"Visibility in catalog", "Visibility in catalogue"}};
  Column summary_{columns_, {"Short description"}};
  Column description_{columns_, {"Description"}};
  Column categories_{columns_, {"Categories"}};
  Column tags_{columns_, {"Tags"}};
  Column brands_{columns_, {"Brands"}};
  Column images_{columns_, {"Images"}};
  Column external_{columns_, {"External URL"}};
  Column regular_price_{columns_, {"Regular price"}};
  Column sale_price_{columns_, {"Sale price"}};
  Column sale_starts_{columns_, {"Date sale price starts"}};
  Column sale_ends_{columns_, {"Date sale price ends"}};
  Column tax_status_{columns_, {"Tax status"}};
  Column tax_class_{columns_, {"Tax class"}};
  Column in_stock_{columns_, {"In stock?"}};
  Column stock_{columns_, {"Stock"}};
  Column backorders_{columns_, {"Backorders allowed?"}};
};

}  // namespace decant
