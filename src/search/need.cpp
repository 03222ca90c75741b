#include "search/need.hpp"

#include <cmath>
#include <set>

#include "base/text.hpp"
#include "encoder/encoder.hpp"
#include "search/terms.hpp"

namespace decant {

namespace {

constexpr std::string_view kAnyThing =
    "gear kit equipment supplies essentials accessories clothes clothing apparel wear";
constexpr size_t kMostTerms = 16;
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

float worth(Hold hold) {
  constexpr std::array<float, 5> kWorth{0, 0.55F, 0.85F, 0.95F, 1};
  return kWorth.at(static_cast<size_t>(hold));
}

}  // namespace

std::string key_on(const Shelf& shelf, const std::string& word, const Encoder& encoder) {
  std::string key = singular(word);
  if (!shelf.words.forms(key).empty() || is_real_word(word, encoder)) {
    return key;
  }
  // The last "s" of "compas" is no plural.
  std::string mended = shelf.words.correct(key);
  mended = mended.empty() ? shelf.words.correct(word) : mended;
  return mended.empty() ? key : mended;
}

Need::Need(const Shelf& shelf, std::string_view text, const Encoder& encoder,
           const Thingness& thingness, Memo<Direction>& phrases)
    : shelf_(shelf) {
  const std::string mended = read_terms(words_of(text), encoder);
  if (empty()) {
    return;
  }
  direction_ = phrases.of(mended, [&] { return direction_of(encoder.embed(mended)); });
  const auto is_kind = [&](const Term& term) {
    return shelf.words.firmest(term.key) == Hold::head;
  };
  const Strings words = words_of(text);
  if (terms_.size() > 1 && std::ranges::all_of(terms_, is_kind) &&
      (has(words, "and") || has(words, "or"))) {
    kind_ = Kind::either;
  } else if (terms_.empty() || !shelf.words.holders(keys(), Hold::label, 1).empty()) {
    kind_ = Kind::named;
  } else if (shelf.words.firmest(thing_) == Hold::head) {
    kind_ = Kind::of_kind;
    synonym_cosine_ = 0;
    for (const Slot slot : shelf.words.holders({thing_}, Hold::label, kNearestWeighed)) {
      synonym_cosine_ = std::max(synonym_cosine_, shelf.vectors.cosine(slot, direction_));
    }
  } else if (!thing_.empty()) {
    weigh_unlabelled(encoder, thingness);
  }
}

void Need::weigh_unlabelled(const Encoder& encoder, const Thingness& thingness) {
  const WordIndex& index = shelf_.words;
  const auto thing = std::ranges::find(terms_, thing_, &Term::key);
  const size_t mentions = index.count(thing_, Hold::prose);
  const bool is_passing = mentions <= std::max<size_t>(2, shelf_.slots.size() / 20);
  if (thing - terms_.begin() >= kLongestThing || index.firmest(thing_) >= Hold::label ||
      !is_passing) {
    return;
  }
  const Embedding word = encoder.embed(thing->word);
  if (thingness.of(word) <= (mentions > 0 ? kSurelyAThing : 0)) {
    return;
  }
  // Words that no row has name the thing together: "insect repellent".
  const bool is_strange = thing != terms_.begin() && (thing - 1)->forms.empty();
  thing_direction_ =
      direction_of(is_strange ? encoder.embed((thing - 1)->word + " " + thing->word) : word);
  std::vector<std::pair<float, Slot>> nearest;
  for (const Slot slot : shelf_.vectors.around(thing_direction_, kNearestWeighed)) {
    nearest.emplace_back(shelf_.vectors.cosine(slot, thing_direction_), slot);
  }
  std::ranges::sort(nearest, std::greater());
  nearest.resize(std::min<size_t>(nearest.size(), 3));
  for (const auto& [cosine, slot] : nearest) {
    const std::string& head = shelf_.rows[slot].head;
    if (cosine >= kWorthComparing && dot(word, encoder.embed(head)) >= kSameWordCosine) {
      thing_ = singular(head);  // A "coat" is a jacket.
      kind_ = Kind::of_kind;
      return;
    }
  }
  const bool stands_out = nearest.size() > 1 && nearest[0].first - nearest[1].first >= kStandsOutBy;
  synonym_cosine_ = stands_out ? kLoneSynonymCosine : kSynonymCosine;
  kind_ = Kind::absent;
}

std::string Need::read_terms(const Strings& words, const Encoder& encoder) {
  const WordIndex& index = shelf_.words;
  Strings mended;
  bool opening = true;
  bool refusing = false;
  for (size_t at = 0; at < words.size() && terms_.size() < kMostTerms; ++at) {
    const std::string& word = words[at];
    if (is_stop_word(word)) {
      refusing |= among(word, "no not non without except excluding");
      // What comes before "my" or "is" is a verb or a subject: "protect my head".
      if (opening && among(word, "my our your me the a an is are am was were get gets")) {
        thing_.clear();
      }
      opening &= terms_.empty() && !among(word, "for to something anything");
      mended.push_back(refusing ? "" : word);
      continue;
    }
    std::string key = key_on(shelf_, word, encoder);
    const std::string compound = at + 1 < words.size() ? singular(word + words[at + 1]) : "";
    if (index.firmest(compound) >= Hold::label) {
      key = compound;
      ++at;
    }
    if (std::exchange(refusing, false)) {
      unwanted_.push_back(key);
      continue;
    }
    const auto rows = static_cast<float>(shelf_.slots.size());
    const auto holding = static_cast<float>(index.postings(key).size());
    terms_.push_back({word, key, index.forms(key), std::log(2 + rows / (3 + holding))});
    mended.push_back(key == singular(word) ? word : key);
    thing_ = !opening ? thing_ : among(word, kAnyThing) ? "" : key;
  }
  return join(mended, " ");
}

Strings Need::keys() const {
  Strings keys;
  for (const Term& term : terms_) {
    keys.push_back(term.key);
  }
  return keys;
}

float Need::coverage(Slot slot) const {
  float held = 0;
  float all = 1e-6F;
  for (const Term& term : terms_) {
    float best = 0;
    for (const std::string& form : term.forms) {
      best = std::max(best, worth(shelf_.words.hold(slot, form)) * (form == term.key ? 1 : 0.8F));
    }
    held += best * term.rarity;
    all += term.rarity;
  }
  return held / all;
}

Need::Fit Need::fit(Slot slot) const {
  const auto holds = [&](const std::string& key) {
    return shelf_.words.hold(slot, key) >= Hold::label;
  };
  if (std::ranges::any_of(unwanted_, holds)) {
    return {slot};
  }
  const float cosine = shelf_.vectors.cosine(slot, direction_);
  const float covered = coverage(slot);
  Fit fit{slot, cosine + kWordsWeight * covered, false, cosine >= kNearCosine || covered >= 0.3F};
  switch (kind_) {
    case Kind::named:
      fit.meets = std::ranges::all_of(terms_, holds, &Term::key);
      fit.score += covered;
      break;
    case Kind::either:
      fit.meets = std::ranges::any_of(terms_, holds, &Term::key);
      break;
    case Kind::of_kind:
      // A daypack is only filed under bags, but it is the best "bag for a laptop".
      fit.meets = holds(thing_) ||
                  (shelf_.words.hold(slot, thing_) == Hold::prose && cosine > synonym_cosine_);
      break;
    case Kind::absent:
      fit.meets = shelf_.vectors.cosine(slot, thing_direction_) >= synonym_cosine_;
      break;
    case Kind::open:
      fit.meets = shelf_.vectors.has(slot) ? fit.score >= kMeetsScore : covered >= 0.4F;
      fit.meets |= covered >= worth(Hold::prose) - 0.01F;  // It has every word.
      break;
  }
  return fit;
}

std::vector<Need::Fit> Need::candidates(size_t most) const {
  std::set<Slot> slots;
  const auto add = [&](const std::vector<Slot>& more) { slots.insert(more.begin(), more.end()); };
  const WordIndex& index = shelf_.words;
  add(index.holders(keys(), Hold::title, most));
  add(index.holders(keys(), kind_ == Kind::named ? Hold::label : Hold::prose, most));
  if (kind_ == Kind::of_kind) {
    add(index.holders({thing_}, Hold::label, most));
  }
  if (kind_ != Kind::named) {
    for (const Term& term : terms_) {
      for (const std::string& form : term.forms) {
        add(index.holders({form}, Hold::prose, most / terms_.size() / term.forms.size() + 1));
      }
    }
  }
  add(shelf_.vectors.around(direction_, 2 * most));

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
