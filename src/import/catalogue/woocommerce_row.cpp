#include "import/catalogue/woocommerce_row.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/text.hpp"
#include "import/markup.hpp"
#include "rows/cells.hpp"

namespace decant {

namespace {

/// The export writes a line break as `\n`, and those two characters as `\\n`.
std::string with_line_breaks(std::string_view cell) {
  std::string text;
  for (size_t at = 0; at < cell.size(); ++at) {
    const bool escaped = cell.substr(at).starts_with(R"(\\n)");
    const bool breaks = cell.substr(at).starts_with(R"(\n)");
    text += escaped ? R"(\n)" : breaks ? "\n" : cell.substr(at, 1);
    at += escaped ? 2 : breaks ? 1 : 0;
  }
  return text;
}

Strings split_on_commas(std::string_view cell) {
  Strings items(1);
  for (size_t at = 0; at < cell.size(); ++at) {
    if (cell[at] == ',') {
      items.emplace_back();
    } else {
      at += cell.substr(at).starts_with(R"(\,)") ? 1 : 0;
      items.back() += cell[at];
    }
  }
  std::ranges::transform(items, items.begin(),
                         [](const std::string& item) { return std::string(trim(item)); });
  std::erase(items, "");
  return items;
}

}  // namespace

Strings woo_list(std::string_view cell) {
  Strings items = split_on_commas(cell);
  std::ranges::transform(items, items.begin(), decode_entities);
  return items;
}

WooCells::WooCells(Columns& columns, Staging& staging)
    : columns_(columns), sheet_(columns.sheet()), staging_(staging) {
  for (size_t row = 0; row < sheet_.size(); ++row) {
    date_order_.learn(sale_starts_[row]);
    date_order_.learn(sale_ends_[row]);
  }
  for (int number = 1;; ++number) {
    const Column name(columns, {fmt::format("Attribute {} name", number)});
    if (!name) {
      break;
    }
    attributes_.emplace_back(name, Column(columns, {fmt::format("Attribute {} value(s)", number)}));
  }
  const std::map<std::string, double> units{
      {"kg", 1000}, {"g", 1}, {"lbs", 453.59237}, {"lb", 453.59237}, {"oz", 28.349523125}};
  for (const auto& [unit, grams] : units) {
    if (const Column weight(columns, {fmt::format("Weight ({})", unit)}); weight) {
      weights_.emplace_back(weight, grams);
    }
  }
}

Record WooCells::attributes(size_t row) const {
  Record all;
  for (const auto& [name, values] : attributes_) {
    if (!name[row].empty()) {
      all.set(lower(decode_entities(name[row])), woo_list(values[row]));
    }
  }
  return all;
}

bool WooCells::is_published(size_t row) const {
  static const Record meanings{{"1", true},  {"0", false},   {"-1", false},
                               {"2", false}, {"true", true}, {"false", false}};
  return published_.meaning(row, meanings, staging_) != Value(false);
}

bool WooCells::is_visible(size_t row) const {
  return is_published(row) && lower(visibility_[row]) != "hidden";
}

/// The product is in the innermost of its first categories, and is tagged with the others.
void WooCells::keep_categories(Record& values, size_t row) const {
  Strings tags = woo_list(tags_[row]);
  Strings deepest;
  for (const std::string& path : split_on_commas(categories_[row])) {
    Strings names = split(path, '>');
    std::ranges::transform(names, names.begin(), decode_entities);
    std::erase_if(names, [](const std::string& name) { return name.starts_with("Uncategori"); });
    tags.insert(tags.end(), names.rbegin(), names.rend());
    deepest = names.size() > deepest.size() ? names : deepest;
  }
  categories_.keep(values, "category", deepest.empty() ? "" : deepest.back());
  tags_.keep(values, "tags", distinct_texts(tags));
}

Record WooCells::product_values(size_t row, bool is_part) const {
  Record values;
  name_.keep(values, "name", decode_entities(name_[row]));
  if (summary_ || description_) {
    const auto text = [&](const Column& column) {
      return text_of_html(with_line_breaks(column[row]), LineBreaks::as_typed);
    };
    values.set("description",
               join(distinct_texts({text(summary_), text(description_)}).strings(), "\n"));
  }
  if (published_ || visibility_) {
    values.set("published", is_part ? is_published(row) : is_visible(row));
  }
  visibility_.keep(values, "listed", lower(visibility_[row]) != "hidden");
  if (const std::string shown = lower(visibility_[row]);
      is_published(row) && !shown.empty() && shown != "visible") {
    staging_.note(
        sheet_.number(row),
        shown != "hidden" ? "was only in lists or only in search, and is in both here"
        : is_part         ? "is in no list, and is sold from its group's page"
                  : "was hidden from lists, and is imported as hidden: its address shows nothing");
  }
  featured_.keep(values, "featured", featured_.flag(row, staging_));
  keep_categories(values, row);
  brands_.keep(values, "brand", join(woo_list(brands_[row]), ", "));
  external_.keep(values, "soldAt", external_[row]);
  if (images_) {
    keep_pictures(values, split_on_commas(images_[row]));
  }
  return values;
}

Value WooCells::moment(const Column& column, size_t row, bool end) const {
  const Locale& locale = staging_.spec().business.locale;
  const std::string cell = date_order_.year_first(column[row]);
  if (const auto date = parse_date(cell); date && end) {
    return timestamp_text(locale.instant_of(*date + std::chrono::days(1)));
  }
  const Value read = *value_of_cell({.type = {Type::Kind::timestamp}}, cell, locale);
  const auto instant = parse_timestamp(read.text());
  if (!instant && !read.is_null()) {
    column.fault(row, "must be a date such as 2027-03-04, with a time if you like", staging_);
  }
  return instant ? Value(timestamp_text(*instant)) : Value();
}

void WooCells::keep_price(Record& values, size_t row) const {
  const Value regular = regular_price_.decimal(row, Type::Kind::money, staging_);
  const Value sale = sale_price_.decimal(row, Type::Kind::money, staging_);
  const Value starts = moment(sale_starts_, row, false);
  const Value ends = moment(sale_ends_, row, true);
  const std::string now = timestamp_text(staging_.options().now);
  const bool stands = !sale.is_null() && (ends.is_null() || ends.text() > now);
  const bool is_on = stands && starts.text() <= now;
  if (regular_price_ || is_on) {
    values.set("price", is_on ? sale : regular);
  }
  if (regular_price_) {
    values.set("compareAt", is_on ? regular : Value());
  }
  sale_price_.keep(values, "salePrice", stands && !is_on ? sale : Value());
  sale_price_.keep(values, "saleStarts", stands && !is_on ? starts : Value());
  sale_price_.keep(values, "saleEnds", stands ? ends : Value());
}

void WooCells::keep_stock(Record& values, size_t row, size_t parent) const {
  static const Record states{{"1", "in"},
                             {"0", "out"},
                             {"backorder", "backorder"},
                             {"true", "in"},
                             {"false", "out"},
                             {"instock", "in"},
                             {"outofstock", "out"},
                             {"onbackorder", "backorder"}};
  static const Record allowed{
      {"1", true}, {"0", false}, {"notify", true}, {"true", true}, {"false", false}};
  // A variation with no count of its own sells from its parent's.
  const bool shared = lower(stock_[row]) == "parent" ||
                      (row != parent && stock_[row].empty() && !stock_[parent].empty());
  const size_t counted = shared ? parent : row;
  const Value count = stock_.decimal(counted, Type::Kind::integer, staging_);
  const std::string state = in_stock_.meaning(counted, states, staging_).text();
  stock_.keep(values, "stock", count);
  stock_.keep(values, "stockPool", shared ? Value("parent") : Value());
  stock_.keep(values, "untracked", count.is_null() && (state == "in" || state.empty()));
  if (!stock_ && state == "out") {
    values.merge({{"untracked", false}, {"stock", 0}});
  }
  if (in_stock_ || backorders_) {
    const bool allows = backorders_.meaning(counted, allowed, staging_).truthy();
    values.set("backorder", state == "backorder" || (allows && !count.is_null()));
  }
}

void WooCells::keep_tax(Record& values, size_t row, size_t parent) const {
  const std::string status = lower(tax_status_[parent]);
  const std::string rate = slug_of(tax_class_[lower(tax_class_[row]) == "parent" ? parent : row]);
  const bool taxed = status != "none" && status != "shipping" && !rate.starts_with("zero-rate");
  if (tax_status_ || tax_class_) {
    values.set("taxable", taxed);
  }
  if (taxed && !rate.empty() && rate != "standard" && rate != "parent") {
    staging_.note(sheet_.number(row),
                  fmt::format("has the tax class \"{}\", but is taxed at the standard rate here",
                              shorten(rate, 40)));
  }
}

void WooCells::keep_weight(Record& values, size_t row) const {
  for (const auto& [column, unit] : weights_) {
    const Value weight = column.decimal(row, Type::Kind::number, staging_);
    const int64_t grams = std::llround(std::strtod(weight.text().c_str(), nullptr) * unit);
    values.set("weight", grams == 0 ? Value() : Value(grams));
  }
}

Record WooCells::variant_values(size_t row, size_t parent) const {
  Record values;
  sku_.keep(values, "sku", sku_[row]);
  barcode_.keep(values, "barcode", barcode_[row]);
  keep_price(values, row);
  keep_stock(values, row, parent);
  keep_weight(values, row);
  if (values["weight"].is_null()) {
    keep_weight(values, parent);
  }
  keep_tax(values, row, parent);
  if (row != parent) {
    published_.keep(values, "published", is_published(row));
    const Strings urls = split_on_commas(images_[images_[row].empty() ? parent : row]);
    images_.keep(values, "image", urls.empty() ? "" : urls[0]);
  }
  return values;
}

}  // namespace decant
