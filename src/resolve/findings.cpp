#include "resolve/findings.hpp"

#include "base/text.hpp"
#include "search/catalogue.hpp"
#include "search/codes.hpp"
#include "search/query_terms.hpp"
#include "search/terms.hpp"

namespace decant {

namespace {

constexpr size_t kMostCodesRead = 4;

/// Typos in the words that the readers themselves look for. The catalogue mends its own.
void mend_grammar(Sentence& sentence, const Sources& sources) {
  for (size_t at = 0; at < sentence.size(); ++at) {
    const std::string& word = sentence[at];
    if (sentence.is(at, "grammar.typos"_words)) {
      sentence.mend(at, "grammar.typos"_words.value(word));
    }
    if (sentence.is(at, "grammar.contractions"_words) && !is_stop_word(word) &&
        sentence.quote({at, at + 1}).size() > word.size()) {
      sentence.mend(at, "grammar.contractions"_words.value(word));
    }
    // "Won't" is one letter from "want".
    const bool negates = sentence.is(at, "grammar.negative_verbs"_words);
    if (!sentence.is_content(at) || negates || is_real_word(word, sources.encoder)) {
      continue;
    }
    const auto distance = [&](const std::string& meant) {
      return is_typo_of(word, meant) ? edit_distance(word, meant) : word.size();
    };
    const auto has_word = [&](const Entity& entity) {
      return sources.role_of(entity.name, word) >= Role::label;
    };
    const std::string meant = std::ranges::min("grammar.mended"_words.entries(), {}, distance);
    if (is_typo_of(word, meant) && std::ranges::none_of(sources.spec.entities, has_word)) {
      sentence.mend(at, meant);
    }
  }
}

/// A code takes the place of any name that its parts make.
Result<> add_codes(Findings& found, const Entity& entity) {
  const Sentence& sentence = found.sentence;
  const Sources& sources = found.sources;
  for (size_t at = 0, read = 0; at < sentence.size() && read < kMostCodesRead; ++at) {
    const Span chunk{at, end_of_chunk(sentence, at)};
    const std::string typed = sentence.quote(chunk);
    if ((sentence.word(at).joined && !sentence.is(at - 1, "# (")) || !looks_like_code(typed)) {
      continue;
    }
    ++read;
    CodeMatch match = TRY(
        rows_with_code(sources.connection, sources.spec, entity, sources.situation.viewer, typed));
    if (!match.ids.empty()) {
      std::erase_if(found.names, [&](const Name& name) { return name.overlaps(chunk); });
      Name name{chunk, entity.name, {typed}, std::move(match.ids), {}, true, true};
      name.children = std::move(match.children);
      found.names.push_back(std::move(name));
    }
  }
  return {};
}

/// A name explains the numbers and pointers inside it, and they explain a name inside them.
void settle_overlaps(Findings& found) {
  const auto in_name = [&](Span span) {
    return std::ranges::any_of(found.names, [&](const Name& name) {
      return (name.size() > 1 || name.whole) && name.solid && name.overlaps(span);
    });
  };
  std::erase_if(found.pointers, in_name);
  std::erase_if(found.amounts, [&](const Amount& amount) {
    return !amount.is_money && (in_name(amount) || any_overlaps(found.pointers, amount));
  });
  std::erase_if(found.names, [&](const Name& name) {
    const auto covers = [&](Span span) { return inside(name, span); };
    return std::ranges::any_of(found.amounts, covers, &Amount::whole) ||
           std::ranges::any_of(found.pointers, covers);
  });
}

bool uses_word(const Example& example, std::string_view word) {
  const std::string& text = example.text;
  const auto is_letter = [&](size_t at) {
    return at < text.size() && std::isalpha(static_cast<unsigned char>(text[at])) != 0;
  };
  for (size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) {
    const size_t end = at + word.size() + (text[at + word.size()] == 's' ? 1 : 0);
    const auto marks = [&](const Example::Mark& mark) { return mark.begin <= at && at < mark.end; };
    if (!is_letter(at - 1) && !is_letter(end) && std::ranges::none_of(example.marks, marks)) {
      return true;
    }
  }
  return false;
}

}  // namespace

Rows Sources::rows(const Entity& entity, Reach reach) const {
  Viewer viewer = situation.viewer;
  viewer.reach.across |= reach.across;
  viewer.reach.hidden |= reach.hidden;
  return {connection, spec, entity, viewer};
}

Role Sources::role_of(const std::string& entity, const std::string& word) const {
  Role role = Role::none;
  catalogue.consult(entity, [&](const EntityIndex& index) {
    const std::string key = key_in(index, word, encoder);
    role = index.words.strongest(key);
    if (!split_compound(index, word).empty()) {
      role = Role::label;
    } else if (role == Role::none && !index.words.forms(key).empty()) {
      role = Role::prose;
    }
  });
  return role;
}

const Refusal* Findings::refusal_of(Span words) const {
  const auto found =
      std::ranges::find_if(refusals, [&](const Refusal& each) { return each.holds(words.from); });
  return found == refusals.end() ? nullptr : &*found;
}

Strings wordings_of(const Field& field) {
  Strings wordings = field.aliases;
  wordings.push_back(field.label);
  wordings.push_back(name_as_words(field.name));
  return wordings;
}

bool holds_name(const Field& field) {
  return field.type.kind == Type::Kind::string && !field.type.list &&
         (field.autocomplete == "name" ||
          Sentence(name_as_words(field.name) + " " + field.label).says_any("rows.naming"_words));
}

Strings vocabulary_of(const Shape& shape) {
  Strings entities = shape.reads;
  for (const Field& field : shape.input) {
    entities.insert(entities.end(),
                    {field.type.entity, field.searches, split(field.facet, '.').front()});
  }
  return entities;
}

bool describes_shape(const Shape& shape, const std::string& word) {
  Strings texts{shape.asks, shape.label, name_as_words(shape.name), join(shape.triggers, " ")};
  for (const Field& field : shape.input) {
    texts.push_back(join(wordings_of(field), " "));
    texts.push_back(name_as_words(field.type.entity));
  }
  return has(keys_of(join(texts, " ")), singular(word));
}

bool is_shapes_word(const Shape& shape, const std::string& word) {
  const std::string key = singular(word);
  return describes_shape(shape, word) ||
         std::ranges::any_of(shape.examples, [&](const Example& example) {
           return uses_word(example, key) || uses_word(example, word);
         });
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
    bool has_names = false;
    sources.catalogue.consult(entity.name, [&](const EntityIndex& index) {
      has_names = !entity.owned && !index.slots.empty();
      if (has_names) {
        std::ranges::move(find_names(sentence, entity, index, sources.encoder, on_screen),
                          std::back_inserter(found.names));
      }
    });
    if (has_names) {
      TRY(add_codes(found, entity));
    }
  }
  std::ranges::stable_sort(found.names, {}, &Name::from);
  found.facets = TRY(find_facets(sentence, sources));
  found.pointers = find_pointers(sentence, sources.locale());
  found.amounts = find_amounts(sentence, sources.locale());
  return found;
}

Findings limited_to(Findings all, const Strings& entities) {
  std::erase_if(all.names, [&](const Name& name) { return !has(entities, name.entity); });
  std::erase_if(all.facets, [&](const FacetWord& facet) {
    const auto in_code = [&](const Name& name) {
      return !name.children.empty() && name.overlaps(facet);
    };
    return !has(entities, facet.entity) || std::ranges::any_of(all.names, in_code);
  });
  settle_overlaps(all);
  all.refusals = find_refusals(all);
  for (FacetWord& facet : all.facets) {
    if (const Refusal* refusal = all.refusal_of(facet)) {
      facet.refused = true;
      facet.whole.from = std::min(facet.whole.from, refusal->whole.from);
    }
  }
  return all;
}

}  // namespace decant
