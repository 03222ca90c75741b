// The catalogues that an import knows, and what their readers share.
#pragma once

#include "import/catalogue/writer.hpp"
#include "import/importer.hpp"

namespace decant {

/// A sheet, and which of its columns a reader has asked for.
class Columns {
 public:
  explicit Columns(const Sheet& sheet) : sheet_(sheet), asked_(sheet.headers().size()) {}

  const Sheet& sheet() const { return sheet_; }
  /// The place of the first of these names that the sheet has, or else the number of columns.
  size_t find(const Strings& names);
  /// The headers of the other columns that hold anything.
  Strings unread() const;

 private:
  const Sheet& sheet_;
  std::vector<bool> asked_;
};

void note_columns_left_out(const Strings& headers, Staging& staging);

struct CatalogueFormat {
  std::string name;
  Strings signs;  ///< Headers, any one of which tells that a sheet is of this format.
  Result<> (*read)(Columns& columns, CatalogueWriter& writer);
};

const CatalogueFormat& shopify_format();
const CatalogueFormat& woocommerce_format();

/// A price list has a product's fields and a variant's side by side, and a row for each variant.
Entity price_list_entity(const CatalogueEntities& entities);
bool is_price_list(const RowSource& source, const CatalogueEntities& entities);
Result<ImportFile> price_list_file(RowSource source, const CatalogueEntities& entities,
                                   const Locale& locale);

/// One column of a sheet, under any of its names. One that is absent is false, and all blank.
class Column {
 public:
  Column(Columns& columns, const Strings& names)
      : sheet_(&columns.sheet()), at_(columns.find(names)) {}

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
  /// Whether "8.325" has three decimals, rather than thousands.
  bool has_three_decimals(std::string_view cell, const Locale& locale) const;

  const Sheet* sheet_;
  size_t at_;
  mutable std::optional<std::string> decimal_marks_;  ///< Those that its other cells prove.
};

/// Without blanks and those that differ from an earlier one only in case. Null if none is left.
Value distinct_texts(const Strings& texts);

/// Sets `image` to the first, and `images` to the others.
void keep_pictures(Record& values, const Strings& urls);

}  // namespace decant
