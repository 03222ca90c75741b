#include "search/need.hpp"

#include <array>
#include <cmath>
#include <set>

#include "base/text.hpp"
#include "language/words_literal.hpp"
#include "search/terms.hpp"

namespace decant {

namespace {

constexpr float kWordsWeight = 0.25F;  // Of full coverage, beside a cosine.
constexpr float kMeetsScore = 0.24F;   // What an open need asks of a row.
constexpr float kNearCosine = 0.18F;
constexpr float kOpenMargin = 0.14F;

// For a thing that no row is labelled with. Such a thing is more often absent than renamed, and
// rows that miss are still suggested, so these err on the strict side.
constexpr ptrdiff_t kLongestThing = 3;
constexpr float kSurelyAThing = 0.04F;
constexpr size_t kNearestWeighed = 100;
constexpr float kWorthComparing = 0.33F;
constexpr float kSameWordCosine = 0.76F;
constexpr float kSynonymCosine = 0.48F;
constexpr float kLoneSynonymCosine = 0.34F;
constexpr float kStandsOutBy = 0.12F;

float worth(Role role) {
  constexpr std::array<float, 5> kWorth{0, 0.55F, 0.85F, 0.95F, 1};
  return kWorth.at(static_cast<size_t>(role));
}

}  // namespace

Need::Need(const EntityIndex& index, QueryTerms terms, WordMeanings& meanings,
           const ObjectAxis& objects)
    : index_(index),
      terms_(std::move(terms)),
      direction_(direction_of(meanings.of(terms_.mended))) {
  for (const Strings& keys : terms_.unwanted) {
    exclusions_.push_back(exclusion_of(keys));
  }
  choose_kind(meanings, objects);
  if (kind_ > Kind::either) {
    take_apart(meanings, objects);
  }
}

void Need::take_apart(WordMeanings& meanings, const ObjectAxis& objects) {
  const std::vector<QueryTerms> conjuncts = terms_.conjuncts();
  for (const QueryTerms& terms : conjuncts) {
    Need& part = parts_.emplace_back(index_, terms, meanings, objects);
    // The "linen" of "linen and silk shirts" is no thing, nor is the "warm" of "warm and dry".
    const QueryTerms& last = conjuncts.back();
    const bool may_share_noun = &terms != &last && terms.wanted.size() == 1 &&
                                last.wanted.size() > 1 &&
                                !is_stop_word(words_of(last.mended).front());
    const bool is_thing = index_.words.strongest(terms.thing) == Role::head ||
                          !part.group_.empty() || objects.of(meanings.of(terms.thing)) > 0;
    if (!is_thing || (may_share_noun && terms.wanted[0].word == terms.thing)) {
      parts_.clear();
      return;
    }
    const std::vector<Fit> best = part.candidates(kNearestWeighed);
    part.least_score_ = best.empty() ? 0 : best.front().score - part.margin();
  }
  kind_ = parts_.empty() ? kind_ : Kind::several;
}

void Need::choose_kind(WordMeanings& meanings, const ObjectAxis& objects) {
  const WordIndex& words = index_.words;
  const Strings keys = terms_.keys();
  const Strings said = words_of(terms_.mended);
  const bool is_labelled = !words.rows_with(keys, Role::label, 1).empty();
  // "Lamps" is the whole category, "a lamp" is not, and "mugs" is not all of "Mugs & Tea".
  const bool is_plural = !keys.empty() && terms_.wanted.back().word != keys.back();
  const Role least = !is_labelled ? Role::prose : is_plural ? Role::label : Role::head;
  group_ = words.strongest(group_key(keys)) >= least ? group_key(keys) : "";
  const auto is_kind = [&](const std::string& key) { return words.strongest(key) == Role::head; };
  const auto is_choice = [](const std::string& word) { return "search.either"_words.has(word); };
  // In "a tent and a sleeping bag", only the last word of each says what it is.
  const auto describes = [&](const QueryTerms::Term& term) {
    const auto word = std::ranges::find(said, term.word);
    return !is_kind(term.key) && said.end() - word > 1 && is_kind(singular(word[1]));
  };
  const auto is_or_describes_kind = [&](const QueryTerms::Term& term) {
    return is_kind(term.key) || (words.strongest(term.key) == Role::title && describes(term));
  };
  if (group_.empty() && std::ranges::count_if(keys, is_kind) > 1 &&
      std::ranges::all_of(terms_.wanted, is_or_describes_kind) &&
      std::ranges::any_of(said, is_choice)) {
    kind_ = Kind::either;
  } else if (keys.empty() || is_labelled || !group_.empty()) {
    kind_ = Kind::named;
  } else if ("search.kinds"_words.has(terms_.thing)) {
    kind_ = Kind::either;
    terms_.wanted.clear();
    for (const std::string& key :
         keys_of(terms_.thing + " " + "search.kinds"_words.value(terms_.thing))) {
      terms_.wanted.push_back({key, key, words.forms(key), 1});
    }
  } else if (is_kind(terms_.thing)) {
    kind_ = Kind::of_kind;
    synonym_cosine_ = 0;
    for (const Slot slot : words.rows_with({terms_.thing}, Role::label, kNearestWeighed)) {
      synonym_cosine_ = std::max(synonym_cosine_, index_.vectors.cosine(slot, direction_));
    }
  } else if (!terms_.thing.empty()) {
    weigh_unlabelled(meanings, objects);
  }
}

void Need::weigh_unlabelled(WordMeanings& meanings, const ObjectAxis& objects) {
  const auto& wanted = terms_.wanted;
  const auto thing = std::ranges::find(wanted, terms_.thing, &QueryTerms::Term::key);
  const size_t mentions = index_.words.count(terms_.thing, Role::prose);
  const bool is_passing = mentions <= std::max<size_t>(2, index_.slots.size() / 20);
  if (thing - wanted.begin() >= kLongestThing ||
      index_.words.strongest(terms_.thing) >= Role::label || !is_passing ||
      objects.of(meanings.of(thing->word)) <= (mentions > 0 ? kSurelyAThing : 0)) {
    return;
  }
  // Words that no row has name the thing together: "insect repellent".
  const bool is_strange = thing != wanted.begin() && (thing - 1)->forms.empty();
  thing_direction_ =
      direction_of(meanings.of(is_strange ? (thing - 1)->word + " " + thing->word : thing->word));
  std::vector<std::pair<float, Slot>> nearest;
  for (const Slot slot : index_.vectors.around(thing_direction_, kNearestWeighed)) {
    nearest.emplace_back(index_.vectors.cosine(slot, thing_direction_), slot);
  }
  std::ranges::sort(nearest, std::greater());
  nearest.resize(std::min<size_t>(nearest.size(), 3));
  for (const auto& [cosine, slot] : nearest) {
    const std::string& head = index_.rows[slot].head;
    if (cosine >= kWorthComparing && meanings.cosine(thing->word, head) >= kSameWordCosine) {
      terms_.thing = singular(head);  // A "coat" is a jacket.
      kind_ = Kind::of_kind;
      return;
    }
  }
  const bool stands_out = nearest.size() > 1 && nearest[0].first - nearest[1].first >= kStandsOutBy;
  synonym_cosine_ = stands_out ? kLoneSynonymCosine : kSynonymCosine;
  kind_ = Kind::absent;
}

/// What labels some rows excludes those alone. Anything else is looked for in their text, and
/// under the names of its kinds: "almonds" for "nuts".
Need::Exclusion Need::exclusion_of(const Strings& keys) const {
  const WordIndex& words = index_.words;
  Exclusion exclusion{keys, Role::label, keys_of("search.kinds"_words.value(keys.back()))};
  if (words.rows_with(keys, Role::prose, 1).empty()) {
    exclusion.keys = {keys.back()};  // "Scented candles", where no row says "scented".
  }
  if (words.rows_with(exclusion.keys, Role::label, 1).empty() || !exclusion.kinds.empty()) {
    exclusion.role = Role::prose;
  }
  return exclusion;
}

bool Need::is_excluded(Slot slot) const {
  return std::ranges::any_of(exclusions_, [&](const Exclusion& exclusion) {
    const auto holds = [&](const std::string& key) {
      return index_.words.role(slot, key) >= exclusion.role;
    };
    return std::ranges::all_of(exclusion.keys, holds) ||
           std::ranges::any_of(exclusion.kinds, holds);
  });
}

float Need::coverage(Slot slot) const {
  float held = 0;
  float all = 1e-6F;
  for (const QueryTerms::Term& term : terms_.wanted) {
    float best = 0;
    for (const std::string& form : term.forms) {
      best = std::max(best, worth(index_.words.role(slot, form)) * (form == term.key ? 1 : 0.8F));
    }
    held += best * term.rarity;
    all += term.rarity;
  }
  return held / all;
}

Need::Fit Need::fit(Slot slot) const {
  if (is_excluded(slot)) {
    return {slot};
  }
  const auto role = [&](const std::string& key) { return index_.words.role(slot, key); };
  const auto holds = [&](const QueryTerms::Term& term) { return role(term.key) >= Role::label; };
  const float cosine = terms_.wanted.empty() ? 0 : index_.vectors.cosine(slot, direction_);
  const float covered = coverage(slot);
  Fit fit{slot, cosine + kWordsWeight * covered, false, cosine >= kNearCosine || covered >= 0.3F};
  switch (kind_) {
    case Kind::named:
      fit.meets = role(group_) > Role::none || std::ranges::all_of(terms_.wanted, holds);
      fit.score += covered + (role(group_) > Role::none ? 1.0F : 0.0F);
      break;
    case Kind::several:
      fit.meets = std::ranges::any_of(parts_, [&](const Need& part) {
        const Fit own = part.fit(slot);
        return own.meets && own.score >= part.least_score_;
      });
      break;
    case Kind::either:
      fit.meets = std::ranges::any_of(terms_.wanted, holds);
      break;
    case Kind::of_kind:
      // A daypack is only filed under bags, but it is the best "bag for a laptop".
      fit.meets = role(terms_.thing) >= Role::label ||
                  (role(terms_.thing) == Role::prose && cosine > synonym_cosine_);
      break;
    case Kind::absent:
      // A row whose text has all of "tow bar" is meant, though none is a bar.
      fit.meets = index_.vectors.cosine(slot, thing_direction_) >= synonym_cosine_ ||
                  (terms_.wanted.size() > 1 && covered >= worth(Role::prose) - 0.01F &&
                   std::ranges::none_of(terms_.wanted, holds));
      break;
    case Kind::open:
      fit.meets = index_.vectors.has(slot) ? fit.score >= kMeetsScore : covered >= 0.4F;
      fit.meets |= covered >= worth(Role::prose) - 0.01F;  // It has every word.
      break;
  }
  return fit;
}

std::vector<Need::Fit> Need::candidates(size_t most) const {
  std::set<Slot> slots;
  const auto add = [&](const std::vector<Slot>& more) { slots.insert(more.begin(), more.end()); };
  const WordIndex& words = index_.words;
  add(words.rows_with(terms_.keys(), Role::title, most));
  add(words.rows_with(terms_.keys(), kind_ == Kind::named ? Role::label : Role::prose, most));
  add(words.rows_with({group_}, Role::prose, most));
  if (kind_ == Kind::of_kind) {
    add(words.rows_with({terms_.thing}, Role::label, most));
  }
  if (kind_ != Kind::named) {
    for (const QueryTerms::Term& term : terms_.wanted) {
      const size_t share = most / terms_.wanted.size() / std::max<size_t>(term.forms.size(), 1) + 1;
      for (const std::string& form : term.forms) {
        add(words.rows_with({form}, Role::prose, share));
      }
    }
  }
  add(index_.vectors.around(direction_, 2 * most));
  for (const Need& part : parts_) {
    for (const Fit& fit : part.candidates(most / parts_.size())) {
      slots.insert(fit.slot);
    }
  }

  std::vector<Fit> fits;
  fits.reserve(slots.size());
  for (const Slot slot : slots) {
    fits.push_back(fit(slot));
  }
  std::erase_if(fits, [](const Fit& fit) { return !fit.meets && !fit.near; });
  std::ranges::stable_sort(fits, std::greater(),
                           [](const Fit& fit) { return std::pair(fit.meets, fit.score); });
  fits.resize(std::min(fits.size(), most));
  return fits;
}

float Need::margin() const {
  return kind_ <= Kind::either ? INFINITY : kind_ == Kind::of_kind ? 2 * kOpenMargin : kOpenMargin;
}

}  // namespace decant
