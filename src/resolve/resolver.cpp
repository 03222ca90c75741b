#include "resolve/resolver.hpp"

#include <cmath>

#include "base/text.hpp"
#include "search/catalogue.hpp"
#include "spec/builtin.hpp"

namespace decant {

namespace {

constexpr int64_t kMostOwnRows = 100;
constexpr double kAboutAPrice = 0.25;

Strings ids_of(const std::vector<Record>& rows) {
  Strings ids;
  for (const Record& row : rows) {
    ids.push_back(row["id"].text());
  }
  return ids;
}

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

/// What rows titled like this one would be called with each number said: "Order 1004".
Strings titles_numbered(std::string_view title, const Sentence& sentence) {
  const size_t digits = title.find_last_not_of("0123456789") + 1;
  Strings titles;
  for (size_t at = 0; at < sentence.size() && digits < title.size(); ++at) {
    if (sentence.is(at, Word::Kind::digits)) {
      titles.push_back(std::string(title.substr(0, digits)) + sentence[at]);
    }
  }
  return titles;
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

Result<Resolver> Resolver::of(const Findings& findings, const Entity& entity, Reach reach) {
  Resolver resolver(findings, entity, reach);
  if (entity.owned) {
    TRY(resolver.read_own_names());
  }
  std::ranges::copy_if(findings.names, std::back_inserter(resolver.names_),
                       [&](const Name& name) { return name.entity == entity.name; });
  resolver.screen_ = TRY(shown_as(findings.sources, entity, reach, resolver.own_));
  return resolver;
}

/// A row of the viewer's own also goes by the names of the rows that it refers to.
Result<> Resolver::read_own_names() {
  own_ = TRY(sources_.rows(entity_, reach_).list({.order = {"-_created"}, .limit = kMostOwnRows}));
  // An older row, of the many that staff can see, is still found by its number.
  if (std::ssize(own_) == kMostOwnRows) {
    const Strings titles = titles_numbered(own_[0]["_title"].text(), findings_.sentence);
    const Query older{
        {{entity_.title, titles}, {"id", Record{{"not", ids_of(own_)}}}}, {}, kMostOwnRows};
    if (!titles.empty()) {
      std::ranges::move(TRY(sources_.rows(entity_, reach_).list(older)), std::back_inserter(own_));
    }
  }
  std::ranges::reverse(own_);
  Shelf shelf;
  for (const Record& row : own_) {
    Document document = document_of(entity_, row);
    for (const Field& field : entity_.fields) {
      const Entity* other = sources_.spec.entity(field.type.entity);
      const bool has_words = other && (!other->search.empty() || entity_.title.empty());
      const auto target =
          has_words ? TRY(sources_.rows(*other).get(row[field.name].text())) : std::nullopt;
      if (target) {
        WordIndex::Words theirs = document_of(*other, *target).words;
        document.words.merge(theirs);
      }
    }
    shelf.put(document);
  }
  names_ = find_names(findings_.sentence, entity_, shelf, sources_.encoder, {});
  return {};
}

bool Resolver::is_kind(const std::string& id, const std::string& key) const {
  bool is = false;
  sources_.catalogue.consult(entity_.name, [&](const Shelf& shelf) {
    const auto found = shelf.slots.find(id);
    is = found != shelf.slots.end() && shelf.words.hold(found->second, key) == Hold::head;
  });
  return is;
}

Result<std::vector<Record>> Resolver::rows_of(const Strings& ids, Record where) const {
  where.set("id", ids);
  return ids.empty() ? std::vector<Record>() : sources_.rows(entity_, reach_).list({where});
}

Result<Strings> Resolver::with_facets(const Strings& ids,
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

Result<Strings> Resolver::described(const Strings& ids, const Referent& referent) const {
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

/// A title outranks a label, and what is on screen outranks what is not. When the two disagree,
/// both are candidates.
Result<Strings> Resolver::named_rows(const Referent& referent) const {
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
  const bool is_any = findings_.sentence.is(referent.from - 1, "another different");
  for (const Shown& shown : screen_) {
    Strings best = those_among(shown.ids, titled.empty() ? labelled : titled);
    if (!best.empty() && !(is_any && best.size() == 1 && titled.size() > 1)) {
      return best;
    }
    Strings others = those_among(shown.ids, labelled);
    if (!others.empty() && &shown == screen_.data()) {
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
Strings Resolver::list_for(const Referent& referent) const {
  const Sentence& sentence = findings_.sentence;
  const size_t next = referent.pointer->to;
  const bool by_age = entity_.owned && referent.pointer->place == -1 &&
                      (sentence.wording_at(next, {name_as_words(entity_.name)}) > 0 ||
                       sentence.is(referent.from, "latest newest most"));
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

Result<Resolution> Resolver::by_price(const Strings& ids, bool lowest) const {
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

Result<Resolution> Resolver::resolve(const Referent& referent) const {
  using Kind = Pointer::Kind;
  const Kind kind = referent.pointer ? referent.pointer->kind : Kind::described;
  const Strings lead = screen_.empty() ? ids_of(own_) : screen_[0].ids;
  Strings ids;
  if (referent.name) {
    ids = TRY(named_rows(referent));
    if (kind == Kind::place && screen_.empty() && !entity_.owned) {
      return Resolution{ids};
    }
  } else if (kind == Kind::it || kind == Kind::these || kind == Kind::described) {
    const Strings fitting = TRY(described(lead, referent));
    const bool is_wider = kind == Kind::described && fitting.empty();
    ids = is_wider ? TRY(described(list_for(referent), referent)) : fitting;
    ids = ids.empty() ? lead : ids;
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
      std::erase_if(ids, [&](const std::string& id) { return lead == Strings{id}; });
      break;
    case Kind::these: {
      const bool means_all = findings_.sentence[referent.from] == "all" ||
                             findings_.sentence[referent.to - 1] == "all";
      return Resolution{ids,
                        ids.size() == 1 || means_all || std::ssize(ids) == referent.pointer->count};
    }
    case Kind::it:
    case Kind::described:
      break;
  }
  return Resolution{ids, ids.size() == 1};
}

}  // namespace decant
