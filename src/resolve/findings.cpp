#include "resolve/findings.hpp"

#include "base/text.hpp"
#include "search/catalogue.hpp"
#include "search/need.hpp"
#include "search/terms.hpp"

namespace decant {

namespace {

/// Slips in the words that the readers themselves look for. The catalogue mends its own.
void mend_grammar(Sentence& sentence, const Sources& sources) {
  static const Strings grammar = split(
      "first second third fourth fifth sixth seventh eighth ninth last three four five seven eight "
      "twelve twenty thirty fifty hundred dozen couple under below above over between less than "
      "more "
      "dollars euros pounds cheaper cheapest expensive except without instead this that these "
      "those "
      "something anything everything looking show have need want please thanks with from nights "
      "month week year tomorrow yesterday people",
      ' ');
  for (size_t at = 0; at < sentence.size(); ++at) {
    const std::string& word = sentence[at];
    if (sentence.is(at, "teh hte")) {
      sentence.mend(at, "the");
    }
    if (!sentence.is_content(at) || is_real_word(word, sources.encoder)) {
      continue;
    }
    const auto distance = [&](const std::string& meant) {
      return is_slip_for(word, meant) ? edit_distance(word, meant) : word.size();
    };
    const std::string& meant = *std::ranges::min_element(grammar, {}, distance);
    bool is_slip = is_slip_for(word, meant);
    for (size_t index = 0; is_slip && index < sources.spec.entities.size(); ++index) {
      sources.catalogue.consult(sources.spec.entities[index].name, [&](const Shelf& shelf) {
        is_slip = shelf.words.firmest(key_on(shelf, word, sources.encoder)) < Hold::label;
      });
    }
    if (is_slip) {
      sentence.mend(at, meant);
    }
  }
}

}  // namespace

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
  mend_grammar(found.sentence, sources);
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
