// One sentence's contest between its shape and a quotation, for the files that hold its rules.
#pragma once

#include <algorithm>

#include "base/text.hpp"
#include "language/assent.hpp"
#include "language/words_literal.hpp"
#include "resolve/contest.hpp"
#include "resolve/spans.hpp"
#include "resolve/topic.hpp"

namespace decant {

class Contest {
 public:
  /// Below this belief that the words are a question of fact, nothing is quoted.
  static constexpr float kMayAsk = 0.2F;
  /// Below this belief in a shape, a page's title may be what was meant.
  static constexpr double kUnsure = 0.7;

  Contest(const Chooser& chooser, const Quoter& quoter, const Interpretation& said,
          const Understanding& heard, const Reading& reading, Inquiry inquiry)
      : chooser_(chooser),
        quoter_(quoter),
        said_(said),
        heard_(heard),
        reading_(reading),
        inquiry_(std::move(inquiry)) {
    const Sentence rest(inquiry_.about_row);
    for (size_t at = 0; at < rest.size(); ++at) {
      if (rest.is(at, "questions.overview"_words) || rest.is(at, "questions.price"_words)) {
        asks_for_row_ = true;
      } else if (rest.is_content(at) && !rest.is(at, "questions.slight"_words) &&
                 !names_second_row(rest[at])) {
        own_words_.push_back(rest[at]);
        foreign_ += chosen_ && is_shapes_word(*chosen_, rest[at]) ? 0 : 1;
      }
    }
  }

  Result<Ruling> rule();

 private:
  /// Of the belief that the words are a question of fact.
  static constexpr float kAsks = 0.5F;
  static constexpr float kLikelyAsks = 0.6F;
  static constexpr float kPlainlyAsks = 0.7F;
  static constexpr float kSurelyAsks = 0.85F;
  /// Of the belief in a shape, or in a quotation.
  static constexpr double kLikely = 0.8;
  static constexpr double kSure = 0.9;
  static constexpr double kNearCertain = 0.95;
  static constexpr double kCertain = 0.99;
  static constexpr double kPossible = 0.4;

  /// What becomes of the shape, and of the question.
  enum class Winner { shape, quote, quote_and_shape, unknown, unknown_and_shape };

  bool says(const WordList& phrases) const {
    return find_phrase(sentence_, {0, sentence_.size()}, phrases).has_value();
  }

  bool mentions(std::initializer_list<Mention::Kind> kinds) const;
  bool is_framed() const;
  bool names_second_row(const std::string& word) const;
  FactAnswer answer_with(const std::optional<Quotation>& quotation) const;
  Result<bool> speaks_of_other_rows() const;
  std::optional<Quotation> quote_second_row() const;
  const TextSource* meant_row() const;
  bool shows_row() const;
  float belief();
  bool is_answered();
  std::optional<ShapeRequest> row_to_open() const;
  const Shape* staffs_row_in_view() const;
  const Shape* page_to_open() const;
  bool names_rows() const;
  Result<Winner> decide();
  Result<std::optional<Winner>> against_idle_search();
  Result<Winner> against_odds();
  Result<Winner> beside_search() const;
  /// "Do you sell candles?", of a search that was never taught to expect it.
  bool sells_nothing_such() const {
    return says("questions.selling"_words) && heard_.confidence < kSure;
  }

  bool is_asked() const {
    return has(said_.text, '?') || sentence_.says_any("requests.question word"_words);
  }

  bool is_listed_as_unsupported() const;
  Winner against_doubt();
  Winner against_write();
  Winner against_text();
  bool asks_which() const;
  Result<bool> search_finds() const;
  bool asks_for_list() const;
  Result<Winner> against_search();
  Winner against_read();

  const Chooser& chooser_;
  const Quoter& quoter_;
  const Interpretation& said_;
  const Understanding& heard_;
  const Reading& reading_;
  Inquiry inquiry_;
  const Spec& spec_ = chooser_.interpreter.spec();
  const Shape* chosen_ = inquiry_.favoured;  ///< Null in doubt, and at a gate.
  float fact_ = said_.acts.fact;
  Sentence sentence_{said_.text};
  Strings own_words_;          ///< What is asked, without grammar and the row's name.
  size_t foreign_ = 0;         ///< Those of them that the chosen shape's wording lacks.
  bool asks_for_row_ = false;  ///< It has a word for a row's price, or for all about it.
  bool has_searched_ = false;
  bool is_late_ = false;
  std::optional<Quotation> quotation_;
  Stopwatch watch_;
};

}  // namespace decant
