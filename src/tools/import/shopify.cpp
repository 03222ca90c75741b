// Shopify's product export, under its classic headers and its newer ones.
#include <fmt/core.h>

#include <cmath>

#include "base/text.hpp"
#include "tools/import/formats.hpp"
#include "tools/import/markup.hpp"

namespace decant {

namespace {

using SheetRows = std::vector<size_t>;

/// The apostrophe keeps a spreadsheet from dropping the zeros of "'00417".
std::string_view as_code(std::string_view cell) {
  return cell.substr(cell.starts_with('\'') ? 1 : 0);
}

class ShopifySheet {
 public:
  ShopifySheet(const Sheet& sheet, Staging& staging) : sheet_(sheet), staging_(staging) {
    for (int number = 1; number <= 3; ++number) {
      const auto column = [&](const char* part) {
        return Column(sheet, {fmt::format("Option{} {}", number, part)});
      };
      options_.push_back({column("Name"), column("Value"), column("Linked To")});
    }
  }

  /// The rows of each handle, which a sort may have parted.
  std::vector<std::pair<std::string, SheetRows>> products() const {
    std::vector<std::pair<std::string, SheetRows>> products;
    std::unordered_map<std::string, size_t> places;
    for (size_t row = 0; row < sheet_.size(); ++row) {
      std::string handle = lower(as_code(handle_[row]));
      if (handle.empty() || handle.find_first_of(" /?#%\n") != std::string::npos) {
        handle = slug_of(handle.empty() ? title_[row] : handle);
      }
      if (handle.empty()) {
        staging_.fault(sheet_.number(row), "Handle is needed, to say which product this is");
        continue;
      }
      const auto [place, is_new] = places.try_emplace(handle, products.size());
      if (is_new) {
        products.emplace_back(handle, SheetRows());
      }
      products[place->second].second.push_back(row);
    }
    return products;
  }

  Listing listing(const std::string& handle, const SheetRows& rows) const {
    const size_t head = first_with(title_, rows);
    Listing listing{sheet_.number(head), {handle}};
    // In a file of some variants only, the product's cells are blank because its row is absent.
    if (!title_ || !title_[head].empty()) {
      listing.values = product_values(head, rows);
    }
    for (const size_t row : rows) {
      if (is_variant(row)) {
        listing.variants.push_back(variant(row, rows));
      }
    }
    // A lone value of the option "Title" stands for no options at all.
    if (auto* only = listing.variants.size() == 1 ? listing.variants.data() : nullptr;
        only && only->options && only->options->size() == 1) {
      const auto& [name, value] = *only->options->begin();
      if (lower(name) == "title" || lower(value.text()) == "default title") {
        only->options = Record();
      }
    }
    return listing;
  }

 private:
  struct Option {
    Column name;
    Column value;
    Column linked;
  };

  static size_t first_with(const Column& column, const SheetRows& rows) {
    const auto found = std::ranges::find_if(rows, [&](size_t row) { return !column[row].empty(); });
    return found == rows.end() ? rows[0] : *found;
  }

  bool is_variant(size_t row) const {
    return std::ranges::any_of(
        std::array{&options_[0].value, &price_, &sku_, &quantity_, &compare_at_},
        [&](const Column* column) { return !(*column)[row].empty(); });
  }

  Record product_values(size_t head, const SheetRows& rows) const {
    static const Record statuses{
        {"active", true}, {"draft", false}, {"archived", false}, {"unlisted", false}};
    Record values;
    title_.keep(values, "name", title_[head]);
    body_.keep(values, "description", text_of_html(body_[head], LineBreaks::markup_only));
    vendor_.keep(values, "brand", vendor_[head]);
    tags_.keep(values, "tags", distinct_texts(split(tags_[head], ',')));
    if (type_ || taxonomy_) {
      const std::string leaf(trim(split(taxonomy_[head], '>').back()));
      values.set("category", !type_[head].empty()      ? type_[head]
                             : leaf == "Uncategorized" ? std::string_view()
                                                       : leaf);
    }
    if (published_ || status_) {
      values.set("published", published_.flag(head, staging_) != Value(false) &&
                                  status_.meaning(head, statuses, staging_) != Value(false));
    }
    if (image_) {
      keep_pictures(values, pictures(rows));
    }
    return values;
  }

  Strings pictures(SheetRows rows) const {
    std::ranges::stable_sort(rows, {}, [&](size_t row) {
      return parse_integer(split(image_position_[row], '.')[0]).value_or(INT64_MAX);
    });
    Strings urls;
    for (const size_t row : rows) {
      if (!image_[row].empty() && !has(urls, image_[row])) {
        urls.emplace_back(image_[row]);
      }
    }
    return urls;
  }

