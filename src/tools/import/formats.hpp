// The catalogues that an import knows, and what their readers share.
#pragma once

#include "rows/row_file.hpp"
#include "tools/import/shelving.hpp"

namespace decant {

struct CatalogueFormat {
  std::string name;
  Strings signs;  ///< Headers, any one of which tells that a sheet is of this format.
  Result<> (*read)(const Sheet& sheet, Shelving& shelving);
};

const CatalogueFormat& shopify_format();
const CatalogueFormat& woocommerce_format();

/// A price list has a product's fields and a variant's side by side, and a row for each variant.
Entity price_list_entity(const CatalogueEntities& entities);
bool is_price_list(const RowSource& source, const CatalogueEntities& entities);
Result<> read_price_list(const RowFile& rows, Shelving& shelving);

/// One column of a sheet, under any of its names. One that is absent is false, and all blank.
class Column {
 public:
  Column(const Sheet& sheet, const Strings& names);

  explicit operator bool() const { return at_ < sheet_->headers().size(); }
  std::string_view operator[](size_t row) const { return sheet_->cell(row, at_); }

  /// Each gives null for a blank cell, and for one that it reports as a fault.
  Value decimal(size_t row, Type::Kind kind, Staging& staging) const;
  /// `meanings` has each word that the cell may be, in lower case.
  Value meaning(size_t row, const Record& meanings, Staging& staging) const;
  Value flag(size_t row, Staging& staging) const;

  /// Sets the field, unless the column is absent.
  void keep(Record& values, std::string_view field, Value value) const;
  void fault(size_t row, std::string_view why, Staging& staging) const;

 private:
  const Sheet* sheet_;
  size_t at_;
};

/// Without blanks and those that differ from an earlier one only in case. Null if none is left.
Value distinct_texts(const Strings& texts);

/// Sets `image` to the first, and `images` to the others.
void keep_pictures(Record& values, const Strings& urls);

}  // namespace decant
