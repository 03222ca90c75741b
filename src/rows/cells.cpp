#include "rows/cells.hpp"

#include <fmt/core.h>

#include "base/json.hpp"
#include "base/sheet.hpp"
#include "base/text.hpp"

namespace decant {

namespace {

constexpr std::string_view kDigits = "0123456789";

bool only_digits(std::string_view text) {
  return text.find_first_not_of(kDigits) == std::string_view::npos;
}

/// With one spelling of the minus sign and of the gap between groups, and no currency.
std::string bare_number(std::string_view cell, Type::Kind kind, const Locale& locale) {
  std::string text(cell);
  if (text.find_first_not_of("0123456789.,-") == std::string::npos) {
    return text;
  }
  if (kind == Type::Kind::money) {
    std::string sign = locale.display(Money{0, locale.money_digits()});
    std::erase_if(sign, [](char c) { return c == '0' || c == '.' || c == ','; });
    replace_each(text, locale.currency(), "");
    replace_each(text, trim(sign), "");
  }
  for (const char* gap : {"\u00A0", "\u202F", "\u2009", "\u2019", "'"}) {
    replace_each(text, gap, " ");
  }
  replace_each(text, "\u2212", "-");
  return std::string(trim(fold(text)));
}

/// "1,250,000", and India's "12,50,000".
bool is_grouped(const Strings& groups) {
  const auto is_inner = [](const std::string& group) { return group.size() / 2 == 1; };
  return !groups[0].empty() && groups[0].size() <= 3 && groups[0][0] != '0' &&
         groups.back().size() == 3 && std::all_of(groups.begin() + 1, groups.end(), is_inner);
}

/// Where the decimal mark is, or the text's end when it has none.
Result<size_t> decimal_mark_in(const std::string& text, Type::Kind kind, const Locale& locale) {
  const size_t last = text.find_last_of(".,");
  if (last == std::string::npos || text.find(text[last]) != last) {
    return text.size();
  }
  if (text.find_first_of("., ") != last || !is_grouped(split(text, text[last]))) {
    return last;
  }
  const bool is_money = kind == Type::Kind::money;
  if (kind == Type::Kind::integer || (is_money && locale.money_digits() == 0)) {
    return text.size();
  }
  if (text[last] == locale.decimal_mark()[0] && (!is_money || locale.money_digits() == 3)) {
    return last;
  }
  const std::string whole = text.substr(0, last);
  const std::string rest = text.substr(last + 1);
  return Error{"invalid",
               fmt::format("could be thousands or decimals: write {0}{1}, or {0}.{2}", whole, rest,
                           rest[2] == '0' ? rest.substr(0, 2) : rest + "0")};
}

/// Spreadsheets write a timestamp as "2027-03-04 9:30:00".
Value local_timestamp(std::string_view cell, const Locale& locale) {
  const auto date = parse_date(cell.substr(0, 10));
  const Strings clock = split(cell.size() > 11 ? cell.substr(11) : "0:00", ':');
  if (!date || clock.size() < 2 || clock.size() > 3 || !std::ranges::all_of(clock, only_digits)) {
    return cell;
  }
  const auto time = parse_time(fmt::format("{:0>2}:{}", clock[0], clock[1]));
  const std::chrono::seconds seconds(clock.size() == 3 ? parse_integer(clock[2]).value_or(0) : 0);
  return time ? Value(timestamp_text(locale.instant_of(*date, *time) + seconds)) : Value(cell);
}

bool is_nested(const Type& type) {
  return type.kind == Type::Kind::json || type.kind == Type::Kind::record;
}

Result<Value> value_of_piece(const Field& field, std::string_view cell, const Locale& locale) {
  switch (field.type.kind) {
    case Type::Kind::integer:
    case Type::Kind::number:
    case Type::Kind::money: {
      const Result<std::string> decimal = plain_decimal(cell, field.type.kind, locale);
      if (!decimal) {
        return Error{"invalid",
                     fmt::format("{} {}: \"{}\"", field.label, decimal.error().message,
                                 printable(shorten(cell, 40))),
                     field.name};
      }
      return *decimal;
    }
    case Type::Kind::date: {
      // Only with the year first is the order of day and month beyond doubt.
      std::string dashed(cell);
      std::ranges::replace(dashed, '/', '-');
      return parse_date(dashed) ? Value(dashed) : Value(cell);
    }
    case Type::Kind::timestamp:
      return local_timestamp(cell, locale);
    default:
      return cell;
  }
}

}  // namespace

Result<std::string> plain_decimal(std::string_view cell, Type::Kind kind, const Locale& locale) {
  const Error unreadable{"invalid", kind == Type::Kind::money
                                        ? "must be an amount of money in " + locale.currency()
                                    : kind == Type::Kind::integer ? "must be a whole number"
                                                                  : "must be a number"};
  std::string text = bare_number(cell, kind, locale);
  const std::string sign = text.starts_with('-') ? "-" : "";
  text.erase(0, text.starts_with('+') ? 1 : sign.size());
  const size_t exponent = kind == Type::Kind::number ? text.find_first_of("eE") : text.npos;
  const std::string power = exponent == text.npos ? "" : text.substr(exponent);
  text.resize(text.size() - power.size());

  const size_t mark = power.empty() ? TRY(decimal_mark_in(text, kind, locale))
                                    : std::min(text.find_first_of(".,"), text.size());
  std::string whole = text.substr(0, mark);
  std::string fraction = text.substr(std::min(mark + 1, text.size()));
  if (const size_t gap = whole.find_first_of("., "); gap != std::string::npos) {
    const Strings groups = split(whole, whole[gap]);
    whole = is_grouped(groups) ? join(groups, "") : whole;
  }
  if (!only_digits(whole + fraction) || (whole + fraction).empty()) {
    return unreadable;
  }
  fraction.erase(fraction.find_last_not_of('0') + 1);
  if (kind == Type::Kind::integer && !fraction.empty()) {
    return unreadable;
  }
  return sign + (whole.empty() ? "0" : whole) + (fraction.empty() ? "" : "." + fraction) + power;
}

Result<Value> value_of_cell(const Field& field, std::string_view cell, const Locale& locale) {
  if (cell.empty()) {
    return Value();
  }
  if (field.type.list ? cell.starts_with('[') : is_nested(field.type)) {
    if (Result<Value> parsed = parse_json(cell)) {
      return parsed;
    }
  }
  if (!field.type.list) {
    return value_of_piece(field, cell, locale);
  }
  Array items;
  for (const std::string& piece : split(cell, '|')) {
    if (!trim(piece).empty()) {
      items.push_back(TRY(value_of_piece(field, trim(piece), locale)));
    }
  }
  return items;
}

std::string cell_of_value(const Type& type, const Value& value) {
  const auto is_plain = [](const Value& item) {
    return item.truthy() && item.is<std::string>() && !has(item.text(), '|') &&
           !item.text().starts_with('[');
  };
  if (value.is_null()) {
    return "";
  }
  if (const auto* money = value.get<Money>()) {
    return money->decimal();
  }
  if (type.list && !is_nested(type) && value.truthy() &&
      std::ranges::all_of(value.array(), is_plain)) {
    return as_inert_cell(join(value.strings(), "|"));
  }
  if (type.kind == Type::Kind::daterange && !type.list) {
    return value["from"].text() + "/" + value["to"].text();
  }
  if (value.is<std::string>() && !is_nested(type)) {
    return as_inert_cell(value.text());
  }
  // A fourth decimal place, so that "1.125" cannot be taken for thousands where points group them.
  const std::string json = to_json(value);
  return value.is<double>() && json.size() > 4 && json.find('.') == json.size() - 4 ? json + "0"
                                                                                    : json;
}

}  // namespace decant
