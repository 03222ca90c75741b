#include "resolve/referents.hpp"

#include "base/text.hpp"
#include "search/terms.hpp"

namespace decant {

namespace {

constexpr size_t kFewLabelled = 3;

/// Whether only facets and amounts stand between.
bool adjoins(const Findings& findings, size_t from, size_t to) {
  for (size_t at = from; at < to; ++at) {
    if (!any_holds(findings.facets, at) && !any_holds(findings.amounts, at)) {
      return false;
    }
  }
  return from <= to;
}

/// "The waterproof poncho" is two names where no row has both words, and the last is the thing.
void add_name(const Findings& findings, const Name& name, std::vector<Referent>& referents) {
  const bool is_facet = std::ranges::any_of(
      findings.facets, [&](const FacetWord& facet) { return inside(name, facet.whole); });
  const Sentence& sentence = findings.sentence;
  const bool is_purpose =
      name.titled.empty() && sentence.phrase_before(name.from, "rows.purpose"_words) > 0;
  // "Two sets" and "a bottle of oil" count something else.
  const bool counts =
      name.size() == 1 && "rows.counters"_words.has(name.keys[0]) &&
      (sentence.is(name.to, "grammar.of"_words) ||
       (!name.whole && std::ranges::count(findings.amounts, name.from, &Amount::to) > 0 &&
        !sentence.is_content(name.to) &&
        (!findings.sources.situation.draft_shape.empty() || !referents.empty())));
  // In "this room" the noun names none, though some titles have it.
  const bool only_classes = name.size() == 1 && !name.whole &&
                            name.keys[0] == singular(name_as_words(name.entity)) &&
                            std::ranges::count(findings.pointers, name.from, &Pointer::to) > 0;
  // "The tipper" is the one row with that in its title, though it is a kind as well.
  const bool is_the_only = name.titled.size() == 1 && name.labelled.empty() &&
                           sentence.is(name.from - 1, "grammar.definite"_words) &&
                           !sentence.is_content(name.to) &&
                           !sentence.is(name.to, "grammar.one"_words);
  // A kind that has one row, whose title says it, is that row.
  const bool is_its_own_kind =
      name.titled.size() == 1 && name.labelled.empty() &&
      std::ranges::any_of(findings.facets, [&](const FacetWord& facet) {
        const Field* field = named(findings.sources.spec.entity(facet.entity)->fields, facet.field);
        return inside(name, facet) && field && "rows.kinds"_words.has(field->name);
      });
  if ((is_facet && !is_the_only && !is_its_own_kind) || is_purpose || counts || only_classes) {
    return;
  }
  if (!referents.empty() && adjoins(findings, referents.back().to, name.from) &&
      !(referents.back().name->whole && name.whole)) {
    Referent& before = referents.back();
    before.to = name.to;
    const bool is_better = name.solid && !name.titled.empty();
    if (!before.name->whole && (is_better || before.name->titled.empty() || !before.name->solid)) {
      before.name = name;
    }
    return;
  }
  referents.push_back({name, name});
}

void add_pointer(const Findings& findings, const Pointer& pointer,
                 std::vector<Referent>& referents) {
  for (Referent& referent : referents) {
    const bool closes = pointer.kind == Pointer::Kind::described;
    const bool stands_alone = findings.sentence.is(pointer.to - 1, "rows.lone_pronouns"_words);
    if (closes ? adjoins(findings, referent.to, pointer.from)
               : referent.name && !stands_alone && adjoins(findings, pointer.to, referent.from)) {
      referent.from = std::min(referent.from, pointer.from);
      referent.to = std::max(referent.to, pointer.to);
      referent.pointer = referent.pointer.value_or(pointer);
      return;
    }
  }
  referents.push_back({pointer, {}, pointer});
}

/// The referent that the words lead into, or else the last that counts before them.
Referent* owner_of(const Findings& findings, Span words, std::vector<Referent>& referents) {
  Referent* owner = nullptr;
  for (Referent& referent : referents) {
    if (referent.overlaps(words) || adjoins(findings, words.to, referent.from)) {
      return &referent;
    }
    if (!owner || (referent.from < words.from && referent.weight() >= owner->weight())) {
      owner = &referent;
    }
  }
  return owner;
}

/// Whether the word is in the label of a field of a row that the shape takes.
bool is_field_word(const Spec& spec, const Shape& shape, const std::string& key) {
  return std::ranges::any_of(shape.input, [&](const Field& argument) {
    const Entity* entity = spec.entity(argument.type.entity);
    return entity && std::ranges::any_of(entity->fields, [&](const Field& field) {
             return has(keys_of(field.label), key);
           });
  });
}

/// A refusal that holds the row refuses the row, and not the facets that describe it.
void mark_refused(const Findings& findings, Referent& referent) {
  referent.refusal = findings.refusal_of(referent);
  for (FacetWord& facet : referent.facets) {
    facet.refused &= !referent.refusal || !referent.refusal->overlaps(facet);
  }
}

}  // namespace

int Referent::weight() const {
  using Kind = Pointer::Kind;
  const bool is_pronoun = pointer && (pointer->kind == Kind::it || pointer->kind == Kind::these);
  if (!name) {
    return is_pronoun ? 2 : pointer->kind == Kind::described ? 3 : 5;
  }
  const size_t rows = name->titled.empty() ? name->labelled.size() : name->titled.size();
  if (pointer || (name->solid && rows == 1 && !name->titled.empty())) {
    return pointer || name->size() > 1 || name->whole ? 5 : 4;
  }

  if (name->solid) {
    return !name->titled.empty() || rows <= kFewLabelled ? 3 : 1;
  }
  return rows == 1 && !name->titled.empty() ? 1 : 0;
}

std::vector<Referent> find_referents(const Findings& findings, const std::vector<Name>& names,
                                     Span scope) {
  std::vector<Referent> referents;
  for (const Name& name : names) {
    if (inside(name, scope)) {
      add_name(findings, name, referents);
    }
  }
  for (const Pointer& pointer : findings.pointers) {
    if (inside(pointer, scope) &&
        findings.sentence.phrase_at(pointer.from, "rows.idioms"_words) == 0) {
      add_pointer(findings, pointer, referents);
    }
  }
  std::ranges::sort(referents, {}, &Referent::from);
  for (const FacetWord& facet : findings.facets) {
    if (Referent* owner = inside(facet, scope) ? owner_of(findings, facet, referents) : nullptr) {
      owner->facets.push_back(facet);
    }
  }
  for (const Amount& amount : findings.amounts) {
    const bool is_price = amount.is_money && inside(amount, scope);
    if (Referent* owner = is_price ? owner_of(findings, amount, referents) : nullptr) {
      owner->prices.push_back(amount);
    }
  }
  for (Referent& referent : referents) {
    mark_refused(findings, referent);
  }
  return referents;
}

Span unknown_thing(const Findings& findings, const Shape& shape, Span scope) {
  const Sentence& sentence = findings.sentence;
  const auto is_plain = [&](size_t at) {
    return at < scope.to && sentence.is_content(at) && !any_holds(findings.pointers, at) &&
           !any_holds(findings.facets, at, &FacetWord::whole) &&
           !any_holds(findings.amounts, at, &Amount::whole);
  };
  for (size_t at = scope.from; at < scope.to; ++at) {
    size_t lead = at;
    while (lead > scope.from && std::ranges::count(findings.facets, lead, &FacetWord::to) > 0) {
      --lead;
    }
    const bool is_object = lead == scope.from + 1 && shape.effect == Effect::write &&
                           sentence.is_content(scope.from) &&
                           is_shapes_word(shape, sentence[scope.from]);
    const bool introduced = sentence.is(lead - 1, "rows.introductions"_words) || is_object ||
                            std::ranges::count(findings.amounts, lead, &Amount::to) > 0;
    // "I am finishing a novel" tells, and asks for none.
    const bool is_told =
        sentence.is_content(lead - 2) &&
        sentence[lead - 2].ends_with("negation.progressive ending"_words.entries()[0]) &&
        !is_shapes_word(shape, sentence[lead - 2]) && sentence.is(lead - 3, "rows.being"_words);
    const bool is_aside = sentence.is(lead - 2, "grammar.prepositions"_words) &&
                          !sentence.is(lead - 2, "grammar.of"_words) &&
                          sentence.phrase_before(lead - 1, "grammar.comparison"_words) == 0;
    if (!is_plain(at) || !introduced || is_aside || is_told) {
      continue;
    }
    Span thing{at, at};
    bool known = false;
    for (; is_plain(thing.to); ++thing.to) {
      const std::string key = singular(sentence[thing.to]);
      const auto names = [&](const Name& name) {
        return name.holds(thing.to) && (name.solid || !is_plain(thing.to + 1));
      };
      known = known || "rows.counters"_words.has(key) || "rows.neutral"_words.has(key) ||
              std::ranges::any_of(findings.names, names) || is_shapes_word(shape, key) ||
              is_field_word(findings.sources.spec, shape, key);
    }
    if (!known) {
      return thing;
    }
    at = thing.to;
  }
  return {};
}

}  // namespace decant
