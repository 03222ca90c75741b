#include "resolve/reading.hpp"

#include <algorithm>

#include "language/dates.hpp"
#include "language/times.hpp"
#include "resolve/binding.hpp"
#include "resolve/labels.hpp"
#include "search/terms.hpp"

namespace decant {

namespace {

/// Keeps the first of any two that overlap.
class Mentions {
 public:
  explicit Mentions(const Sentence& sentence) : sentence_(sentence) {}

  void add(Mention::Kind kind, Span span, std::string entity = {}) {
    const size_t begin = sentence_.word(span.from).begin;
    const size_t end = sentence_.word(span.to - 1).end;
    const auto overlaps = [&](const Mention& other) {
      return begin < other.end && other.begin < end;
    };
    if (std::ranges::none_of(all_, overlaps)) {
      all_.push_back({kind, begin, end, std::move(entity)});
    }
  }

  std::vector<Mention> in_order() && {
    std::ranges::sort(all_, {}, &Mention::begin);
    return std::move(all_);
  }

 private:
  const Sentence& sentence_;
  std::vector<Mention> all_;
};

/// "Rain jackets" is a kind of thing, even where there is only one. "Two rain jackets" is that one.
bool is_bare_plural(const Findings& found, const Name& name) {
  const Sentence& sentence = found.sentence;
  const std::string& last = sentence[name.to - 1];
  return singular(last) != last && !sentence.is(name.from - 1, "the these those my of") &&
         std::ranges::count(found.amounts, name.from, &Amount::to) == 0;
}

/// Longest first, and of equals the entity that is searched. Hidden rows name nothing.
Result<> add_names(const Findings& found, bool several_words, Mentions& mentions) {
  std::vector<Name> names = found.names;
  std::erase_if(names, [&](const Name& name) { return (name.size() > 1) != several_words; });
  const auto is_searched = [&](const Name& name) {
    return !found.sources.spec.entity(name.entity)->search.empty();
  };
  std::ranges::stable_sort(names, std::greater(), [&](const Name& name) {
    return std::pair(is_searched(name), name.size());
  });
  for (const Name& name : names) {
    Rows rows = found.sources.rows(*found.sources.spec.entity(name.entity));
    const Strings& ids = name.titled.empty() ? name.labelled : name.titled;
    const int64_t visible = TRY(rows.count({{"id", ids}}));
    const bool singles_out = visible == 1 && name.solid &&
                             (name.whole || (name.size() > 1 && !is_bare_plural(found, name)));
    if (visible > 0 && (singles_out || is_searched(name))) {
      mentions.add(singles_out ? Mention::Kind::row : Mention::Kind::catalogue, name, name.entity);
    }
  }
  return {};
}

Result<std::vector<Mention>> mentions_of(const Findings& found) {
  using Kind = Mention::Kind;
  const Sentence& sentence = found.sentence;
  const Sources& sources = found.sources;
  Mentions mentions(sentence);
  for (size_t at = 0; at < sentence.size(); ++at) {
    if (sentence.is(at, Word::Kind::email)) {
      mentions.add(Kind::email, {at, at + 1});
    }
  }
  TRY(add_names(found, true, mentions));
  for (const When& when : find_dates(sentence, {sources.locale(), sources.today()})) {
    mentions.add(Kind::date, when);
  }
  for (const Hour& hour : find_times(sentence, sources.locale(), false)) {
    mentions.add(Kind::time, hour);
  }
  const std::vector<Listed>& screen = sources.situation.screen;
  for (const Pointer& pointer : found.pointers) {
    if (!screen.empty() || pointer.kind == Pointer::Kind::place) {
      mentions.add(Kind::on_screen, pointer, screen.empty() ? "" : screen[0].entity);
    }
  }
  for (const Amount& amount : found.amounts) {
    mentions.add(amount.is_money ? Kind::money : Kind::number, amount);
  }
  for (const FacetWord& facet : found.facets) {
    mentions.add(Kind::facet, facet, facet.entity);
  }
  TRY(add_names(found, false, mentions));
  return std::move(mentions).in_order();
}

}  // namespace

Result<Reading> Reading::of(std::string_view text, const Spec& spec, Catalogue& catalogue,
                            const Encoder& encoder, const Situation& situation,
                            Connection& connection) {
  auto findings = std::make_shared<const Findings>(
      TRY(find_all(text, {spec, catalogue, encoder, situation, connection})));
  std::vector<Mention> mentions = TRY(mentions_of(*findings));
  return Reading(std::move(findings), std::move(mentions));
}

Result<Arguments> Reading::arguments_for(const Shape& shape,
                                         const std::vector<Example::Mark>& tagged) const {
  std::vector<Arguments> all;
  for (const NamedItem& item : items_for(*findings_, shape)) {
    Binding binding(*findings_, shape, item.scope);
    binding.tagged = tagged;
    binding.borrowed = item.borrowed;
    if (shape.effect == Effect::write) {
      TRY(bind_labelled(binding));
    }
    TRY(bind_values(binding));
    bind_search(binding);
    // "Two of the first three" is two of each.
    std::vector<Arguments> others = std::exchange(binding.out.more, {});
    all.push_back(binding.out);
    for (const Arguments& other : others) {
      Record said = binding.out.said;
      for (const Field& field : shape.input) {
        if (field.type.kind == Type::Kind::reference && field.type.optional) {
          said.erase(field.name);
        }
      }
      said.merge(other.said);
      all.push_back({std::move(said)});
    }
  }
  Arguments first = std::move(all[0]);
  first.more.assign(all.begin() + 1, all.end());
  return first;
}

}  // namespace decant
