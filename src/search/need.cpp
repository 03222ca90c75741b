#include "search/need.hpp"

#include <cmath>
#include <set>

#include "base/text.hpp"
#include "encoder/encoder.hpp"
#include "search/terms.hpp"

namespace decant {

namespace {

constexpr size_t kMostTerms = 16;
constexpr float kWordsWeight = 0.25F;    // Of full coverage, beside a cosine.
constexpr float kMeetsScore = 0.27F;     // What an open need asks of a row.
constexpr float kSynonymCosine = 0.45F;  // What a thing that no row mentions asks of one.
constexpr float kNearCosine = 0.18F;
constexpr float kOpenMargin = 0.14F;

float worth(Hold hold) {
  constexpr std::array<float, 5> kWorth{0, 0.55F, 0.85F, 0.95F, 1};
  return kWorth.at(static_cast<size_t>(hold));
}

/// "Hydrated" and "stargazing" describe a need, where "rug" names a thing.
bool describes(std::string_view word) {
  return word.size() > 5 && (word.ends_with("ed") || word.ends_with("ing") ||
                             word.ends_with("ful") || word.ends_with("able"));
}

}  // namespace

std::string key_on(const Shelf& shelf, const std::string& word, const Encoder& encoder) {
  std::string key = singular(word);
  if (!shelf.words.forms(key).empty() || is_real_word(word, encoder)) {
    return key;
  }
  std::string mended = shelf.words.correct(key);
  if (mended.empty() && key.size() > 2 && key.back() == key[key.size() - 2]) {
    mended = shelf.words.firmest(key.substr(0, key.size() - 1)) > Hold::none
                 ? key.substr(0, key.size() - 1)
                 : "";
  }
  return mended.empty() ? key : mended;
}

Need::Need(const Shelf& shelf, std::string_view text, const Encoder& encoder) : shelf_(shelf) {
  const Strings words = words_of(text);
  const std::string mended = read_terms(words, encoder);
  if (empty()) {
    return;
  }
  direction_ = direction_of(encoder.embed(mended));
  const WordIndex& index = shelf.words;
  const auto is_thing = [&](const Term& term) { return term.key == thing_; };
  const auto place = std::ranges::find_if(terms_, is_thing);
  if (terms_.empty() || !index.holders(keys(), Hold::label, 1).empty()) {
    kind_ = Kind::named;
  } else if (index.firmest(thing_) == Hold::head) {
    kind_ = Kind::of_kind;
  } else if (place != terms_.end() && place - terms_.begin() < 3 && place->forms.empty() &&
             !describes(thing_)) {
    kind_ = Kind::absent;
    thing_direction_ = terms_.size() == 1 ? direction_ : direction_of(encoder.embed(thing_));
  }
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
    terms_.push_back({key, index.forms(key), std::log(2 + rows / (3 + holding))});
    mended.push_back(key == singular(word) ? word : key);
    thing_ = opening ? key : thing_;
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
    case Kind::of_kind:
      fit.meets = holds(thing_);
      break;
    case Kind::absent:
      fit.meets = shelf_.vectors.cosine(slot, thing_direction_) >= kSynonymCosine;
      break;
    case Kind::open:
      fit.meets = shelf_.vectors.has(slot) ? fit.score >= kMeetsScore : covered >= 0.4F;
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
  return kind_ == Kind::named ? INFINITY : kind_ == Kind::of_kind ? 2 * kOpenMargin : kOpenMargin;
}

}  // namespace decant
