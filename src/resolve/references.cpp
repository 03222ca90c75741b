#include "resolve/references.hpp"

#include "base/text.hpp"
#include "language/assent.hpp"
#include "resolve/dated_rows.hpp"
#include "search/indexer.hpp"
#include "search/terms.hpp"

namespace decant {

namespace {

constexpr size_t kMostCandidatesOffered = 8;

bool takes_any(const Shape& shape, std::initializer_list<Type::Kind> kinds) {
  return std::ranges::any_of(shape.input, [&](const Field& field) {
    return !field.hidden && has(kinds, field.type.kind);
  });
}

/// With no use for a number, "open 2" and "compare 1 and 3" count along the list.
std::vector<Referent> numbered_places(const Binding& binding) {
  const Sentence& sentence = binding.sentence;
  std::vector<Referent> places;
  for (const Amount& amount : binding.findings.amounts) {
    if (binding.is_free(amount) && !amount.is_money && amount.value >= 1 && amount.value < 100 &&
        sentence.is(amount.from, Word::Kind::digits) && !sentence.is_content(amount.to) &&
        !sentence.is(amount.from - 1, "grammar.definite"_words)) {
      places.push_back(
          {amount, {}, Pointer{amount, Pointer::Kind::place, static_cast<int>(amount.value)}});
    }
  }
  return places;
}

/// Whether a word that a title has is here only the shape's own ("make it a set"), or what the
/// row in view is counted in ("two sets").
bool is_grammar(const Binding& binding, const RowFinder& finder, const Referent& referent) {
  if (!referent.name || referent.pointer || referent.name->whole) {
    return false;
  }
  const Name& name = *referent.name;
  const Strings lead = finder.screen().empty() ? Strings() : finder.screen()[0].ids;
  const bool counts = name.size() == 1 && "rows.counters"_words.has(name.keys[0]) &&
                      (std::ranges::count(binding.findings.amounts, name.from, &Amount::to) > 0 ||
                       binding.sentence.is(name.from - 1, "requests.indefinite"_words)) &&
                      lead.size() == 1 && "rows.bare_counters"_words.has(name.keys[0]);
  // Own rows are titled after what the shape calls them: "Table for Kay".
  const bool is_common =
      finder.entity().owned && name.size() == 1 && name.titled.size() == finder.own().size() &&
      !any_overlaps(binding.findings.names, name) && is_shapes_word(binding.shape, name.keys[0]);
  return counts || is_common ||
         ((name.size() == 1 || name.titled.empty()) &&
          has(words_of(binding.shape.label), binding.sentence[referent.to - 1]));
}

/// Drops the referents that are too slight for this argument.
void drop_slight(const Binding& binding, const Field& field, const RowFinder& finder,
                 std::vector<Referent>& referents) {
  const auto& screen = finder.screen();
  if (!field.type.required() || !binding.assumes) {
    // A pronoun is too slight to change an answer, or to fill what may be left out.
    const bool is_shown = !screen.empty() && screen[0].direct && screen[0].ids.size() == 1;
    const bool is_near = binding.assumes ? is_shown : field.name == binding.awaited;
    std::erase_if(referents, [&](const Referent& referent) {
      const bool counts = referent.pointer && referent.pointer->kind == Pointer::Kind::place &&
                          (!screen.empty() || finder.entity().owned);
      // "That room" says what it points at.
      const bool has_noun =
          !screen.empty() && screen[0].ids.size() == 1 &&
          binding.sentence.wording_at(referent.to, {name_as_words(finder.entity().name)}) > 0;
      return !referent.name && !is_near && !counts && !has_noun &&
             (referent.weight() <= 3 || screen.empty());
    });
  }
  // In "is it good for tea" the bare word only says what for.
  if (!referents.empty() && referents[0].weight() == 2 && !screen.empty()) {
    std::erase_if(referents, [&](const Referent& referent) {
      return referent.name && referent.size() == 1 &&
             binding.sentence.is(referent.from - 1, "rows.purpose_links"_words);
    });
  }
  // A name beats a topic: "can Tom look at my back" is about Tom, whoever treats backs.
  const auto is_titled = [](const Referent& each) {
    return each.name && each.name->titled.size() == 1;
  };
  if (std::ranges::any_of(referents, is_titled)) {
    std::erase_if(referents, [&](const Referent& each) {
      return each.name && each.name->titled.empty() && !each.pointer &&
             (binding.sentence.is(each.from - 1, "grammar.possessives"_words) ||
              binding.sentence.is(each.from - 2, "grammar.possessives"_words));
    });
  }
}

/// In "Luna's dental", of all the rows with that title, those that refer to Luna.
Result<Resolution> held_by_named(const Binding& binding, const Entity& entity, Resolution found) {
  for (const Name& name : binding.findings.names) {
    const Field* link = entity.link_to(name.entity);
    if (!link || !entity.is_managed || found.certain || found.ids.empty() || name.titled.empty() ||
        !is_possessive(binding.sentence, name.to - 1)) {
      continue;
    }
    Rows rows =
        binding.sources.rows(entity, reach_of_references(binding.sources.spec, binding.shape));
    Array titles;
    for (const Record& row : TRY(rows.list({{{"id", found.ids}}}))) {
      titles.push_back(row[entity.title]);
    }
    const Strings ids = ids_of(TRY(rows.list(
        {{{link->name, name.titled}, {entity.title, titles}}, {}, kMostCandidatesOffered})));
    found = ids.empty() ? found : Resolution{ids, ids.size() == 1};
  }
  return found;
}

/// The row of the best referent, which a date or the others may narrow down: "cedar it is".
Result<Resolution> resolve_with_others(const Binding& binding, const RowFinder& finder,
                                       const Referent& best,
                                       const std::vector<Referent>& referents) {
  Resolution found = TRY(held_by_named(binding, finder.entity(), TRY(finder.resolve(best))));
  Strings dated = rows_dated(binding, finder);
  const bool sets_date = takes_any(binding.shape, {Type::Kind::date, Type::Kind::daterange});
  if (best.name || best.weight() > 3) {
    std::erase_if(dated, [&](const std::string& id) { return !has(found.ids, id); });
  }
  if (dated.size() == 1 && (!found.certain || (!sets_date && found.ids.size() == 1))) {
    return Resolution{dated, true};
  }
  for (const Referent& other : referents) {
    if (found.certain || &other == &best || !other.name) {
      continue;
    }
    Strings both = TRY(finder.resolve(other)).ids;
    std::erase_if(both, [&](const std::string& id) { return !has(found.ids, id); });
    found = both.size() == 1 ? Resolution{both, true} : found;
  }
  return found;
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
  RowFinder finder = TRY(RowFinder::of(binding.findings, entity, reach));
  const Entity* subject = spec.entity(binding.shape.input[0].type.entity);
  const bool has_own_subject = subject && subject->owned && subject->link_to(entity.name);
  // In "move me to the Garden Room" the name is for the room, though a booking has it too.
  for (const Name& name : binding.findings.names) {
    const auto takes = [&](const Field* other) { return other->type.entity == name.entity; };
    const bool is_target = binding.sentence.is(name.from - 1, "roles.target_links"_words) ||
                           binding.sentence.is(name.from - 2, "roles.target_links"_words) ||
                           finder.own().size() == 1;
    const bool is_theirs = binding.sentence.is(name.from - 1, "grammar.possessives"_words);
    if (!entity.owned && is_theirs && has_own_subject) {
      finder.forget_names(name);  // In "swap my yoga class for that" it says which booking.
    }
    if (entity.owned && is_target && !is_theirs &&
        std::ranges::any_of(binding.open(Type::Kind::reference), takes)) {
      finder.forget_names(name);
    }
  }
  if (fields.size() > 1 && fields[0]->name != binding.awaited) {
    return bind_several(binding, fields, finder);
  }
  return bind_one(binding, field, finder);
}

}  // namespace

std::vector<Referent> free_referents(const Binding& binding, const RowFinder& finder, Span scope) {
  std::vector<Referent> referents = find_referents(binding.findings, finder.names(), scope);
  std::erase_if(referents, [&](const Referent& referent) {
    // "This room" is for the argument that takes one.
    const auto is_its_noun = [&](const Field& field) {
      const size_t noun = referent.name ? referent.name->from : referent.to;
      return referent.pointer && !field.type.entity.empty() &&
             field.type.entity != finder.entity().name &&
             binding.sentence.wording_at(noun, {name_as_words(field.type.entity)}) > 0;
    };
    return std::ranges::any_of(binding.shape.input, is_its_noun) ||
           is_grammar(binding, finder, referent) ||
           (scope.overlaps(binding.scope) && !binding.is_free(referent));
  });
  // "I don't want the soup" is about the soup, unless another row is wanted in its place.
  const bool has_other = std::ranges::any_of(
      referents, [](const Referent& each) { return !each.refusal && each.weight() >= 3; });
  std::erase_if(referents, [&](const Referent& referent) {
    return referent.refusal && (has_other || referent.refusal->kind != Refusal::Kind::statement);
  });
  const bool takes_money = !binding.open(Type::Kind::money).empty();
  if (referents.empty() && !takes_money && !finder.screen().empty() &&
      finder.screen()[0].ids.size() > 1 &&
      !takes_any(binding.shape, {Type::Kind::integer, Type::Kind::number})) {
    referents = numbered_places(binding);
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
    const bool in_name = referent.name && referent.name->holds(at);
    if (!any_holds(binding.findings.facets, at) &&
        (in_name || !any_holds(binding.findings.amounts, at))) {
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
  const bool each_in_turn = binding.is_write() && found.ids.size() > 1;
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

Result<> bind_one(Binding& binding, const Field& field, const RowFinder& finder) {
  if (field.type.required() && TRY(bind_all(binding, field, finder))) {
    return {};
  }
  if (TRY(bind_dated_row(binding, field, finder))) {
    return {};
  }
  std::vector<Referent> referents =
      free_referents(binding, finder, binding.borrowed.value_or(binding.scope));
  drop_slight(binding, field, finder, referents);
  // Of two that are as sure, the later wins only if the earlier is taken back or left behind.
  const auto best = std::ranges::max_element(referents, {}, [&](const Referent& referent) {
    const size_t before = referent.from - (binding.sentence.is_content(referent.from - 1) ? 1 : 2);
    const bool is_left =
        is_retracted(binding.sentence, referent) ||
        (binding.sentence.is(referent.to, "refusals.but"_words) &&
         sounds_like_request(binding.sentence.quote({referent.to, binding.sentence.size()}))) ||
        binding.sentence.is(before, "grammar.from"_words);
    const int weight = referent.weight();
    return std::tuple(std::min(weight, 4), !is_left, weight, is_left ? referent.from : 0);
  });
  if (best == referents.end() || best->weight() < 2) {
    return bind_unsaid(binding, field, finder, best == referents.end() ? nullptr : &*best);
  }
  // In "make it 4 mugs" the pronoun gives way to the thing that is counted.
  const Name* foreign = foreign_name(binding, finder.entity());
  if (best->weight() == 2 && foreign &&
      std::ranges::count(binding.findings.amounts, foreign->from, &Amount::to) > 0) {
    return bind_unsaid(binding, field, finder, nullptr);
  }
  if (binding.borrowed) {
    best->facets.clear();
    std::ranges::copy_if(binding.findings.facets, std::back_inserter(best->facets),
                         [&](const FacetWord& facet) { return binding.is_free(facet); });
  }
  for (const Referent& referent : referents) {
    if (&referent == &*best) {
      settle(binding, field, referent,
             TRY(resolve_with_others(binding, finder, referent, referents)));
      for (const Name& name : binding.findings.names) {
        const bool holds = finder.entity().is_managed && finder.entity().link_to(name.entity) &&
                           name.to == referent.from && is_possessive(binding.sentence, name.to - 1);
        binding.take(holds ? Span(name) : Span());
      }
    } else if (field.type.list && referent.weight() >= 3) {
      settle(binding, field, referent, TRY(finder.resolve(referent)));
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