  Record options_of(size_t row, const SheetRows& rows) const {
    Record options;
    for (size_t at = 0; at < options_.size(); ++at) {
      const Option& option = options_[at];
      const size_t head = first_with(option.name, rows);
      std::string value(as_code(option.value[row]));
      if (!option.linked[head].empty()) {
        // A linked option holds its value's handle: "navy-blue".
        std::ranges::replace(value, '-', ' ');
        value = capitalise(value);
      }
      if (!value.empty()) {
        const std::string name(option.name[head]);
        options.set(name.empty() ? fmt::format("option {}", at + 1) : name, value);
      }
    }
    return options;
  }

  Listing::Variant variant(size_t row, const SheetRows& rows) const {
    static const Record policies{
        {"continue", true}, {"deny", false}, {"true", true}, {"false", false}};
    Listing::Variant variant{sheet_.number(row)};
    if (options_[0].value) {
      variant.options = options_of(row, rows);
    }
    Record& values = variant.values;
    sku_.keep(values, "sku", as_code(sku_[row]));
    barcode_.keep(values, "barcode", as_code(barcode_[row]));
    price_.keep(values, "price", price_.decimal(row, Type::Kind::money, staging_));
    compare_at_.keep(values, "compareAt", compare_at_.decimal(row, Type::Kind::money, staging_));
    const int64_t grams = std::llround(
        std::strtod(grams_.decimal(row, Type::Kind::number, staging_).text().c_str(), nullptr));
    grams_.keep(values, "weight", grams == 0 ? Value() : Value(grams));
    ships_.keep(values, "ships", ships_.flag(row, staging_));
    taxable_.keep(values, "taxable", taxable_.flag(row, staging_));
    variant_image_.keep(values, "image", variant_image_[row]);

    policy_.keep(values, "backorder", policy_.meaning(row, policies, staging_));
    quantity_.keep(values, "stock", quantity_.decimal(row, Type::Kind::integer, staging_));
    if (tracker_ || quantity_) {
      values.set("untracked", (tracker_ ? tracker_ : quantity_)[row].empty());
    }
    variant.defaults = {{"untracked", true}};
    if (!tracker_[row].empty() && !quantity_) {
      staging_.note(variant.row,
                    "is tracked but the file has no quantities: if new, it is sold out");
    }
    return variant;
  }

  const Sheet& sheet_;
  Staging& staging_;
  std::vector<Option> options_;
  Column handle_{sheet_, {"Handle", "URL handle"}};
  Column title_{sheet_, {"Title", "Name"}};
  Column body_{sheet_, {"Body (HTML)", "Description"}};
  Column vendor_{sheet_, {"Vendor"}};
  Column type_{sheet_, {"Type", "Custom Product Type"}};
  Column taxonomy_{sheet_, {"Product Category", "Standardized Product Type"}};
  Column tags_{sheet_, {"Tags"}};
  Column published_{sheet_, {"Published", "Published on online store"}};
  Column status_{sheet_, {"Status"}};
  Column image_{sheet_, {"Image Src", "Product image URL"}};
  Column image_position_{sheet_, {"Image Position"}};
  Column sku_{sheet_, {"Variant SKU", "SKU"}};
  Column barcode_{sheet_, {"Variant Barcode", "Barcode"}};
  Column price_{sheet_, {"Variant Price", "Price"}};
  Column compare_at_{sheet_, {"Variant Compare At Price", "Compare-at price"}};
  Column grams_{sheet_, {"Variant Grams", "Weight value (grams)"}};
  Column tracker_{sheet_, {"Variant Inventory Tracker", "Inventory tracker"}};
  Column quantity_{sheet_, {"Variant Inventory Qty", "Inventory quantity"}};
  Column policy_{sheet_, {"Variant Inventory Policy", "Continue selling when out of stock"}};
  Column ships_{sheet_, {"Variant Requires Shipping", "Requires shipping"}};
  Column taxable_{sheet_, {"Variant Taxable", "Charge tax"}};
  Column variant_image_{sheet_, {"Variant Image", "Variant image URL"}};
};

Result<> read_shopify(const Sheet& sheet, Shelving& shelving) {
  const ShopifySheet shopify(sheet, shelving.staging());
  const auto products = shopify.products();
  size_t done = 0;
  for (const auto& [handle, rows] : products) {
    TRY(shelving.shelve(shopify.listing(handle, rows)));
    shelving.staging().options().progress("reading products", ++done, products.size());
  }
  return {};
}

}  // namespace

const CatalogueFormat& shopify_format() {
  static const CatalogueFormat format{
      "Shopify",
      {"Handle", "URL handle", "Variant Price", "Option1 Value", "Body (HTML)"},
      read_shopify};
  return format;
}

}  // namespace decant
