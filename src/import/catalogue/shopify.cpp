// Shopify's product export, under its classic headers and its newer ones.
#include <fmt/core.h>

#include <cmath>

#include "base/text.hpp"
#include "import/catalogue/formats.hpp"
#include "import/markup.hpp"

namespace decant {

namespace {

using SheetRows = std::vector<size_t>;

/// The apostrophe keeps a spreadsheet from dropping the zeros of "'00417".
std::string_view as_code(std::string_view cell) {
  return cell.substr(cell.starts_with('\'') ? 1 : 0);
}

/// A linked option holds its value's handle. "navy-blue" is words, but "xl" and "8-5" are not.
std::string words_of_handle(const std::string& handle) {
  const Strings parts = split(handle, '-');
  const auto is_word = [](const std::string& part) {
    return part.size() > 2 && part.find_first_of("0123456789") == std::string::npos &&
           part.find_first_of("aeiouy") != std::string::npos;
  };
  return std::ranges::all_of(parts, is_word) ? capitalise(join(parts, " ")) : handle;
}

class ShopifySheet {
 public:
  ShopifySheet(Columns& columns, Staging& staging)
      : columns_(columns), sheet_(columns.sheet()), staging_(staging) {
    // "Color (product.metafields.shopify.color-pattern)". Those of Google's feed are not for
    // buyers.
    for (const std::string& header : sheet_.headers()) {
      const size_t key = header.find(" (product.metafields.");
      if (key != std::string::npos && header.find("google", key) == std::string::npos) {
        metafields_.push_back({header.substr(0, key),
                               header.substr(key + 2, header.size() - key - 3),
                               Column(columns, {header})});
      }
    }
    for (int number = 1; number <= 3; ++number) {
      const auto column = [&](const char* part) {
        return Column(columns, {fmt::format("Option{} {}", number, part)});
      };
      options_.push_back({column("Name"), column("Value"), column("Linked To")});
    }
  }

  /// The rows of each handle, which a sort may have scattered.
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
      listing.facts = facts(head);
    }
    for (const size_t row : rows) {
      if (is_variant(row)) {
        add_variant(listing, variant(row, rows));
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

  struct Metafield {
    std::string label;
    std::string key;
    Column value;
  };

  /// The inventory export has a row for each location of a variant.
  void add_variant(Listing& listing, Listing::Variant variant) const {
    const auto same =
        location_ ? std::ranges::find(listing.variants, variant.options, &Listing::Variant::options)
                  : listing.variants.end();
    if (same == listing.variants.end()) {
      listing.variants.push_back(std::move(variant));
      return;
    }
    const auto count = [](const Record& values) {
      return parse_integer(values["stock"].text()).value_or(0);
    };
    if (!variant.values["stock"].is_null()) {
      same->values.merge({{"stock", std::to_string(count(same->values) + count(variant.values))},
                          {"untracked", false}});
      staging_.note(variant.row, "the counts of all locations are added up");
    }
  }

  Record facts(size_t head) const {
    Record all;
    for (const Metafield& field : metafields_) {
      const std::string_view value = field.value[head];
      const auto is_linked = [&](const Option& option) { return option.linked[head] == field.key; };
      if (value.starts_with("gid://") || value.starts_with('{')) {
        staging_.note(sheet_.number(head),
                      fmt::format("left out \"{}\", which is not text", field.label));
      } else if (!value.empty() && std::ranges::none_of(options_, is_linked)) {
        const bool is_handle = field.key.starts_with("product.metafields.shopify.");
        all.set(field.label, is_handle ? words_of_handle(std::string(value))
                                       : text_of_html(value, LineBreaks::as_typed));
      }
    }
    return all;
  }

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
        {"active", true}, {"draft", false}, {"archived", false}, {"unlisted", true}};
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
    status_.keep(values, "listed", lower(status_[head]) != "unlisted");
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
        value = words_of_handle(value);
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
    const bool is_stocked = lower(quantity_[row]) != "not stocked";
    quantity_.keep(values, "stock",
                   is_stocked ? quantity_.decimal(row, Type::Kind::integer, staging_) : Value("0"));
    if (tracker_ || quantity_) {
      values.set("untracked", (tracker_ ? tracker_ : quantity_)[row].empty());
    }
    if (gift_card_.flag(first_with(gift_card_, rows), staging_).truthy()) {
      variant.undeliverable = "a gift card, which the shop cannot redeem";
    }
    variant.defaults = {{"untracked", true}};
    if (!tracker_[row].empty() && !quantity_) {
      staging_.note(variant.row,
                    "is tracked but the file has no quantities: if new, it is sold out until you "
                    "import the inventory export");
    }
    return variant;
  }

  Columns& columns_;
  const Sheet& sheet_;
  Staging& staging_;
  std::vector<Option> options_;
  std::vector<Metafield> metafields_;
  Column handle_{columns_, {"Handle", "URL handle"}};
  Column title_{columns_, {"Title", "Name"}};
  Column body_{columns_, {"Body (HTML)", "Description"}};
  Column vendor_{columns_, {"Vendor"}};
  Column type_{columns_, {"Type", "Custom Product Type"}};
  Column taxonomy_{columns_, {"Product Category", "Standardized Product Type"}};
  Column tags_{columns_, {"Tags"}};
  Column published_{columns_, {"Published", "Published on online store"}};
  Column status_{columns_, {"Status"}};
  Column image_{columns_, {"Image Src", "Product image URL"}};
  Column image_position_{columns_, {"Image Position"}};
  Column sku_{columns_, {"Variant SKU", "SKU"}};
  Column barcode_{columns_, {"Variant Barcode", "Variant Barcodes", "Barcode", "Barcodes"}};
  Column price_{columns_, {"Variant Price", "Price"}};
  Column compare_at_{columns_, {"Variant Compare At Price", "Compare-at price"}};
  Column grams_{columns_, {"Variant Grams", "Weight value (grams)"}};
  Column tracker_{columns_, {"Variant Inventory Tracker", "Inventory tracker"}};
  Column quantity_{columns_,
                   {"Variant Inventory Qty", "Inventory quantity", "Available (not editable)",
                    "Available", "On hand (current)", "On hand"}};
  Column location_{columns_, {"Location"}};
  Column gift_card_{columns_, {"Gift Card"}};
  Column policy_{columns_, {"Variant Inventory Policy", "Continue selling when out of stock"}};
  Column ships_{columns_, {"Variant Requires Shipping", "Requires shipping"}};
  Column taxable_{columns_, {"Variant Taxable", "Charge tax"}};
  Column variant_image_{columns_, {"Variant Image", "Variant image URL"}};
};

Result<> read_shopify(Columns& columns, CatalogueWriter& writer) {
  const ShopifySheet shopify(columns, writer.staging());
  const auto products = shopify.products();
  size_t done = 0;
  for (const auto& [handle, rows] : products) {
    TRY(writer.put(shopify.listing(handle, rows)));
    writer.staging().options().progress("reading products", ++done, products.size());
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
