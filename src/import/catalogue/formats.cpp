#include "import/catalogue/formats.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "rows/cells.hpp"

namespace decant {

size_t Columns::find(const Strings& names) {
  const Strings& headers = sheet_.headers();
  for (const std::string& name : names) {
    if (const auto found = std::ranges::find(headers, header_key(name), header_key);
        found != headers.end()) {
      const auto at = static_cast<size_t>(found - headers.begin());
      asked_[at] = true;
      return at;
    }
  }
  return headers.size();
}

Strings Columns::unread() const {
  Strings headers;
  for (size_t column = 0; column < asked_.size(); ++column) {
    for (size_t row = 0; !asked_[column] && row < sheet_.size(); ++row) {
      if (!sheet_.cell(row, column).empty()) {
        const std::string& header = sheet_.headers()[column];
        headers.push_back(header.empty() ? fmt::format("column {}", column + 1) : header);
        break;
      }
    }
  }
  return headers;
}

void note_columns_left_out(const Strings& headers, Staging& staging) {
  if (!headers.empty()) {
    staging.note(0,
                 fmt::format("left out \"{}\"; \"columns\" in import.json can say what a column is",
                             join(headers, "\", \"")));
  }
}

bool Column::has_three_decimals(std::string_view cell, const Locale& locale) const {
  const size_t mark = cell.find_first_not_of("0123456789");
  if (mark == cell.npos || mark + 4 != cell.size() || mark != cell.find_last_of(".,")) {
    return false;
  }
  if (!decimal_marks_) {
    std::string marks;
    for (size_t row = 0; row < sheet_->size(); ++row) {
      const std::string_view other = (*this)[row];
      const size_t last = other.find_last_of(".,");
      if (last != other.npos && !has(marks, other[last]) &&
          std::min(other.find_first_not_of("0123456789", last + 1), other.size()) != last + 4) {
        marks += other[last];
      }
    }
    decimal_marks_ = marks;
  }
  // An export groups no thousands, but a spreadsheet that saved it again may have.
  return decimal_marks_->empty() ? cell[mark] == locale.decimal_mark()[0] && cell.back() != '0'
                                 : *decimal_marks_ == cell.substr(mark, 1);
}

void Column::fault(size_t row, std::string_view why, Staging& staging) const {
  staging.fault(sheet_->number(row), fmt::format("{} {}: \"{}\"", sheet_->headers()[at_], why,
                                                 shorten((*this)[row], 60)));
}

Value Column::decimal(size_t row, Type::Kind kind, Staging& staging) const {
  if ((*this)[row].empty()) {
    return {};
  }
  const Locale& locale = staging.spec().business.locale;
  Result<std::string> plain = plain_decimal((*this)[row], kind, locale);
  if (!plain && kind == Type::Kind::money && has_three_decimals((*this)[row], locale)) {
    plain = plain_decimal(fmt::format("{}0", (*this)[row]), kind, locale);
  }
  if (!plain) {
    fault(row, plain.error().message, staging);
    return {};
  }
  return *std::move(plain);
}

Value Column::meaning(size_t row, const Record& meanings, Staging& staging) const {
  const std::string word = lower((*this)[row]);
  if (!word.empty() && !meanings.contains(word)) {
    Strings words;
    std::ranges::transform(meanings, std::back_inserter(words), &Record::Entry::first);
    fault(row, "must be one of " + join(words, ", "), staging);
  }
  return meanings[word];
}

Value Column::flag(size_t row, Staging& staging) const {
  static const Record meanings{{"true", true}, {"false", false}, {"yes", true},
                               {"no", false},  {"1", true},      {"0", false}};
  return meaning(row, meanings, staging);
}

void Column::keep(Record& values, std::string_view field, Value value) const {
  if (*this) {
    values.set(field, std::move(value));
  }
}

Value distinct_texts(const Strings& texts) {
  Strings kept;
  Strings keys;
  for (const std::string& text : texts) {
    if (std::string key = lower(trim(text)); !key.empty() && !has(keys, key)) {
      kept.emplace_back(trim(text));
      keys.push_back(std::move(key));
    }
  }
  return kept.empty() ? Value() : Value(kept);
}

void keep_pictures(Record& values, const Strings& urls) {
  values.set("image", urls.empty() ? Value() : Value(urls[0]));
  values.set("images", urls.size() < 2 ? Value() : Value(Strings(urls.begin() + 1, urls.end())));
}

}  // namespace decant
