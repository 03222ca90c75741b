#include "quote/translated_quotation.hpp"

#include "spec/translation/translated.hpp"

namespace decant {

namespace {

/// With no passages if it is not there.
TextSource source_in(const Spec& spec, const std::string& name, const Record& row) {
  if (!row.empty()) {
    return source_of(row, *spec.entity(row["_entity"].text()), spec.business.locale, true);
  }
  return source_of(*spec.shape(name));
}

/// Those that stand with the passage: under its heading, or in its field.
std::vector<const Passage*> group_of(const TextSource& source, const Passage& passage) {
  std::vector<const Passage*> group;
  for (const Passage& other : source.passages) {
    if (other.field == passage.field && other.section == passage.section) {
      group.push_back(&other);
    }
  }
  return group;
}

}  // namespace

Quotation translated(const Quotation& quotation, const Spec& spec) {
  const std::string& name = quotation.shape->name;
  Quotation made = quotation;
  made.shape = spec.shape(name);
  const TextSource written = source_in(spec.as_written(), name, quotation.row);
  const TextSource shown =
      source_in(spec, name, row_in_language(quotation.row, spec, spec.business.locale).record());
  const std::vector<const Passage*> before = group_of(written, quotation.best);
  const std::vector<const Passage*> after = group_of(shown, quotation.best);
  const auto place =
      std::ranges::find(before, quotation.best.text, &Passage::text) - before.begin();
  if (after.empty() || place == std::ssize(before)) {
    return made;
  }
  // A translator may have joined or split sentences, and then the neighbours are shown too.
  const Passage& best = *after[place * after.size() / before.size()];
  std::vector<const Passage*> others;
  for (size_t at = 0; at < after.size(); ++at) {
    if (after[at] != &best && (after.size() != before.size() ||
                               quotation.text.find(before[at]->text) != std::string::npos)) {
      others.push_back(after[at]);
    }
  }
  const Quotation found = quotation_of(shown, best, std::move(others));
  return {made.shape, made.row,   found.title, found.heading,
          found.best, found.text, found.html,  made.belief};
}

}  // namespace decant
