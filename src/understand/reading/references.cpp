// Rows for a shape's arguments. A phrase that fits several, or none, is reported and never guessed.
#include "base/text.hpp"
#include "search/indexer.hpp"
#include "search/terms.hpp"
#include "understand/reading/binding.hpp"
#include "understand/reading/resolver.hpp"

namespace decant {

namespace {

constexpr size_t kMostCandidatesOffered = 8;
using Fields = std::vector<const Field*>;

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

/// "Order 9999", when the viewer has no such order.
Span unknown_number(const Binding& binding, const Entity& entity) {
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
  return {};
}

/// Nothing stands for the row, or only a word that may describe the one on screen.
Result<> bind_unsaid(Binding& binding, const Field& field, const Resolver& resolver,
                     const Referent* weak) {
  const Entity& entity = *binding.sources.spec.entity(field.type.entity);
  if (const Span number = unknown_number(binding, entity); number.size() > 0) {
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
  const auto stranger = std::ranges::find_if(binding.findings.names, [&](const Name& name) {
    return entity.owned && name.solid && !name.titled.empty() && binding.is_free(name);
  });
  unknown = stranger == binding.findings.names.end() ? unknown : Span(*stranger);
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
  const auto best = std::ranges::max_element(referents, {}, &Referent::weight);
  if (best == referents.end() || best->weight() < 2) {
    return bind_unsaid(binding, field, resolver, best == referents.end() ? nullptr : &*best);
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

/// "The hearth and diner mugs": a name that fits several kinds of thing takes the other's kind.
void share_kind(const Referent& other, Resolution& found, const Resolver& resolver) {
  Strings kin = found.ids;
  std::erase_if(kin, [&](const std::string& id) {
    return !other.name || !resolver.is_kind(id, other.name->keys.back());
  });
  if (!found.certain && kin.size() == 1) {
    found = {kin, true};
  }
}

/// Several arguments of one entity are filled in order: "compare the first two".
Result<> bind_several(Binding& binding, const Fields& fields, const Resolver& resolver) {
  std::vector<Referent> referents = free_referents(binding, resolver, binding.scope);
  for (int least = 0; least <= 2; ++least) {
    const auto is_slight = [&](const Referent& referent) { return referent.weight() <= least; };
    if (referents.size() - std::ranges::count_if(referents, is_slight) >= fields.size()) {
      std::erase_if(referents, is_slight);
    }
  }
  const Strings lead = resolver.screen().empty() ? Strings() : resolver.screen()[0].ids;
  std::vector<std::pair<Span, Resolution>> slots;
  for (const Referent& referent : referents) {
    Resolution found = TRY(resolver.resolve(referent));
    share_kind(referents.back(), found, resolver);
    take_referent(binding, referent);
    const bool fills_all = found.ids.size() == fields.size() &&
                           (referents.size() == 1 || (!referent.name && referent.weight() == 2));
    if (!found.certain && !fills_all) {
      slots.emplace_back(referent, found);
      continue;
    }
    for (const std::string& id : found.ids) {
      const auto is_it = [&](const auto& slot) { return slot.second.ids == Strings{id}; };
      if (std::ranges::none_of(slots, is_it)) {
        slots.emplace_back(referent, Resolution{{id}, true});
      }
    }
  }
  const bool lead_completes = binding.assumes && (lead.size() + slots.size() == fields.size() ||
                                                  (slots.empty() && lead.size() == 1));
  for (size_t at = 0; lead_completes && at < lead.size(); ++at) {
    if (slots.size() <= at || slots[at].second.ids != Strings{lead[at]}) {
      slots.insert(slots.begin() + static_cast<ptrdiff_t>(at), {{}, {{lead[at]}, true}});
    }
  }
  for (size_t at = 0; at < std::min(slots.size(), fields.size()); ++at) {
    const auto& [words, found] = slots[at];
    if (found.certain) {
      binding.out.said.set(fields[at]->name, found.ids[0]);
    } else if (!found.ids.empty() || found.off_screen) {
      report(binding, *fields[at], words, found);
    }
  }
  return {};
}

/// The children of `parent` that have the facets said, and for the rest those already chosen.
Result<std::vector<Record>> children_fitting(const Binding& binding, const Field& field,
                                             const Field& link, const Value& parent, Reach reach) {
  const Entity& entity = *binding.sources.spec.entity(field.type.entity);
  std::vector<FacetWord> facets = binding.findings.facets;
  std::erase_if(facets, [&](const FacetWord& facet) { return !binding.scope.overlaps(facet); });
  const auto chosen =
      TRY(binding.sources.rows(entity, reach).get(binding.known[field.name].text()));
  Record where;
  for (const Field& argument : binding.shape.input) {
    const std::string name = split(argument.facet, '.').back();
    const Value& held =
        chosen && (*chosen)[link.name] == parent ? (*chosen)[name] : binding.known[argument.name];
    if (argument.facet.starts_with(entity.name + ".") && !held.is_null()) {
      where.set(name, held);
    }
  }
  where.merge(facet_filter(facets, entity.name));
  where.set(link.name, parent);
  return binding.sources.rows(entity, reach).list({where});
}

/// "The second one" while the children themselves are the choices on screen.
Result<> bind_child_shown(Binding& binding, const Field& field, const Field& parent, Reach reach) {
  const Entity& entity = *binding.sources.spec.entity(field.type.entity);
  const auto& screen = binding.sources.situation.screen;
  if (screen.empty() || screen[0].entity != entity.name) {
    return {};
  }
  const Resolver resolver = TRY(Resolver::of(binding.findings, entity, reach));
  for (const Referent& referent : free_referents(binding, resolver, binding.scope)) {
    if (referent.weight() >= 4) {
      settle(binding, field, referent, TRY(resolver.resolve(referent)));
      const auto row =
          TRY(binding.sources.rows(entity, reach).get(binding.out.said[field.name].text()));
      if (row && binding.known[parent.name].is_null()) {
        binding.out.said.set(parent.name, (*row)[entity.link_to(parent.type.entity)->name]);
      }
      break;
    }
  }
  return {};
}

Result<> bind_child(Binding& binding, const Field& field, const Field& parent, Reach reach) {
  const Entity& entity = *binding.sources.spec.entity(field.type.entity);
  const Value said = binding.out.said[parent.name];
  const Value& of = said.is_null() ? binding.known[parent.name] : said;
  const bool described = std::ranges::any_of(binding.findings.facets, [&](const FacetWord& facet) {
    return facet.entity == entity.name && binding.scope.overlaps(facet);
  });
  const bool is_stale =
      !binding.known[field.name].is_null() && (described || of != binding.known[parent.name]);
  std::vector<Record> rows;
  if (described && !of.is_null()) {
    rows = TRY(children_fitting(binding, field, *entity.link_to(parent.type.entity), of, reach));
  }
  if (rows.size() == 1 || is_stale) {
    binding.out.said.set(field.name, rows.size() == 1 ? rows[0]["id"] : Value());
  }
  return {};
}

/// A child with no argument for its parent is still named by it: "the blue camp mug".
Result<> bind_lone_child(Binding& binding, const Field& field, const Field& link, Reach reach) {
  Field parent = link;
  parent.name = field.name;
  parent.type.optional = field.type.optional;
  const Entity& entity = *binding.sources.spec.entity(link.type.entity);
  TRY(bind_one(binding, parent, TRY(Resolver::of(binding.findings, entity, reach))));
  const bool is_unclear =
      !binding.out.unclear.empty() && binding.out.unclear.back().argument == field.name;
  const Value parents =
      is_unclear ? binding.out.unclear.back().candidates : binding.out.said[field.name];
  if (!parents.truthy()) {
    return {};
  }
  Strings ids;
  for (const Record& row : TRY(children_fitting(binding, field, link, parents, reach))) {
    ids.push_back(row["id"].text());
  }
  binding.out.said.erase(field.name);
  binding.out.unclear.resize(binding.out.unclear.size() - (is_unclear ? 1 : 0));
  if (ids.size() == 1) {
    binding.out.said.set(field.name, ids[0]);
  } else {
    report(binding, field, binding.scope, {ids});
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
