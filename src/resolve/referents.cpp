#include "resolve/referents.hpp"

#include <set>

#include "base/text.hpp"
#include "resolve/binding.hpp"
#include "search/terms.hpp"

namespace decant {

namespace {

constexpr size_t kFewLabelled = 3;

bool inside(Span inner, Span outer) {
  return outer.from <= inner.from && inner.to <= outer.to;
}

/// Whether only facets and amounts stand between.
bool adjoins(const Findings& findings, size_t from, size_t to) {
  for (size_t at = from; at < to; ++at) {
    const auto holds = [&](Span span) { return span.holds(at); };
    if (std::ranges::none_of(findings.facets, holds) &&
        std::ranges::none_of(findings.amounts, holds)) {
      return false;
    }
  }
  return from <= to;
}

/// "The waterproof poncho" is two names where no row has both words, and the last is the thing.
void add_name(const Findings& findings, const Name& name, std::vector<Referent>& referents) {
  const bool is_facet = std::ranges::any_of(
      findings.facets, [&](const FacetWord& facet) { return inside(name, facet.whole); });
  const bool is_purpose =
      name.titled.empty() &&
      findings.sentence.phrase_before(name.from, "as a|as an|for a|for an|for my|its a") > 0;
  if (is_facet || is_purpose ||
      (findings.sentence.refusal_before(name.from) > 0 &&
       findings.sentence.phrase_before(name.from - 1, "not|instead of|rather than") +
               findings.sentence.phrase_before(name.from, "not|instead of") >
           0)) {
    return;
  }
  if (!referents.empty() && adjoins(findings, referents.back().to, name.from)) {
    Referent& before = referents.back();
    before.to = name.to;
    if (!before.name->whole && (name.solid || !before.name->solid)) {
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
    const bool stands_alone = findings.sentence.is(pointer.to - 1, "it its them they one");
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

std::set<std::string> vocabulary_of(const Spec& spec, const Shape& shape) {
  Strings texts{shape.asks, shape.label, name_as_words(shape.name)};
  texts.insert(texts.end(), shape.triggers.begin(), shape.triggers.end());
  for (const Example& example : shape.examples) {
    texts.push_back(example.text);
  }
  for (const Field& field : shape.input) {
    texts.push_back(join(wordings_of(field), " "));
    if (const Entity* entity = spec.entity(field.type.entity)) {
      texts.push_back(name_as_words(entity->name));
      for (const Field& fact : entity->fields) {
        texts.push_back(fact.label);
      }
    }
  }
  const Strings keys = title_keys(join(texts, " "));
  return {keys.begin(), keys.end()};
}

bool is_separator(const Findings& findings, size_t at) {
  const auto holds = [&](Span span) { return span.holds(at); };
  return findings.sentence.is(at, "and & + plus , ; also then") &&
         std::ranges::none_of(findings.names, holds) &&
         std::ranges::none_of(findings.amounts, holds, &Amount::whole);
}

bool repeats_facet(const Findings& findings, Span earlier, Span later) {
  return std::ranges::any_of(findings.facets, [&](const FacetWord& first) {
    return std::ranges::any_of(findings.facets, [&](const FacetWord& second) {
      return inside(first, earlier) && inside(second, later) && first.path() == second.path() &&
             !first.refused && !second.refused;
    });
  });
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
    const bool refused = findings.sentence.phrase_before(
        pointer.from, "not|not the|instead of|instead of the|rather than|rather than the");
    if (inside(pointer, scope) && !refused) {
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
  return referents;
}

Span unknown_thing(const Findings& findings, const Shape& shape, Span scope) {
  const Sentence& sentence = findings.sentence;
  const std::set<std::string> vocabulary = vocabulary_of(findings.sources.spec, shape);
  const auto is_plain = [&](size_t at) {
    const auto holds = [&](Span span) { return span.holds(at); };
    return at < scope.to && sentence.is_content(at) &&
           std::ranges::none_of(findings.facets, holds, &FacetWord::whole) &&
           std::ranges::none_of(findings.amounts, holds, &Amount::whole) &&
           std::ranges::none_of(findings.pointers, holds);
  };
  for (size_t at = scope.from; at < scope.to; ++at) {
    size_t lead = at;
    while (lead > scope.from && std::ranges::count(findings.facets, lead, &FacetWord::to) > 0) {
      --lead;
    }
    const bool is_object = lead == scope.from + 1 && shape.effect == Effect::write &&
                           vocabulary.contains(sentence[scope.from]) &&
                           !sentence.is(scope.from, "i in to");
    const bool introduced = sentence.is(lead - 1, "the a an some about") || is_object ||
                            std::ranges::count(findings.amounts, lead, &Amount::to) > 0;
    const bool is_aside =
        sentence.is(lead - 2, "for as in to into at by from") && !sentence.is(lead - 3, "similar");
    if (!is_plain(at) || !introduced || is_aside) {
      continue;
    }
    Span thing{at, at + 1};
    while (is_plain(thing.to)) {
      ++thing.to;
    }
    const auto is_known = [&](size_t word) {
      return vocabulary.contains(singular(sentence[word])) ||
             sentence.is(word,
                         "pair pairs unit units piece pieces copy copies same lot bit x less fewer "
                         "extra") ||
             std::ranges::any_of(findings.names, [&](const Name& name) {
               return name.holds(word) && (name.solid || word + 1 == thing.to);
             });
    };
    bool known = false;
    for (size_t word = thing.from; word < thing.to; ++word) {
      known |= is_known(word);
    }
    if (!known) {
      return thing;
    }
    at = thing.to;
  }
  return {};
}

std::vector<NamedItem> items_for(const Findings& findings, const Shape& shape) {
  const Sentence& sentence = findings.sentence;
  const Span all{0, sentence.size()};
  const Field* subject = shape.input.empty() ? nullptr : shape.input.data();
  const auto shares = [&](const Field& field) { return field.type.entity == subject->type.entity; };
  if (shape.effect != Effect::write || !subject || subject->type.entity.empty() ||
      subject->type.list || std::ranges::count_if(shape.input, shares) > 1) {
    return {{all}};
  }
  const auto names_a_row = [&](Span span, bool after_comma) {
    return std::ranges::any_of(find_referents(findings, findings.names, span), [&](auto& referent) {
      const Entity* taken = findings.sources.spec.entity(subject->type.entity);
      const bool is_other = referent.name && referent.name->entity != taken->name &&
                            !taken->link_to(referent.name->entity);
      const bool explains =
          after_comma && referent.pointer && referent.pointer->kind == Pointer::Kind::described;
      const bool joins_next = referent.to == span.to && sentence[span.to] == "and" &&
                              referent.weight() == 2 &&
                              (sentence.is(span.to + 1, "the a an") ||
                               number_at(sentence, span.to + 1, findings.sources.locale()));
      return (referent.weight() >= 3 || joins_next) && !is_other && !explains;
    });
  };
  std::vector<NamedItem> items;
  for (size_t from = 0, at = 0; at <= sentence.size(); ++at) {
    if (at < sentence.size() && !is_separator(findings, at)) {
      continue;
    }
    const Span piece{from, at};
    const bool after_comma = sentence[from - 1] == ",";
    const bool named_here = names_a_row(piece, after_comma);
    from = at + 1;
    const Span last = items.empty() ? Span() : items.back().borrowed.value_or(items.back().scope);
    const bool named_before = names_a_row(last, false);
    const Span unknown = after_comma ? Span() : unknown_thing(findings, shape, piece);
    if (!items.empty() && repeats_facet(findings, items.back().scope, piece) &&
        named_here != named_before) {
      items.back().borrowed = named_here ? piece : items.back().borrowed;
      items.push_back({piece, named_here ? std::nullopt : std::optional(last)});
    } else if (items.empty() ||
               (named_before &&
                (named_here || (unknown.size() > 0 && unknown.from < piece.from + 3))) ||
               (named_here && !after_comma && unknown_thing(findings, shape, last).size() > 0)) {
      items.push_back({piece});
    } else {
      items.back().scope.to = at;
    }
  }
  return items;
}

}  // namespace decant
