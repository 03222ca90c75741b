// The row of a sentence that names none: the one on screen or in focus, the visitor's only one, or
// all of them.
#include "base/text.hpp"
#include "resolve/days.hpp"
#include "resolve/references.hpp"
#include "search/catalogue.hpp"

namespace decant {

namespace {

constexpr int64_t kMostGuessed = 4;

/// "Order 9999", when the viewer has no such order. A bare "9999" is one too, unless it may be a
/// count.
Span unknown_number(const Binding& binding, const Entity& entity, bool may_be_bare) {
  const Sentence& sentence = binding.sentence;
  for (size_t at = binding.scope.from; at < binding.scope.to; ++at) {
    size_t end = at + sentence.wording_at(at, {name_as_words(entity.name)});
    const size_t named = end;
    while (end > at && sentence.is(end, "rows.number_signs"_words)) {
      ++end;
    }
    if (named > at && sentence.is(end, Word::Kind::digits) && sentence[end].size() >= 3 &&
        binding.is_free(end)) {
      return {at, end + 1};
    }
  }
  if (entity.owned && may_be_bare && binding.open(Type::Kind::integer).empty()) {
    for (const Amount& amount : binding.findings.amounts) {
      if (!amount.is_money && binding.is_free(amount) && sentence[amount.from].size() >= 3 &&
          parse_integer(sentence.quote(amount)) &&
          (!sentence.word(amount.to).joined || sentence.is(amount.to, ", . ; ! ?"))) {
        return amount;
      }
    }
  }
  return {};
}

/// "Zed Quinn's booking", where no row is his. Among one's own rows, a name is more often that of
/// a companion or a place, so there it takes the entity's noun straight after.
Span unknown_owner(const Binding& binding, const Entity& entity) {
  const Sentence& sentence = binding.sentence;
  const bool sees_others = reach_of_references(binding.sources.spec, binding.shape).across;
  const auto is_unknown = [&](size_t at) {
    return binding.is_free(at) && !is_shapes_word(binding.shape, sentence[at]) &&
           !sentence.is(at - 1, "grammar.articles"_words) && !any_holds(binding.findings.names, at);
  };
  for (size_t at = binding.scope.from; at < binding.scope.to; ++at) {
    const bool owns = is_possessive(sentence, at) &&
                      sentence.wording_at(at + 1, {name_as_words(entity.name)}) > 0 &&
                      !sentence.is(at - 1, "grammar.possessives"_words);
    if ((owns || (sees_others && is_proper_noun(sentence, at) &&
                  !sentence.is(at - 1, "rows.means"_words))) &&
        is_unknown(at)) {
      return {at - (has_capital(sentence, at - 1) && sentence.is_content(at - 1) && at > 1 ? 1 : 0),
              at + 1 + (is_proper_noun(sentence, at + 1) ? 1 : 0)};
    }
  }
  return {};
}

/// Words that ask for a row that there is not. Only a row that stands for a thing, as a cart's
/// line does, can be asked for by a common noun.
Span unknown_row(const Binding& binding, const Entity& entity) {
  if (const Name* foreign = foreign_name(binding, entity)) {
    return *foreign;
  }
  const auto is_thing = [&](const Field& field) {
    const Entity* other = binding.sources.spec.entity(field.type.entity);
    return other && !other->owned &&
           (!other->search.empty() || other->title.empty() || entity.title.empty());
  };
  const Span owner = entity.owned ? unknown_owner(binding, entity) : Span();
  if (owner.size() > 0 || (entity.owned && std::ranges::none_of(entity.fields, is_thing))) {
    return owner;
  }
  return unknown_thing(binding.findings, binding.shape, binding.scope);
}

/// The rows that a search finds for words that name none: "the fish". One is meant only if it is
/// the one of them that is on screen.
Result<Resolution> search_for(const Binding& binding, const RowFinder& finder, Span words) {
  const Sources& sources = binding.sources;
  if (finder.entity().search.empty() || finder.entity().owned) {
    return Resolution();
  }
  const Strings ids = ids_of(
      TRY(sources.catalogue.search(sources.connection, finder.entity(), sources.situation.viewer,
                                   binding.sentence.quote(words), {.limit = kMostGuessed}))
          .items);
  Strings shown = finder.lead();
  std::erase_if(shown, [&](const std::string& id) { return !has(ids, id); });
  return shown.size() == 1 ? Resolution{shown, true} : Resolution{ids};
}

}  // namespace

Strings rows_dated(const Binding& binding, const RowFinder& finder) {
  Strings ids;
  for (const Record& row : finder.own()) {
    const auto is_its_day = [&](const When& when) {
      const Refusal* refusal = binding.findings.refusal_of(when);
      return !binding.sentence.is(when.from - 1, "grammar.to"_words) &&
             (!refusal || refusal->kind != Refusal::Kind::exception) &&
             falls_on(binding, when, finder.entity(), row);
    };
    if (std::ranges::any_of(binding.dates, is_its_day)) {
      ids.push_back(row["id"].text());
    }
  }
  return ids;
}

const Name* foreign_name(const Binding& binding, const Entity& entity) {
  const auto is_other_argument = [&](const Name& name) {
    return std::ranges::any_of(
        binding.shape.input, [&](const Field& field) { return field.type.entity == name.entity; });
  };
  const auto name = std::ranges::find_if(binding.findings.names, [&](const Name& each) {
    return entity.owned && each.solid && !each.titled.empty() && binding.is_free(each) &&
           !is_other_argument(each) && !is_shapes_word(binding.shape, each.keys.back());
  });
  return name == binding.findings.names.end() ? nullptr : &*name;
}

Result<bool> bind_all(Binding& binding, const Field& field, const RowFinder& finder) {
  const Findings& findings = binding.findings;
  const bool excepts =
      std::ranges::count(findings.refusals, Refusal::Kind::exception, &Refusal::kind) > 0;
  auto word = find_phrase(binding.sentence, binding.scope, "rows.everything"_words);
  word = word || !excepts ? word
                          : find_phrase(binding.sentence, binding.scope, "rows.all_shown"_words);
  const bool is_listed = !finder.screen().empty() && finder.screen().back().direct;
  const bool sees_others = reach_of_references(binding.sources.spec, binding.shape).across;
  const auto referents = find_referents(findings, finder.names(), binding.scope);
  const auto is_exception = [](const Refusal& each) {
    return each.kind != Refusal::Kind::statement;
  };
  const auto picks = [&](const Referent& each) {
    return each.weight() >= 3 && !(each.refusal && is_exception(*each.refusal));
  };
  if (!word || !binding.is_write() || !binding.assumes || std::ranges::any_of(referents, picks)) {
    return false;
  }
  Resolution all{ids_of(finder.own()), true};
  if (sees_others || !finder.entity().owned) {
    const bool is_sure = std::ranges::any_of(findings.refusals, is_exception) || sees_others;
    all.ids = is_listed && is_sure ? finder.screen()[0].ids : Strings();
  } else if (const Name* foreign = foreign_name(binding, finder.entity());
             foreign && !findings.refusal_of(*foreign)) {
    return false;
  }
  if (all.ids.empty()) {
    return false;
  }
  for (const Refusal& refusal : findings.refusals) {
    if (!is_exception(refusal) || !binding.scope.overlaps(refusal)) {
      continue;
    }
    const size_t before = all.ids.size();
    for (const Referent& referent : referents) {
      const Strings spared =
          referent.refusal == &refusal ? TRY(finder.resolve(referent)).ids : Strings();
      std::erase_if(all.ids, [&](const std::string& id) { return has(spared, id); });
    }
    binding.take(refusal.whole);
    if (all.ids.size() == before || all.ids.empty()) {
      report(binding, field, refusal, {});
      return true;
    }
  }
  settle(binding, field, {*word}, std::move(all));
  return true;
}

Result<> bind_unsaid(Binding& binding, const Field& field, const RowFinder& finder,
                     const Referent* weak) {
  const Entity& entity = finder.entity();
  if (const Span number = unknown_number(binding, entity, !weak); number.size() > 0) {
    report(binding, field, number, {});
    return {};
  }
  const bool is_asked = field.name == binding.awaited;
  const Strings dated = binding.assumes || is_asked ? rows_dated(binding, finder) : Strings();
  if (!is_asked && !(field.type.required() && binding.assumes)) {
    if (weak && weak->name && weak->name->titled.size() + weak->name->labelled.size() == 1) {
      settle(binding, field, *weak, TRY(finder.resolve(*weak)));
    }
    return {};
  }
  const Strings lead = finder.lead();
  // To staff with one row before them, other nouns are what is in it.
  const bool has_it_open = lead.size() == 1 && entity.owned && !finder.screen().empty() &&
                           reach_of_references(binding.sources.spec, binding.shape).across;
  const Span unknown = has_it_open ? unknown_owner(binding, entity) : unknown_row(binding, entity);
  const bool asks_about_lead = !binding.is_write() && lead.size() == 1 && !entity.owned &&
                               !binding.sentence.is(unknown.from - 2, "rows.asked_about"_words) &&
                               !binding.sentence.is(unknown.from - 1, "rows.asked_about"_words);
  Referent described{{}, {}, Pointer{{}, Pointer::Kind::described}};
  std::ranges::copy_if(binding.findings.facets, std::back_inserter(described.facets),
                       [&](const FacetWord& facet) { return binding.is_free(facet); });
  // Whatever they call it, "my cut" or "the visit" is their only appointment.
  const auto is_day = [](const Field& stored) {
    return stored.type.kind == Type::Kind::date || stored.type.kind == Type::Kind::daterange;
  };
  const Name* foreign = foreign_name(binding, entity);
  const bool is_their_own =
      finder.own().size() == 1 && std::ranges::any_of(entity.fields, is_day) &&
      unknown_owner(binding, entity).size() == 0 &&
      (!foreign || (foreign->titled.size() > 1 &&
                    binding.sentence.is(foreign->from - 1, "grammar.possessives"_words)));
  if (unknown.size() > 0 && binding.is_free(unknown) && !asks_about_lead && !is_asked &&
      !is_their_own) {
    settle(binding, field, {unknown, Name()}, TRY(search_for(binding, finder, unknown)));
  } else if (weak && (lead.size() != 1 || (binding.is_write() && weak->weight() > 0))) {
    settle(binding, field, *weak, TRY(finder.resolve(*weak)));
  } else if (!dated.empty()) {
    settle(binding, field, {}, {dated, dated.size() == 1});
  } else if ((lead.size() == 1 && !is_asked) || !described.facets.empty()) {
    if (Resolution found = TRY(finder.resolve(described)); found.certain) {
      settle(binding, field, described, std::move(found));
    }
  }
  return {};
}

}  // namespace decant
