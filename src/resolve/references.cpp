#include "resolve/references.hpp"

#include "base/text.hpp"
#include "search/indexer.hpp"
#include "search/terms.hpp"

namespace decant {

namespace {

constexpr size_t kMostCandidatesOffered = 8;

/// The argument that takes the row which this one's rows belong to. Null if there is none.
const Field* parent_of(const Binding& binding, const Field& child) {
  const Entity& entity = *binding.sources.spec.entity(child.type.entity);
  for (const Field& field : binding.shape.input) {
    if (&field < &child && field.type.entity != entity.name && entity.link_to(field.type.entity)) {
      return &field;
    }
  }
  return nullptr;
}

/// "Order 9999", when the viewer has no such order. A bare "9999" is one too, unless it may be a
/// count.
Span unknown_number(const Binding& binding, const Entity& entity, const Referent* known) {
  const Sentence& sentence = binding.sentence;
  for (size_t at = binding.scope.from; at < binding.scope.to; ++at) {
    size_t end = at + sentence.wording_at(at, {name_as_words(entity.name)});
    const size_t named = end;
    while (end > at && sentence.is(end, "number no . #")) {
      ++end;
    }
    if (named > at && sentence.is(end, Word::Kind::digits) && sentence[end].size() >= 3 &&
        binding.is_free({end, end + 1})) {
      return {at, end + 1};
    }
  }
  if (entity.owned && !known && binding.open(Type::Kind::integer).empty()) {
    for (const Amount& amount : binding.findings.amounts) {
      if (!amount.is_money && binding.is_free(amount) && sentence[amount.from].size() >= 3 &&
          parse_integer(sentence.quote(amount)) &&
          (!sentence.word(amount.to).joined || sentence.is(amount.to, Word::Kind::mark))) {
        return amount;
      }
    }
  }
  return {};
}

/// A thing that is named, and is none of the viewer's own rows: "mugs", with none in the cart.
const Name* stranger_in(const Binding& binding, const Entity& entity) {
  const auto name = std::ranges::find_if(binding.findings.names, [&](const Name& each) {
    return entity.owned && each.solid && !each.titled.empty() && binding.is_free(each);
  });
  return name == binding.findings.names.end() ? nullptr : &*name;
}

/// Nothing stands for the row, or only a word that may describe the one on screen.
Result<> bind_unsaid(Binding& binding, const Field& field, const Resolver& resolver,
                     const Referent* weak) {
  const Entity& entity = *binding.sources.spec.entity(field.type.entity);
  if (const Span number = unknown_number(binding, entity, weak); number.size() > 0) {
    report(binding, field, number, {});
    return {};
  }
  const bool is_asked = field.name == binding.awaited;
  if (!is_asked && !(field.type.required() && binding.assumes)) {
    const bool singles_out = weak && weak->name->titled.size() + weak->name->labelled.size() == 1;
    if (singles_out) {
      settle(binding, field, *weak, TRY(resolver.resolve(*weak)));
    }
    return {};
  }
  const Strings lead = resolver.screen().empty() ? Strings() : resolver.screen()[0].ids;
  Span unknown = unknown_thing(binding.findings, binding.shape, binding.scope);
  const Name* stranger = stranger_in(binding, entity);
  unknown = stranger ? Span(*stranger) : unknown;
  if (!stranger && binding.shape.effect == Effect::write && !resolver.own().empty() &&
      binding.sentence.says_any("empty clear everything")) {
    Resolution all{.certain = true};
    for (const Record& row : resolver.own()) {
      all.ids.push_back(row["id"].text());
    }
    settle(binding, field, {}, std::move(all));
    return {};
  }
  const bool asks_about_lead = binding.shape.effect == Effect::read && lead.size() == 1 &&
                               !binding.sentence.is(unknown.from - 2, "about like to with") &&
                               binding.sentence[unknown.from - 1] != "about";
  Referent described{{}, {}, Pointer{{}, Pointer::Kind::described}};
  std::ranges::copy_if(binding.findings.facets, std::back_inserter(described.facets),
                       [&](const FacetWord& facet) { return binding.is_free(facet); });
  if (unknown.size() > 0 && binding.is_free(unknown) && !asks_about_lead && !is_asked) {
    report(binding, field, unknown, {});
  } else if (weak &&
             (lead.size() != 1 || (binding.shape.effect == Effect::write && weak->weight() > 0))) {
    settle(binding, field, *weak, TRY(resolver.resolve(*weak)));
  } else if ((lead.size() == 1 && !is_asked) || !described.facets.empty()) {
    if (Resolution found = TRY(resolver.resolve(described)); found.certain) {
      settle(binding, field, described, std::move(found));
    }
  }
  return {};
}

Result<> bind_field(Binding& binding, const Field& field, Reach reach) {
  const Spec& spec = binding.sources.spec;
  const Entity& entity = *spec.entity(field.type.entity);
  if (is_facet_child(spec, entity)) {
    if (const Field* parent = parent_of(binding, field)) {
      return bind_child(binding, field, *parent, reach);
    }
    const auto& screen = binding.sources.situation.screen;
    const bool points = !screen.empty() && screen[0].entity == entity.name &&
                        std::ranges::none_of(binding.findings.names, &Name::solid);
    const auto link = std::ranges::find_if(entity.fields, [&](const Field& member) {
      const Entity* other = spec.entity(member.type.entity);
      return other && !other->facets.empty();
    });
    if (!points && link != entity.fields.end()) {
      return bind_lone_child(binding, field, *link, reach);
    }
  }
  Fields fields = binding.open(Type::Kind::reference);
  std::erase_if(fields, [&](const Field* other) { return other->type.entity != entity.name; });
  const Resolver resolver = TRY(Resolver::of(binding.findings, entity, reach));
  if (fields.size() > 1 && fields[0]->name != binding.awaited) {
    return bind_several(binding, fields, resolver);
  }
  return bind_one(binding, field, resolver);
}

}  // namespace

std::vector<Referent> free_referents(const Binding& binding, const Resolver& resolver, Span scope) {
  std::vector<Referent> referents = find_referents(binding.findings, resolver.names(), scope);
  std::erase_if(referents, [&](const Referent& referent) {
    // The "set" of "Make it a set" is the shape's word, though a title ends with it too.
    const bool is_shapes_own =
        referent.name && !referent.pointer && !referent.name->whole &&
        (referent.name->size() == 1 || referent.name->titled.empty()) &&
        has(words_of(binding.shape.label), binding.sentence[referent.to - 1]);
    return is_shapes_own || (scope.overlaps(binding.scope) && !binding.is_free(referent));
  });
  const bool takes_money = !binding.open(Type::Kind::money).empty();
  // With no use for a number, "open 2" and "compare 1 and 3" count along the list.
  const bool takes_number = std::ranges::any_of(binding.shape.input, [](const Field& field) {
    return !field.hidden &&
           (field.type.kind == Type::Kind::integer || field.type.kind == Type::Kind::number);
  });
  if (referents.empty() && !takes_money && !takes_number && !resolver.screen().empty() &&
      resolver.screen()[0].ids.size() > 1) {
    for (const Amount& amount : binding.findings.amounts) {
      if (binding.is_free(amount) && !amount.is_money && amount.value >= 1 && amount.value < 100 &&
          binding.sentence.is(amount.from, Word::Kind::digits) &&
          !binding.sentence.is_content(amount.to) && binding.sentence[amount.from - 1] != "the") {
        referents.push_back(
            {amount, {}, Pointer{amount, Pointer::Kind::place, static_cast<int>(amount.value)}});
      }
    }
  }
  for (Referent& referent : referents) {
    std::erase_if(referent.prices,
                  [&](const Amount& price) { return takes_money && price.to != referent.from; });
  }
  return referents;
}

void take_referent(Binding& binding, const Referent& referent) {
  // Its facets and numbers are left for the arguments that want them.
  for (size_t at = referent.from; at < referent.to; ++at) {
    const auto holds = [&](Span span) { return span.holds(at); };
    const bool in_name = referent.name && referent.name->holds(at);
    if (std::ranges::none_of(binding.findings.facets, holds) &&
        (in_name || std::ranges::none_of(binding.findings.amounts, holds))) {
      binding.take({at, at + 1});
    }
  }
  for (const Amount& price : referent.prices) {
    binding.take(price.whole);
  }
  const auto has_argument = [&](const FacetWord& facet) {
    return std::ranges::count(binding.shape.input, facet.path(), &Field::facet) > 0;
  };
  for (const FacetWord& facet : referent.facets) {
    binding.take(has_argument(facet) ? Span() : facet.whole);
  }
}

void report(Binding& binding, const Field& field, Span words, Resolution resolution) {
  resolution.ids.resize(std::min(resolution.ids.size(), kMostCandidatesOffered));
  binding.out.unclear.push_back({field.name, binding.sentence.quote(words),
                                 std::move(resolution.ids), resolution.off_screen});
}

void settle(Binding& binding, const Field& field, const Referent& referent, Resolution found) {
  take_referent(binding, referent);
  const bool each_in_turn = binding.shape.effect == Effect::write && found.ids.size() > 1;
  if (found.certain && field.type.list) {
    Strings ids = binding.out.said[field.name].strings();
    ids.insert(ids.end(), found.ids.begin(), found.ids.end());
    binding.out.said.set(field.name, ids);
  } else if (found.certain && (found.ids.size() == 1 || each_in_turn)) {
    binding.out.said.set(field.name, found.ids[0]);
    for (size_t at = 1; at < found.ids.size(); ++at) {
      binding.out.more.push_back({{{field.name, found.ids[at]}}});
    }
  } else if (!found.ids.empty() || found.off_screen || referent.name) {
    report(binding, field, referent, std::move(found));
  }
}

Result<> bind_one(Binding& binding, const Field& field, const Resolver& resolver) {
  std::vector<Referent> referents =
      free_referents(binding, resolver, binding.borrowed.value_or(binding.scope));
  if (!field.type.required() || !binding.assumes) {
    // A pronoun is too slight to change an answer, or to fill what may be left out.
    const auto& screen = resolver.screen();
    const bool is_shown = !screen.empty() && screen[0].direct && screen[0].ids.size() == 1;
    std::erase_if(referents, [&](const Referent& referent) {
      const bool is_near = binding.assumes ? is_shown : field.name == binding.awaited;
      const bool counts =
          referent.pointer && referent.pointer->kind == Pointer::Kind::place &&
          (!screen.empty() || binding.sources.spec.entity(field.type.entity)->owned);
      return !referent.name && !is_near && !counts && (referent.weight() <= 3 || screen.empty());
    });
  }
  // In "is it good for tea" the bare word only says what for.
  if (!referents.empty() && referents[0].weight() == 2 && !resolver.screen().empty()) {
    std::erase_if(referents, [&](const Referent& referent) {
      return referent.name && referent.size() == 1 &&
             binding.sentence.is(referent.from - 1, "for or of with");
    });
  }
  const auto best = std::ranges::max_element(referents, {}, &Referent::weight);
  if (best == referents.end() || best->weight() < 2) {
    return bind_unsaid(binding, field, resolver, best == referents.end() ? nullptr : &*best);
  }
  // In "make it 4 mugs" the pronoun gives way to the thing that is counted.
  const Name* stranger = stranger_in(binding, *binding.sources.spec.entity(field.type.entity));
  if (best->weight() == 2 && stranger &&
      std::ranges::count(binding.findings.amounts, stranger->from, &Amount::to) > 0) {
    return bind_unsaid(binding, field, resolver, nullptr);
  }
  if (binding.borrowed) {
    best->facets.clear();
    std::ranges::copy_if(binding.findings.facets, std::back_inserter(best->facets),
                         [&](const FacetWord& facet) { return binding.is_free(facet); });
  }
  for (const Referent& referent : referents) {
    if (&referent == &*best || (field.type.list && referent.weight() >= 3)) {
      settle(binding, field, referent, TRY(resolver.resolve(referent)));
    }
  }
  return {};
}

Result<> bind_references(Binding& binding) {
  const Reach reach = reach_of_references(binding.sources.spec, binding.shape);
  for (const Field* field : binding.open(Type::Kind::reference)) {
    if (const Field* parent = parent_of(binding, *field)) {
      TRY(bind_child_shown(binding, *field, *parent, reach));
    }
  }
  Strings done;
  for (const Field* field : binding.open(Type::Kind::reference)) {
    if (!has(done, field->type.entity)) {
      done.push_back(field->type.entity);
      TRY(bind_field(binding, *field, reach));
    }
  }
  return {};
}

}  // namespace decant
