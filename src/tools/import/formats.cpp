#include "tools/import/formats.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "rows/cells.hpp"

namespace decant {

Column::Column(const Sheet& sheet, const Strings& names)
    : sheet_(&sheet), at_(sheet.headers().size()) {
  for (const std::string& name : names) {
    const auto found = std::ranges::find(sheet.headers(), header_key(name), header_key);
    at_ = *this ? at_ : found - sheet.headers().begin();
  }
}

void Column::fault(size_t row, std::string_view why, Staging& staging) const {
  staging.fault(sheet_->number(row), fmt::format("{} {}: \"{}\"", sheet_->headers()[at_], why,
                                                 shorten((*this)[row], 60)));
}

Value Column::decimal(size_t row, Type::Kind kind, Staging& staging) const {
  if ((*this)[row].empty()) {
    return {};
  }
  Result<std::string> plain = plain_decimal((*this)[row], kind, staging.spec().business.locale);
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
