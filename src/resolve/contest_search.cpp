// Whether words that were taken for a search ask for rows, or about one.

#include <algorithm>

#include "language/words.hpp"
#include "resolve/binding.hpp"
#include "resolve/contest_judge.hpp"
#include "search/catalogue.hpp"

namespace decant {

/// A search that names no row, for words that ask about the one in view or for a favour.
Result<std::optional<Contest::Winner>> Contest::against_idle_search() {
  using enum Mention::Kind;
  if (own_words_.empty() || says("questions.listing"_words) || says("questions.selling"_words) ||
      asks_which() || mentions({row, date, money}) || heard_.arguments.refines) {
    return std::nullopt;
  }
  const bool is_of_row =
      !inquiry_.rows.empty() && inquiry_.rows[0].tie >= Tie::focused && has(said_.text, '?');
  if (is_of_row && !mentions({catalogue}) && belief() >= kNearCertain &&
      quotation_->row["id"] == inquiry_.rows[0].row["id"]) {
    return Winner::quote;
  }
  const bool asks_favour =
      sentence_.phrase_at(skip_preamble(sentence_), "questions.favour"_words) > 0;
  if (((is_of_row && fact_ >= kSurelyAsks) || (asks_favour && !mentions({facet}))) &&
      !mentions({catalogue}) &&
      (!TRY(search_finds()) ||
       (asks_favour && heard_.confidence < kUnsure && reading_.words_found_by(*chosen_) == 0))) {
    return is_answered() ? Winner::quote : Winner::unknown;
  }
  return std::nullopt;
}

/// The rows show beside the quotation, unless there are none.
Result<Contest::Winner> Contest::beside_search() const {
  return TRY(search_finds()) && !heard_.arguments.said.empty() ? Winner::quote_and_shape
                                                               : Winner::quote;
}

/// "Which van can tow?"
bool Contest::asks_which() const {
  return std::ranges::any_of(reading_.mentions(),
                             [&](const Mention& mention) {
                               const Sentence before(said_.text.substr(0, mention.begin));
                               return !mention.entity.empty() &&
                                      mention.kind != Mention::Kind::on_screen &&
                                      before.is(before.size() - 1, "questions.choosing"_words);
                             }) ||
         sentence_.says_any("questions.picking"_words);
}

Result<bool> Contest::search_finds() const {
  const Field& text = *search_argument(*chosen_);
  const std::string& words = heard_.arguments.said[text.name].text();
  return words.empty() ||
         TRY(chooser_.catalogue.search(chooser_.connection, *spec_.entity(text.searches),
                                       chooser_.situation.viewer, words, {.limit = 1}))
                 .total > 0;
}

/// Whether the words ask which rows there are.
bool Contest::asks_for_list() const {
  if (asks_which()) {
    return !inquiry_.means_row || heard_.confidence >= kSure;
  }
  if (says("questions.selling"_words) || says("questions.listing"_words)) {
    return !inquiry_.means_row || own_words_.empty() ||
           heard_.confidence >= (inquiry_.names_row ? kSure : kLikely);
  }
  return !inquiry_.means_row &&
         (!is_framed() || own_words_.empty() || (heard_.confidence >= kCertain && names_rows()));
}

Result<Contest::Winner> Contest::against_search() {
  const bool is_of_row_in_view = !inquiry_.rows.empty() && inquiry_.rows[0].tie >= Tie::focused &&
                                 fact_ >= kSurelyAsks && !says("questions.listing"_words) &&
                                 !asks_which();
  if (is_of_row_in_view && !own_words_.empty() && belief() >= kLikely &&
      quotation_->row["id"] == inquiry_.rows[0].row["id"]) {
    return Winner::quote;
  }
  const std::string& searched = search_argument(*chosen_)->searches;
  if (heard_.confidence >= kCertain && own_words_.size() < 2 && inquiry_.means_row &&
      sentence_.says_any(name_as_words(searched)) &&
      inquiry_.rows[0].row["_entity"].text() != searched) {
    return Winner::shape;
  }
  const bool finds = TRY(search_finds());
  const auto is_kind = [&](const std::string& word) {
    return describes_shape(*chosen_, word) ||
           singular(word) == singular(name_as_words(search_argument(*chosen_)->searches));
  };
  // "What vans do you do?" and "who teaches tennis?" are searches, though they are put as
  // questions.
  const bool speaks_of_rows =
      !inquiry_.means_row && heard_.confidence >= kPossible &&
      (std::ranges::any_of(own_words_, is_kind) || mentions({Mention::Kind::money}));
  const bool is_all_found =
      !inquiry_.means_row && finds && heard_.confidence >= kPossible && !heard_.arguments.refines &&
      (names_rows() || heard_.confidence >= kLikely) &&
      reading_.words_found_by(*chosen_) + (names_rows() ? 1 : 0) >= own_words_.size();
  const bool lists = asks_for_list();
  const auto is_asking_word = [&](const std::string& word) {
    return is_kind(word) || "needs.frame"_words.has(word);
  };
  const auto is_day = [&](const Record::Entry& entry) {
    return has(std::array{Type::Kind::date, Type::Kind::daterange},
               named(chosen_->input, entry.first)->type.kind);
  };
  const size_t found = reading_.words_found_by(*chosen_);
  // The search has no use for the words that make the question, or only a far-fetched one.
  const bool drops_words =
      !speaks_of_rows && !std::ranges::all_of(own_words_, is_asking_word) &&
      (heard_.arguments.said.empty() ||
       (fact_ >= kLikelyAsks && !heard_.arguments.refines &&
        std::ranges::all_of(heard_.arguments.said, is_day) && foreign_ > found + 1) ||
       (fact_ >= kSurelyAsks && heard_.confidence < kLikely && foreign_ > found && !names_rows()));
  if (own_words_.empty() || (!inquiry_.means_row && std::ranges::all_of(own_words_, is_kind))) {
    return !lists && inquiry_.means_row && is_answered() ? Winner::quote : Winner::shape;
  }
  if (lists && names_rows() && !drops_words) {
    const bool adds =
        belief() >= kLikely && (heard_.confidence < kLikely || asks_which() || !finds ||
                                (quotation_->row.empty() && fact_ >= kSurelyAsks));
    return adds ? beside_search() : Winner::shape;
  }
  if (is_answered() &&
      !(lists && finds && !quotation_->row.empty() && !asks_which() && !drops_words)) {
    return lists || is_all_found ? beside_search() : Winner::quote;
  }
  if (drops_words || (!finds && sells_nothing_such())) {
    return Winner::unknown;
  }
  const bool is_search = is_all_found ||
                         (speaks_of_rows && (lists || heard_.confidence >= kLikely ||
                                             mentions({Mention::Kind::money}))) ||
                         (lists && (finds || says("questions.selling"_words)));
  return is_search ? Winner::shape : Winner::unknown;
}

}  // namespace decant
