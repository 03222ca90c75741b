#include "import/catalogue/matching.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace decant {

namespace {

std::string key_of_options(const Record& options) {
  Strings pairs;
  for (const auto& [name, value] : options) {
    pairs.push_back(name + "=" + option_key(value.text()));
  }
  std::ranges::sort(pairs);
  return join(pairs, "\n");
}

/// The ways to know a variant, surest first. An empty key says nothing.
using Keys = std::array<std::string, 4>;

Keys keys_of_stored(const Record& row) {
  return {key_of_options(row["options"].record()), option_key(row["name"].text()),
          row["sku"].text(), "only"};
}

Keys keys_of_listed(const Listing::Variant& variant, bool alone) {
  const Record options = variant.options.value_or(Record());
  return {key_of_options(options), variant.options ? option_key(name_of_options(options)) : "",
          variant.options ? "" : variant.values["sku"].text(),
          alone && options.empty() ? "only" : ""};
}

}  // namespace

std::string option_key(std::string_view value) {
  std::string key = fold(value);
  std::ranges::replace(key, '-', ' ');
  return key;
}

std::string name_of_options(const Record& options) {
  Strings values;
  for (const auto& [name, value] : options) {
    values.push_back(value.text());
  }
  return values.empty() ? "Standard" : join(values, ", ");
}

std::vector<const Record*> match_variants(const std::vector<Listing::Variant>& variants,
                                          const std::vector<Record>& stored, Staging& staging) {
  std::vector<Keys> listed;
  std::map<std::string, int> rows;
  for (const Listing::Variant& variant : variants) {
    const Keys& keys = listed.emplace_back(keys_of_listed(variant, variants.size() == 1));
    const auto [first, is_new] = rows.try_emplace(keys[0], variant.row);
    if (!is_new && (variant.options || stored.empty())) {
      staging.fault(variant.row,
                    fmt::format("row {} is the same product with the same options", first->second));
    }
  }
  std::vector<Keys> held;
  std::ranges::transform(stored, std::back_inserter(held), keys_of_stored);

  std::vector<const Record*> matches(variants.size());
  std::vector<bool> taken(stored.size());
  for (size_t way = 0; way < Keys().size(); ++way) {
    std::multimap<std::string_view, size_t> by_key;
    for (size_t at = 0; at < held.size(); ++at) {
      by_key.emplace(held[at][way], at);
    }
    for (size_t at = 0; at < listed.size(); ++at) {
      const std::string& key = listed[at][way];
      if (!matches[at] && !key.empty() && by_key.count(key) == 1) {
        const size_t found = by_key.find(key)->second;
        matches[at] = taken[found] ? nullptr : &stored[found];
        taken[found] = true;
      }
    }
  }
  for (size_t at = 0; at < variants.size(); ++at) {
    if (!matches[at] && !variants[at].options && !stored.empty()) {
      staging.fault(variants[at].row, "which variant is this? Add the columns of its options");
    }
  }
  return matches;
}

}  // namespace decant
