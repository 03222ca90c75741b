#include "resolve/row_finder.hpp"

#include <cmath>

#include "base/text.hpp"
#include "resolve/own_rows.hpp"
#include "resolve/spans.hpp"
#include "search/catalogue.hpp"
#include "search/query_terms.hpp"
#include "spec/builtin.hpp"

namespace decant {

namespace {

constexpr double kAboutAPrice = 0.25;

/// In the order of `ids`.
Strings those_among(Strings ids, const Strings& others) {
  std::erase_if(ids, [&](const std::string& id) { return !has(others, id); });
  return ids;
}

bool fits_price(double price, const Amount& said) {
  switch (said.bound) {
    case Amount::Bound::at_least:
      return price >= said.value;
    case Amount::Bound::at_most:
      return price <= said.value;
    case Amount::Bound::about:
      return std::abs(price - said.value) <= kAboutAPrice * said.value;
    case Amount::Bound::none:
      break;
  }
  return std::abs(price - said.value) < 1e-6;
}

Resolution by_place(const Strings& ids, const Pointer& pointer) {
  const int64_t size = std::ssize(ids);
  const int64_t first =
      pointer.place > 0 ? pointer.place - 1 : size + pointer.place - pointer.count + 1;
  if (first < 0 || first + pointer.count > size) {
    return {.off_screen = true};
  }
  return {{ids.begin() + first, ids.begin() + first + pointer.count}, true};
}

}  // namespace

Record facet_filter(const std::vector<FacetWord>& facets, std::string_view entity,
                    const std::string& prefix) {
  Record where;
  for (const FacetWord& facet : facets) {
    Strings wanted;
    Strings refused;
    for (const FacetWord& word : facets) {
      if (word.path() == facet.path()) {
        Strings& values = word.refused ? refused : wanted;
        values.insert(values.end(), word.values.begin(), word.values.end());
      }
    }
    if (facet.entity == entity) {
      where.set(prefix + facet.field, wanted.empty() ? Value(Record{{"not", refused}}) : wanted);
    }
  }
  return where;
}

Result<RowFinder> RowFinder::of(const Findings& findings, const Entity& entity, Reach reach) {
  RowFinder finder(findings, entity, reach);
  if (entity.owned || (entity.is_managed && entity.title.empty() && reach.hidden)) {
    finder.own_ = TRY(read_own_rows(findings, entity, reach));
    finder.names_ = TRY(find_own_names(findings, entity, finder.own_));
  }
  std::ranges::copy_if(findings.names, std::back_inserter(finder.names_),
                       [&](const Name& name) { return name.entity == entity.name; });
  std::vector<Shown>& screen = finder.screen_;
  screen = TRY(shown_as(findings.sources, entity, reach, finder.own_));
  // A list that was asked for is newer than the focus. One that follows a write is not.
  const Situation& situation = findings.sources.situation;
  const bool is_about_one = !screen.empty() && screen[0].ids.size() == 1;
  const bool is_new_list = !screen.empty() && !situation.last_shape.empty();
  if (!is_about_one && !is_new_list) {
    Strings focus = TRY(rows_in_focus(findings.sources, entity, reach));
    if (!focus.empty() && (screen.empty() || !those_among(focus, screen[0].ids).empty())) {
      screen.insert(screen.begin(), {"", std::move(focus), false});
    }
  }
  return finder;
}

Strings RowFinder::lead() const {
  return screen_.empty() ? ids_of(own_) : screen_[0].ids;
}

bool RowFinder::is_kind(const std::string& id, const std::string& key) const {
  bool is = false;
  sources_.catalogue.consult(entity_.name, [&](const EntityIndex& index) {
    const auto found = index.slots.find(id);
    is = found != index.slots.end() && index.words.role(found->second, key) == Role::head;
  });
  return is;
}

Result<std::vector<Record>> RowFinder::rows_of(const Strings& ids, Record where) const {
  where.set("id", ids);
  return ids.empty() ? std::vector<Record>() : sources_.rows(entity_, reach_).list({where});
}

Result<Strings> RowFinder::with_facets(const Strings& ids,
                                       const std::vector<FacetWord>& facets) const {
  Record where = facet_filter(facets, entity_.name);
  for (const Entity& other : sources_.spec.entities) {
    const Record theirs = facet_filter(facets, other.name);
    const Field* link = entity_.link_to(other.name);
    if (theirs.empty() || &other == &entity_) {
      continue;
    }
    if (other.link_to(entity_.name)) {
      where.merge(facet_filter(facets, other.name, other.name + "."));
    } else if (link) {
      Strings targets;
      for (const Record& row : TRY(rows_of(ids))) {
        targets.push_back(row[link->name].text());
      }
      Query query{theirs};
      query.where.set("id", targets);
      where.set(link->name, ids_of(TRY(sources_.rows(other, reach_).list(query))));
    }
  }
  return those_among(ids, ids_of(TRY(rows_of(ids, where))));
}

Result<Strings> RowFinder::described(const Strings& ids, const Referent& referent) const {
  Strings fitting = TRY(with_facets(ids, referent.facets));
  const Field* price = price_field(entity_);
  if (!price || referent.prices.empty()) {
    return fitting;
  }
  std::vector<Record> rows = TRY(rows_of(fitting));
  std::erase_if(rows, [&](const Record& row) {
    return !std::ranges::all_of(referent.prices, [&](const Amount& said) {
      return fits_price(row[price->name].number(), said);
    });
  });
  return those_among(fitting, ids_of(rows));
}

Strings RowFinder::worded(const Strings& ids, const Pointer& pointer) const {
  const Sentence& sentence = findings_.sentence;
  Strings fitting = ids;
  sources_.catalogue.consult(entity_.name, [&](const EntityIndex& index) {
    for (size_t at = pointer.from - 1; sentence.is_content(at); --at) {
      const Strings forms = index.words.forms(key_in(index, sentence[at], sources_.encoder));
      Strings having = fitting;
      std::erase_if(having, [&](const std::string& id) {
        const auto slot = index.slots.find(id);
        return slot == index.slots.end() || std::ranges::none_of(forms, [&](const auto& form) {
                 return index.words.role(slot->second, form) > Role::none;
               });
      });
      fitting = having.empty() || any_holds(findings_.facets, at) ? fitting : having;
    }
  });
  return fitting;
}

Result<Strings> RowFinder::by_size(const Strings& ids, const Pointer& pointer) const {
  const auto sign = parse_integer("rows.sizes"_words.value(findings_.sentence[pointer.from - 1]));
  const auto size = std::ranges::find_if(entity_.fields, [](const Field& field) {
    const Sentence name(name_as_words(field.name));
    return field.type.kind == Type::Kind::integer &&
           (name.says_any("roles.people"_words) || name.says_any("roles.head_counts"_words));
  });
  if (!sign || size == entity_.fields.end() || ids.size() < 2) {
    return ids;
  }
  std::vector<Record> rows = TRY(rows_of(ids));
  const auto measure = [&](const Record& row) { return *sign * row[size->name].integer(); };
  const int64_t most = rows.empty() ? 0 : measure(std::ranges::max(rows, {}, measure));
  std::erase_if(rows, [&](const Record& row) { return measure(row) < most; });
  return those_among(ids, ids_of(rows));
}

/// A title outranks a label, and what is on screen outranks what is not. When the two disagree,
/// both are candidates.
Result<Strings> RowFinder::named_rows(const Referent& referent) const {
  const Name& name = *referent.name;
  Strings titled = TRY(described(name.titled, referent));
  // A label on many more rows than the word names says what they are for: mugs are not "the tea".
  const bool is_purpose = !name.titled.empty() && name.labelled.size() > 3 * name.titled.size();
  Strings labelled = is_purpose ? Strings() : TRY(described(name.labelled, referent));
  if (titled.empty() && labelled.empty()) {
    // No row comes that way. The plan can say so better than a list of none.
    titled = TRY(with_facets(name.titled, {}));
    labelled = TRY(with_facets(name.labelled, {}));
  }
  const bool is_any = findings_.sentence.is(referent.from - 1, "rows.another"_words);
  for (const Shown& shown : screen_) {
    Strings best = those_among(shown.ids, titled.empty() ? labelled : titled);
    if (!best.empty() && !(is_any && best.size() == 1 && titled.size() > 1)) {
      return best;
    }
    Strings others = those_among(shown.ids, labelled);
    if (!others.empty() && &shown == screen_.data() && !entity_.owned) {
      const bool points = referent.pointer.has_value();
      others.insert(others.end(), titled.begin(), points ? titled.begin() : titled.end());
      return others;
    }
  }
  Strings ids = titled.empty() ? labelled : titled;
  // Of many rows only some were looked at, so the one that is left may not be the only one.
  if (name.capped && ids.size() == 1 && name.titled.size() > 1) {
    ids.push_back(name.titled[name.titled[0] == ids[0] ? 1 : 0]);
  }
  return ids;
}

/// The list that "the second" counts in: the part that the next word names, or the first list.
Strings RowFinder::list_for(const Referent& referent) const {
  const Sentence& sentence = findings_.sentence;
  const size_t next = referent.pointer->to;
  const bool by_age = entity_.owned && referent.pointer->place == -1 &&
                      (sentence.wording_at(next, {name_as_words(entity_.name)}) > 0 ||
                       sentence.is(referent.from, "rows.newest"_words));
  const Shown* list = nullptr;
  for (const Shown& shown : screen_) {
    const Shape* part = sources_.spec.shape(shown.part);
    if (part && sentence.wording_at(next, part->triggers) > 0) {
      return shown.ids;
    }
    const bool is_longer = list && list->ids.size() == 1 && shown.ids.size() > 1;
    if ((shown.direct || !entity_.owned) && (!list || is_longer)) {
      list = &shown;
    }
  }
  return list && !by_age ? list->ids : ids_of(own_);
}

Result<Resolution> RowFinder::by_price(const Strings& ids, bool lowest) const {
  const Field* price = price_field(entity_);
  std::vector<Record> rows = TRY(rows_of(ids));
  if (!price || rows.empty()) {
    return Resolution{ids, false, ids.empty()};
  }
  const auto cost = [&](const Record& row) {
    return row[price->name].number() * (lowest ? 1 : -1);
  };
  const double best = cost(std::ranges::min(rows, {}, cost));
  std::erase_if(rows, [&](const Record& row) { return cost(row) > best; });
  return Resolution{ids_of(rows), rows.size() == 1};
}

Result<Resolution> RowFinder::resolve(const Referent& referent) const {
  using Kind = Pointer::Kind;
  const Kind kind = referent.pointer ? referent.pointer->kind : Kind::described;
  const Strings shown = lead();
  Strings ids;
  if (referent.name) {
    ids = TRY(named_rows(referent));
    if (kind == Kind::place && screen_.empty() && !entity_.owned) {
      return Resolution{ids};
    }
  } else if (kind == Kind::it || kind == Kind::these || kind == Kind::described) {
    const Strings fitting = TRY(described(shown, referent));
    const bool is_wider = kind == Kind::described && fitting.empty();
    ids = is_wider ? TRY(described(list_for(referent), referent)) : fitting;
    ids = ids.empty() ? shown : ids;
    if (referent.pointer && kind == Kind::described) {
      ids = TRY(by_size(worded(ids, *referent.pointer), *referent.pointer));
    }
  } else {
    // "The second one in blue" counts them all, where "the second blue one" counts the blue.
    Referent counted = referent;
    std::erase_if(counted.facets,
                  [&](const FacetWord& facet) { return !referent.overlaps(facet); });
    ids = list_for(referent);
    ids = counted.facets.empty() ? ids : TRY(with_facets(ids, counted.facets));
  }

  switch (kind) {
    case Kind::place:
      // "My last order" of someone who has none is for the plan to answer.
      if (entity_.owned && own_.empty()) {
        return Resolution{};
      }
      return by_place(ids, *referent.pointer);
    case Kind::middle:
      return ids.size() % 2 == 1 ? Resolution{{ids[ids.size() / 2]}, true} : Resolution{ids};
    case Kind::cheapest:
    case Kind::dearest:
      return by_price(ids, kind == Kind::cheapest);
    case Kind::other:
      // With one of the visitor's own rows on screen, the other is among the rest of them.
      ids = entity_.owned && ids == shown && shown.size() == 1 ? ids_of(own_) : ids;
      std::erase_if(ids, [&](const std::string& id) { return shown == Strings{id}; });
      break;
    case Kind::these: {
      const bool means_all = findings_.sentence.is(referent.from, "rows.all"_words) ||
                             findings_.sentence.is(referent.to - 1, "rows.all"_words);
      return Resolution{ids, ids.size() == 1 || (means_all && referent.pointer->count == 0) ||
                                 std::ssize(ids) == referent.pointer->count};
    }
    case Kind::it:
      // A list that was just put in order has been asked for its first.
      if (!referent.name && ids.size() > 1 && ids == shown &&
          sources_.situation.last_args["order"].truthy()) {
        return Resolution{{ids[0]}, true};
      }
      break;
    case Kind::described:
      break;
  }
  // "All the mugs" means each of the viewer's own, but only asks about those that are for sale.
  const size_t opening = referent.from - 1;
  const bool means_each = entity_.owned && (findings_.sentence.is(opening, "rows.all"_words) ||
                                            findings_.sentence.is(opening - 1, "rows.all"_words));
  return Resolution{ids, ids.size() == 1 || (means_each && referent.name && !ids.empty())};
}

}  // namespace decant
