// The cues that one sentence gives, for the files that read them. Each gives a shape, or null.
#pragma once

#include <algorithm>

#include "base/text.hpp"
#include "interpret/common.hpp"
#include "interpret/interpreter.hpp"
#include "language/assent.hpp"
#include "language/words.hpp"
#include "language/words_literal.hpp"
#include "resolve/binding.hpp"
#include "resolve/cues.hpp"
#include "resolve/spans.hpp"

namespace decant {

bool ends_row(const Shape& shape);

struct Cues {
  /// Each costs a reading of its arguments.
  static constexpr size_t kMostCued = 3;
  /// With no row to go by, a verb picks only a shape that is this likely.
  static constexpr float kLikelyEnough = 0.1F;

  /// Past this belief that it asks for a fact, a verb orders nothing: "can I take it abroad?".
  static constexpr float kSurelyAFact = 0.7F;
  static constexpr float kBeyondCues = 0.95F;
  static constexpr float kSurelyItself = 0.9F;
  static constexpr float kMoreThanHalf = 0.55F;

  struct Command : Span {
    std::string kind;  ///< As `kind_of_verb` gives it.
  };

  const Interpretation& said;
  const Reading& reading;
  const Situation& situation;
  std::vector<Ranked> open;  ///< Every shape that the persona may use, the likeliest first.
  const Shape* chosen = nullptr;
  const Spec& spec = said.interpreter->spec();
  Sentence sentence{said.text};

  bool mentions(Mention::Kind kind) const {
    return std::ranges::count(reading.mentions(), kind, &Mention::kind) > 0;
  }

  bool says(const WordList& list) const {
    return find_phrase(sentence, {0, sentence.size()}, list).has_value();
  }

  bool is_about_own_row(const Shape& shape) const { return !own_rows_needed(spec, shape).empty(); }
  bool creates(const Shape& shape) const;
  bool may_be_staffs_write() const;
  bool takes_thing(const Shape& shape) const {
    return !shape.input.empty() && !shape.input[0].type.entity.empty() && !is_about_own_row(shape);
  }

  template <class Wanted, class Fits>
  Result<const Shape*> likeliest(Wanted is_wanted, Fits fits) const {
    size_t tried = 0;
    for (const Ranked& ranked : open) {
      if (is_wanted(*ranked.shape()) && ++tried <= kMostCued &&
          fits(TRY(reading.account_for(*ranked.shape())), ranked)) {
        return ranked.shape();
      }
    }
    return nullptr;
  }

  Result<const Shape*> staffs_write() const;
  Result<const Shape*> ordered_to_create(const Command& command) const;
  Result<const Shape*> ordered_to_cancel() const;
  Result<const Shape*> said_without_verb() const;
  bool is_for_staff(const Shape& shape) const { return !shape.allows(spec.newcomer()); }
  Result<const Shape*> named_for_staff() const;
  Result<const Shape*> other_than_ending() const;
  Result<const Shape*> setter_of_count() const;
  Result<const Shape*> report_in_view() const;
  const Shape* staff_read() const;
  Result<const Shape*> without_own_row() const;
  Result<const Shape*> reader_of_row_in_view() const;
  bool mentions_thing() const {
    return mentions(Mention::Kind::row) || mentions(Mention::Kind::catalogue);
  }

  Result<const Shape*> shower_of_own_row() const;
  Result<const Shape*> taker_of_named_row() const;
  Result<const Shape*> changer_of_own_row() const;
  Result<const Shape*> search_meant() const;
  Result<const Shape*> taker_of_row_in_view() const;
  Result<const Shape*> search_before_choosing() const;
  Result<const Shape*> opener_of_named_row() const;
};

}  // namespace decant
