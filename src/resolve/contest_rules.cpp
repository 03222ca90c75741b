// Whether a question or the chosen shape wins, for each kind of shape but a search.

#include <algorithm>

#include "interpret/common.hpp"
#include "language/words.hpp"
#include "resolve/binding.hpp"
#include "resolve/contest_judge.hpp"
#include "resolve/verdict.hpp"

namespace decant {

bool Contest::names_rows() const {
  using enum Mention::Kind;
  const Field* text = chosen_ ? search_argument(*chosen_) : nullptr;
  return mentions({row, catalogue, facet}) ||
         heard_.arguments.said.size() >
             (text && heard_.arguments.said.contains(text->name) ? 1 : 0);
}

Result<Contest::Winner> Contest::decide() {
  const bool is_text =
      chosen_ && (chosen_->page || (chosen_->plan.empty() && !chosen_->say.empty()));
  const auto is_said = [&](const Example& example) {
    return fold(example.text) == fold(said_.text);
  };
  if (fact_ < kMayAsk ||
      (chosen_ && !is_text && !shows_row() && std::ranges::any_of(chosen_->examples, is_said))) {
    return Winner::shape;
  }
  if (chosen_ && !chosen_->allows(spec_.newcomer()) && chosen_->effect == Effect::read) {
    // The pages speak to visitors, and say nothing of the staff's work.
    return foreign_ > 1 && fact_ >= kAsks && !opens_row(*chosen_, own_rows_needed(spec_, *chosen_))
               ? (fact_ >= kSurelyAsks && heard_.confidence < kSure ? Winner::unknown
                                                                    : Winner::unknown_and_shape)
               : Winner::shape;
  }
  if (chosen_ && chosen_->name == spec_.person && chosen_->effect == Effect::write) {
    const bool reaches = reaches_for_person(said_.text) &&
                         heard_.confidence >= (fact_ >= kSurelyAsks ? kLikely : kUnsure);
    return reaches || fact_ < kAsks ? Winner::shape
           : is_answered()          ? Winner::quote
                                    : Winner::unknown;
  }
  if (const auto winner =
          chosen_ && search_argument(*chosen_) ? TRY(against_idle_search()) : std::nullopt) {
    return *winner;
  }
  if (fact_ < kAsks) {
    return against_odds();
  }
  if (!chosen_ || chosen_->is_area) {
    return against_doubt();
  }
  if (chosen_->effect == Effect::write) {
    return against_write();
  }
  if (heard_.arguments.refines && !inquiry_.means_row &&
      (foreign_ < 2 || fact_ < (has(said_.text, '?') ? kLikelyAsks : kSurelyAsks)) &&
      (heard_.confidence >= kUnsure || belief() < kSure)) {
    return Winner::shape;
  }
  return is_text ? against_text() : search_argument(*chosen_) ? against_search() : against_read();
}

/// The words are likelier a request, so only a sure quotation is given.
Result<Contest::Winner> Contest::against_odds() {
  if (chosen_ && search_argument(*chosen_) && sells_nothing_such() && !TRY(search_finds())) {
    return is_answered() ? Winner::quote : Winner::unknown;
  }
  if (own_words_.empty() || (chosen_ && chosen_->effect == Effect::write)) {
    return Winner::shape;
  }
  // A row's own words may answer what its search cannot find, or what is asked of it in few
  // words.
  const bool is_unfound =
      chosen_ && search_argument(*chosen_) && !heard_.arguments.refines && !TRY(search_finds());
  if ((is_unfound || (inquiry_.means_row && is_asked() && !asks_which())) &&
      belief() >= kNearCertain && !quotation_->row.empty()) {
    return Winner::quote;
  }
  if (!is_framed()) {
    return Winner::shape;
  }
  if (heard_.move != Move::none) {
    return belief() >= kNearCertain ? Winner::quote : Winner::shape;
  }
  const bool lists = says("questions.listing"_words);
  if (!chosen_ || (shows_row() && inquiry_.rows.size() == 1) ||
      (heard_.confidence < kUnsure && !lists && !search_argument(*chosen_))) {
    return belief() >= (is_asked() ? kLikely : kSure) &&
                   (!chosen_ || shows_row() || quotation_->row.empty())
               ? Winner::quote
               : Winner::shape;
  }
  const bool adds = search_argument(*chosen_) && is_asked() && belief() >= kSure &&
                    (!lists || quotation_->row.empty());
  return adds ? beside_search() : Winner::shape;
}

/// Whether the author listed much the same words as unsupported.
bool Contest::is_listed_as_unsupported() const {
  constexpr float kMuchTheSame = 0.85F;
  return heard_.doubt == Understanding::Doubt::unsupported &&
         said_.scores.back().closest >= kMuchTheSame;
}

Contest::Winner Contest::against_doubt() {
  using enum Understanding::Doubt;
  const bool has_other_reading =
      heard_.move != Move::none || heard_.doubt == close || heard_.doubt == none;
  if (has_other_reading && fact_ < kPlainlyAsks) {
    return belief() >= (heard_.move != Move::none                       ? kSure
                        : is_asked() || sounds_like_request(said_.text) ? kUnsure
                                                                        : kSure) &&
                   (is_framed() || heard_.move == Move::none)
               ? Winner::quote
               : Winner::shape;
  }
  if (is_answered()) {
    return Winner::quote;
  }
  // "Which one do you mean?", a gate and "we cannot do that" all say more than "I don't know".
  const bool is_placed = is_listed_as_unsupported() ||

                         (!is_framed() && !is_asked() && fact_ < kSurelyAsks) ||
                         (heard_.doubt == none && foreign_ < 2);
  return is_placed ? Winner::shape : Winner::unknown;
}

Contest::Winner Contest::against_write() {
  const bool only_supposes =
      sentence_.phrase_at(skip_preamble(sentence_), "questions.supposing"_words) > 0 &&
      heard_.arguments.said.size() < 2;
  const bool is_order = says("questions.bidding"_words) && !only_supposes &&
                        heard_.confidence >= (fact_ >= kSurelyAsks ? kSure : kLikely);
  if (!is_order && is_framed() &&
      !heard_.arguments.said.contains(chosen_->input.empty() ? "" : chosen_->input[0].name) &&
      belief() >= kCertain) {
    return Winner::quote;
  }
  if (fact_ < kPlainlyAsks || is_order ||
      !(is_framed() || is_asked() || (fact_ >= kSurelyAsks && heard_.confidence < kUnsure))) {
    return Winner::shape;
  }
  if (is_answered()) {
    return Winner::quote;
  }
  return foreign_ > 0 && (is_framed() || is_asked()) &&
                 (fact_ >= kSurelyAsks || heard_.confidence < kUnsure)
             ? Winner::unknown
             : Winner::shape;
}

Contest::Winner Contest::against_text() {
  const auto names_it = [&](const std::string& word) { return describes_shape(*chosen_, word); };
  const bool is_sure = heard_.confidence >= kSure;
  if ((is_sure || own_words_.empty()) && std::ranges::all_of(own_words_, names_it)) {
    return Winner::shape;
  }
  if (is_answered()) {
    // A sentence of its text would come without its buttons.
    const auto is_button = [](const Hop& hop) { return !hop.args.is_null(); };
    if (quotation_->shape == chosen_ && std::ranges::any_of(chosen_->next, is_button)) {
      return Winner::shape;
    }
    return is_sure && quotation_->shape != chosen_ ? Winner::quote_and_shape : Winner::quote;
  }
  return is_sure || foreign_ == 0 ? Winner::shape : Winner::unknown_and_shape;
}

Contest::Winner Contest::against_read() {
  const double trust = heard_.confidence;
  if ((own_words_.empty() && asks_for_row_) || (says("questions.showing"_words) && !shows_row())) {
    return Winner::shape;
  }
  if (shows_row()) {
    const auto facets =
        std::ranges::count(reading_.mentions(), Mention::Kind::facet, &Mention::kind);
    const bool is_of_variant = asks_for_row_ && facets >= std::ssize(own_words_) &&
                               says("questions.price"_words) && belief() < kSure;
    return is_of_variant   ? Winner::shape
           : is_answered() ? Winner::quote
           : own_words_.empty() || mentions({Mention::Kind::date}) ||
                   (!is_framed() && !inquiry_.means_row &&
                    mentions({Mention::Kind::row, Mention::Kind::catalogue}))
               ? Winner::shape
               : Winner::unknown;
  }
  // The author wrote a rule for it, so only words that the shape does not know can take it away.
  if ((foreign_ == 0 && (trust >= kUnsure || own_words_.empty())) || fact_ < kPlainlyAsks) {
    const bool adds = !own_words_.empty() && fact_ >= kAsks && is_framed() && trust < kCertain &&
                      belief() >= kCertain && quotation_->row.empty();
    return adds ? Winner::quote_and_shape : Winner::shape;
  }
  if (belief() >= (trust >= kSure ? kUnsure : kAnswers)) {
    return trust >= kSure ? Winner::quote_and_shape : Winner::quote;
  }
  if (trust >= kSure || (trust >= kUnsure && foreign_ < 2)) {
    return Winner::shape;
  }
  return trust >= kLikely && foreign_ < own_words_.size() ? Winner::unknown_and_shape
                                                          : Winner::unknown;
}

}  // namespace decant
