// Several things for one write, in one sentence: "two mugs and four candles".
#include "language/dates.hpp"
#include "language/party.hpp"
#include "resolve/changes.hpp"
#include "resolve/row_finder.hpp"

namespace decant {

namespace {

struct ItemSplitter {
  const Findings& findings;
  const Shape& shape;
  std::vector<Name> names;
  const Sentence& sentence = findings.sentence;
  /// Neither the people of a party nor "the 8th" of a date is a further thing.
  std::optional<Party> party =
      find_party(sentence, {0, sentence.size()}, findings.sources.locale());
  std::vector<When> dates =
      find_dates(sentence, {findings.sources.locale(), findings.sources.today()});

  bool is_separator(size_t at) const {
    return sentence.is(at, "rows.separators"_words) && !any_holds(names, at) &&
           !(party && party->holds(at)) && !any_holds(dates, at) &&
           !any_holds(findings.amounts, at, &Amount::whole) && !any_holds(findings.refusals, at);
  }

  bool repeats_facet(Span earlier, Span later) const {
    return std::ranges::any_of(findings.facets, [&](const FacetWord& first) {
      return std::ranges::any_of(findings.facets, [&](const FacetWord& second) {
        return inside(first, earlier) && inside(second, later) && first.path() == second.path() &&
               !first.refused && !second.refused && !is_retracted(sentence, first);
      });
    });
  }

  bool has_count(Span words) const {
    return std::ranges::any_of(findings.amounts,
                               [&](const Amount& amount) { return inside(amount, words); });
  }

  /// The rows that the words name or point at. After a comma, "the blue one" only explains.
  std::vector<Referent> subjects(Span words, bool after_comma) const {
    std::vector<Referent> found = find_referents(findings, names, words);
    std::erase_if(found, [&](const Referent& referent) {
      const bool explains =
          after_comma && referent.pointer && referent.pointer->kind == Pointer::Kind::described;
      const bool joins_next = referent.to == words.to && referent.weight() == 2 &&
                              sentence.is(words.to, "grammar.and"_words) &&
                              (sentence.is(words.to + 1, "grammar.articles"_words) ||
                               any_holds(findings.amounts, words.to + 1));
      const bool is_day = !referent.name && std::ranges::any_of(dates, [&](const When& when) {
        return when.overlaps(referent) &&
               (when.size() > 2 || sentence.is(when.from - 1, "roles.day_links"_words));
      });
      return (referent.weight() < 3 && !joins_next) || is_day || explains || referent.refusal;
    });
    return found;
  }

  /// Whether the later words speak of the same row again, or take the earlier ones back.
  bool restates(Span earlier, Span later) const {
    const auto first = subjects(earlier, false);
    const auto second = subjects(later, false);
    if (first.empty() || second.empty()) {
      return false;
    }
    const bool cue = has_retraction(sentence, {first[0].to, later.to});
    return cue ||
           (first[0].name && second[0].name && second[0].facets.empty() &&
            first[0].name->titled.size() == 1 && first[0].name->titled == second[0].name->titled);
  }

  void add(Span piece, std::vector<NamedItem>& items) const {
    const bool after_comma = sentence[piece.from - 1] == ",";
    const bool named_here = !subjects(piece, after_comma).empty();
    const Span last = items.back().borrowed.value_or(items.back().scope);
    // "One of those, and two candles": what is pointed at is an item too.
    const auto points = [](const Referent& referent) {
      return referent.pointer && referent.weight() >= 2 && !referent.refusal;
    };
    const bool points_before =
        items.size() == 1 && !after_comma && !findings.sources.situation.screen.empty() &&
        (sentence.is(piece.from, "grammar.articles"_words) ||
         any_holds(findings.amounts, piece.from)) &&
        named_here && std::ranges::any_of(find_referents(findings, names, last), points);
    const bool named_before = points_before || !subjects(last, false).empty();
    const Span unknown = after_comma ? Span() : unknown_thing(findings, shape, piece);
    const bool is_new = named_here || (unknown.size() > 0 && unknown.from < piece.from + 3);
    if (repeats_facet(items.back().scope, piece) && named_here != named_before) {
      items.back().borrowed = named_here ? piece : items.back().borrowed;
      items.push_back({piece, named_here ? std::nullopt : std::optional(last)});
    } else if ((!named_here && !named_before && has_count(last) && has_count(piece) &&
                repeats_facet(last, piece)) ||
               (named_before && is_new && !restates(last, piece)) ||
               (named_here && !after_comma && unknown_thing(findings, shape, last).size() > 0)) {
      items.push_back({piece});
    } else {
      items.back().scope.to = piece.to;
    }
  }
};

}  // namespace

Result<std::vector<NamedItem>> items_for(const Findings& findings, const Shape& shape, Span scope) {
  const Spec& spec = findings.sources.spec;
  // Extras that are added to a booking are the things, and the booking is the same for each.
  const Entity* first = shape.input.empty() ? nullptr : spec.entity(shape.input[0].type.entity);
  const bool adds_to_own = first && first->owned && direction_of(shape) > 0 &&
                           shape.input.size() > 1 && !shape.input[1].type.entity.empty();
  const Field* subject = first ? &shape.input[adds_to_own ? 1 : 0] : nullptr;
  const auto shares = [&](const Field& field) { return field.type.entity == subject->type.entity; };
  if ((shape.effect != Effect::write && shape.input.size() > 1) || !subject || subject->type.list ||
      std::ranges::count_if(shape.input, shares) > 1 ||
      !find_phrase(findings.sentence, scope, "rows.separators"_words)) {
    return std::vector<NamedItem>{{scope}};
  }
  const Entity& entity = *spec.entity(subject->type.entity);
  ItemSplitter splitter{
      findings, shape,
      TRY(RowFinder::of(findings, entity, reach_of_references(spec, shape))).names()};
  for (const Name& name : findings.names) {
    if (entity.link_to(name.entity) && !any_overlaps(splitter.names, name)) {
      splitter.names.push_back(name);
    }
  }
  std::ranges::sort(splitter.names, {}, &Name::from);
  std::vector<NamedItem> items;
  for (size_t from = scope.from, at = from; at <= scope.to; ++at) {
    if (at < scope.to && !splitter.is_separator(at)) {
      continue;
    }
    if (items.empty()) {
      items.push_back({{from, at}});
    } else {
      splitter.add({from, at}, items);
    }
    from = at + 1;
  }
  return items;
}

}  // namespace decant
