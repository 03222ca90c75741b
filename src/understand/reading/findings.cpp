#include "understand/reading/findings.hpp"

#include "base/text.hpp"
#include "search/catalogue.hpp"

namespace decant {

Rows Sources::rows(const Entity& entity, Reach reach) const {
  Viewer viewer = situation.viewer;
  viewer.reach.across |= reach.across;
  viewer.reach.hidden |= reach.hidden;
  return {connection, spec, entity, viewer};
}

Strings wordings_of(const Field& field) {
  Strings wordings = field.aliases;
  wordings.push_back(field.label);
  wordings.push_back(name_as_words(field.name));
  return wordings;
}

Result<Findings> find_all(std::string_view text, const Sources& sources) {
  Findings found{sources, Sentence(text)};
  const Sentence& sentence = found.sentence;
  Strings on_screen;
  for (const Listed& listed : sources.situation.screen) {
    on_screen.insert(on_screen.end(), listed.ids.begin(), listed.ids.end());
  }
  for (const Entity& entity : sources.spec.entities) {
    if (!entity.owned) {
      sources.catalogue.consult(entity.name, [&](const Shelf& shelf) {
        for (Name& name : find_names(sentence, entity, shelf, sources.encoder, on_screen)) {
          found.names.push_back(std::move(name));
        }
      });
    }
  }
  found.facets = TRY(find_facets(sentence, sources));

  const auto in_name = [&](Span span) {
    return std::ranges::any_of(found.names, [&](const Name& name) {
      return name.size() > 1 && name.solid && name.overlaps(span);
    });
  };
  found.pointers = find_pointers(sentence, sources.locale());
  std::erase_if(found.pointers, in_name);
  found.amounts = find_amounts(sentence, sources.locale());
  std::erase_if(found.amounts, [&](const Amount& amount) {
    const auto overlaps = [&](Span span) { return amount.overlaps(span); };
    return !amount.is_money && (in_name(amount) || std::ranges::any_of(found.pointers, overlaps));
  });
  // The "over" of "over $20" names nothing, though a title has it.
  std::erase_if(found.names, [&](const Name& name) {
    const auto covers = [&](Span span) { return span.from <= name.from && name.to <= span.to; };
    return std::ranges::any_of(found.amounts, covers, &Amount::whole) ||
           std::ranges::any_of(found.pointers, covers);
  });
  return found;
}

}  // namespace decant
