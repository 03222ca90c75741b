#include "resolve/contest.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"
#include "interpret/ranker.hpp"
#include "language/assent.hpp"
#include "language/words.hpp"
#include "resolve/binding.hpp"
#include "resolve/spans.hpp"
#include "resolve/topic.hpp"
#include "search/catalogue.hpp"

namespace decant {
namespace {

/// Of the belief that the words are a question of fact.
constexpr float kMayAsk = 0.2F;
constexpr float kAsks = 0.5F;
constexpr float kPlainlyAsks = 0.7F;
constexpr float kSurelyAsks = 0.85F;
/// Of the belief in a shape, or in a quotation.
constexpr double kUnsure = 0.7;
constexpr double kSure = 0.9;

/// What becomes of the shape, and of the question.
enum class Winner { shape, quote, quote_and_shape, unknown, unknown_and_shape };

class Contest {
 public:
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
      } else if (rest.is_content(at)) {
        own_words_.push_back(rest[at]);
        foreign_ += chosen_ && is_shapes_word(*chosen_, rest[at]) ? 0 : 1;
      }
    }
  }

  Result<Ruling> rule() {
    if (const auto opening = row_to_open()) {
      return Ruling{.request = opening};
    }
    const Winner winner = TRY(decide());
    if (is_late_) {
      return Ruling{.is_late = true};
    }
    const bool quotes = winner == Winner::quote || winner == Winner::quote_and_shape;
    if (const Shape* page = quotes ? nullptr : page_to_open()) {
      return Ruling{.request = ShapeRequest{page->name}};
    }
    if (winner == Winner::shape) {
      return Ruling();
    }
    FactAnswer answer{said_.text, quotes ? quotation_ : std::nullopt};
    if (quotes && !quotation_->row.empty()) {
      answer.shows_row = quotation_->shape;
      answer.row = quotation_->row;
    } else if (const TextSource* row = meant_row()) {
      answer.shows_row = row->shape;
      answer.row = row->row;
    }
    answer.ms = watch_.ms();
    const bool keeps = winner == Winner::quote_and_shape || winner == Winner::unknown_and_shape;
    return Ruling{std::move(answer),
                  keeps && heard_.arguments.unclear.empty()
                      ? std::optional(ShapeRequest{chosen_->name, heard_.arguments})
                      : std::nullopt};
  }

 private:
  bool says(const WordList& phrases) const {
    return find_phrase(sentence_, {0, sentence_.size()}, phrases).has_value();
  }

  bool mentions(std::initializer_list<Mention::Kind> kinds) const {
    return std::ranges::any_of(reading_.mentions(),
                               [&](const Mention& one) { return has(kinds, one.kind); });
  }

  /// A verb or a word such as "how", which a bare "scarves?" lacks.
  bool is_framed() const {
    return sentence_.says_any("requests.question word"_words) ||
           sentence_.says_any("grammar.auxiliaries"_words);
  }

  /// Null unless the words name one row, or point at one.
  const TextSource* meant_row() const {
    const auto things = std::ranges::count(inquiry_.rows, false, &TextSource::is_page);
    return inquiry_.means_row && (things == 1 || inquiry_.about_row != inquiry_.text)
               ? inquiry_.rows.data()
               : nullptr;
  }

  float belief() {
    if (!std::exchange(has_searched_, true)) {
      inquiry_.deadline = Deadline(chooser_.situation.time_left);
      quotation_ = quoter_.quote(inquiry_);
      is_late_ = inquiry_.deadline.passed();
    }
    return quotation_ ? quotation_->belief : 0;
  }

  bool is_answered() { return belief() >= kAnswers; }

  /// "How much is it?" is best answered by the row's own page, whichever shape was chosen.
  std::optional<ShapeRequest> row_to_open() const {
    const TextSource* row =
        asks_for_row_ && own_words_.empty() && fact_ >= kPlainlyAsks ? meant_row() : nullptr;
    if (!row || !opens_row(*row->shape, row->row["_entity"].text()) ||
        mentions({Mention::Kind::date})) {
      return std::nullopt;
    }
    const auto is_it = [&](const Record::Entry& argument) {
      return argument.second == row->row["id"];
    };
    const bool has_it = chosen_ && chosen_->effect == Effect::read &&
                        std::ranges::any_of(heard_.arguments.said, is_it);
    return has_it ? std::nullopt
                  : std::optional(ShapeRequest{row->shape->name,
                                               {{{row->shape->input[0].name, row->row["id"]}}}});
  }

  const Shape* page_to_open() const {
    const bool is_free =
        !chosen_ || heard_.confidence < kUnsure || (search_argument(*chosen_) && !names_rows());
    return is_free && heard_.move == Move::none && !inquiry_.means_row
               ? quoter_.pages().titled(own_words_, inquiry_.persona)
               : nullptr;
  }

  bool names_rows() const {
    using enum Mention::Kind;
    const Field* text = chosen_ ? search_argument(*chosen_) : nullptr;
    return mentions({row, catalogue, facet}) ||
           heard_.arguments.said.size() >
               (text && heard_.arguments.said.contains(text->name) ? 1 : 0);
  }

  Result<Winner> decide() {
    const bool is_text =
        chosen_ && (chosen_->page || (chosen_->plan.empty() && !chosen_->say.empty()));
    const auto is_said = [&](const Example& example) {
      return fold(example.text) == fold(said_.text);
    };
    if (fact_ < kMayAsk ||
        (chosen_ && !is_text && std::ranges::any_of(chosen_->examples, is_said))) {
      return Winner::shape;
    }
    if (fact_ < kAsks) {
      const bool is_open = !chosen_ || (heard_.confidence < kUnsure && is_framed() &&
                                        !says("questions.listing"_words));
      return is_open && heard_.move == Move::none && belief() >= kSure ? Winner::quote
                                                                       : Winner::shape;
    }
    if (!chosen_ || chosen_->is_area) {
      return against_doubt();
    }
    if (chosen_->effect == Effect::write) {
      return against_write();
    }
    if (heard_.arguments.refines && !inquiry_.means_row && (foreign_ < 2 || fact_ < kSurelyAsks)) {
      return Winner::shape;
    }
    return is_text ? against_text() : search_argument(*chosen_) ? against_search() : against_read();
  }

  Winner against_doubt() {
    using enum Understanding::Doubt;
    const bool has_other_reading =
        heard_.move != Move::none || heard_.doubt == close || heard_.doubt == none;
    if (has_other_reading && fact_ < kPlainlyAsks) {
      return belief() >= kSure && heard_.move == Move::none ? Winner::quote : Winner::shape;
    }
    if (is_answered()) {
      return Winner::quote;
    }
    // "Which one do you mean?", a gate and "we cannot do that" all say more than "I don't know".
    const bool is_placed = heard_.doubt == unsupported || (heard_.doubt == none && foreign_ < 2);
    return is_placed ? Winner::shape : Winner::unknown;
  }

  Winner against_write() {
    const bool is_order = says("questions.bidding"_words) && heard_.confidence >= 0.8;
    if (fact_ < kPlainlyAsks || is_order ||
        !(is_framed() || said_.text.ends_with('?') || fact_ >= kSurelyAsks)) {
      return Winner::shape;
    }
    if (is_answered()) {
      return Winner::quote;
    }
    return foreign_ > 0 && (fact_ >= kSurelyAsks || heard_.confidence < kUnsure) ? Winner::unknown
                                                                                 : Winner::shape;
  }

  Winner against_text() {
    const auto names_it = [&](const std::string& word) { return describes_shape(*chosen_, word); };
    const bool is_sure = heard_.confidence >= kSure;
    if (is_sure && std::ranges::all_of(own_words_, names_it)) {
      return Winner::shape;
    }
    if (is_answered()) {
      return is_sure && quotation_->shape != chosen_ ? Winner::quote_and_shape : Winner::quote;
    }
    return is_sure || foreign_ == 0 ? Winner::shape : Winner::unknown_and_shape;
  }

  /// "Which van can tow?"
  bool asks_which() const {
    return std::ranges::any_of(reading_.mentions(),
                               [&](const Mention& mention) {
                                 const Sentence before(said_.text.substr(0, mention.begin));
                                 return !mention.entity.empty() &&
                                        mention.kind != Mention::Kind::on_screen &&
                                        before.is(before.size() - 1, "questions.choosing"_words);
                               }) ||
           sentence_.says_any("which");
  }

  Result<Winner> against_search() {
    const bool sells = says("questions.selling"_words);
    const bool lists = (asks_which() && (!inquiry_.means_row || heard_.confidence >= kSure)) ||
                       (!inquiry_.means_row && (sells || says("questions.listing"_words) ||
                                                !is_framed() || own_words_.empty()));
    if (!lists && (inquiry_.means_row || heard_.confidence < 0.99 || !names_rows())) {
      return is_answered() ? Winner::quote : own_words_.empty() ? Winner::shape : Winner::unknown;
    }
    if (names_rows() || own_words_.empty()) {
      return heard_.confidence < kSure && belief() >= kSure && quotation_->row.empty()
                 ? Winner::quote_and_shape
                 : Winner::shape;
    }
    const Field& text = *search_argument(*chosen_);
    const std::string& words = heard_.arguments.said[text.name].text();
    const bool finds = words.empty() || TRY(chooser_.catalogue.search(
                                                chooser_.connection, *spec_.entity(text.searches),
                                                chooser_.situation.viewer, words, {.limit = 1}))
                                                .total > 0;
    if (is_answered() && (!finds || quotation_->row.empty())) {
      return finds && !words.empty() ? Winner::quote_and_shape : Winner::quote;
    }
    return finds || sells ? Winner::shape : Winner::unknown;
  }

  Winner against_read() {
    const bool shows_row = std::ranges::count(inquiry_.rows, chosen_, &TextSource::shape) > 0;
    const double trust = heard_.confidence;
    if (own_words_.empty() && asks_for_row_) {
      return Winner::shape;
    }
    if (shows_row) {
      const bool is_of_variant = mentions({Mention::Kind::facet}) && asks_for_row_;
      return is_of_variant                                           ? Winner::shape
             : is_answered()                                         ? Winner::quote
             : own_words_.empty() || mentions({Mention::Kind::date}) ? Winner::shape
                                                                     : Winner::unknown;
    }
    // The author wrote a rule for it, so only words that the shape does not know can take it away.
    if ((foreign_ == 0 && trust >= kUnsure) || fact_ < kPlainlyAsks) {
      return Winner::shape;
    }
    if (belief() >= (trust >= kSure ? kUnsure : kAnswers)) {
      return trust >= kSure ? Winner::quote_and_shape : Winner::quote;
    }
    if (trust >= kSure || (trust >= kUnsure && foreign_ < 2)) {
      return Winner::shape;
    }
    return trust >= kUnsure ? Winner::unknown_and_shape : Winner::unknown;
  }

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

}  // namespace

Result<Ruling> hold_contest(const Chooser& chooser, const Quoter& quoter,
                            const Interpretation& said, const Understanding& heard) {
  const Spec& spec = chooser.interpreter.spec();
  const Shape* chosen =
      heard.outcome == Understanding::Outcome::shape ? spec.shape(heard.best) : nullptr;
  const std::string& persona = persona_in(chooser.situation, spec);
  const bool may_name_page =
      !spec.pages.empty() && (!chosen || heard.confidence < kUnsure || search_argument(*chosen));
  if (said.acts.fact < kMayAsk && !may_name_page) {
    return Ruling();
  }
  const Reading reading = TRY(chooser.read(said.text));
  Inquiry inquiry{said.text, said.embedding, persona, chosen, {}, said.text};
  TRY(said.acts.fact < kMayAsk ? Result<>() : find_topic(chooser, reading, inquiry));
  Ruling ruling = TRY(Contest(chooser, quoter, said, heard, reading, inquiry).rule());
  if (said.acts.fact > .1 && !environment("DBG").empty()) {
    auto q = quoter.quote(inquiry);
    fmt::print(stderr, "DBG\t{}\n",
               to_json(Record{
                   {"text", said.text},
                   {"s", fmt::format("f{:.2f} {}{} c{:.2f} m{}/{} b{:.2f} {}", said.acts.fact,
                                     heard.best, chosen ? "" : "?", heard.confidence,
                                     int(inquiry.means_row), inquiry.rows.size(),
                                     q ? q->belief : 0.0F, q ? shorten(q->best.text, 50) : "")}}));
  }  // DEBUG
  return ruling;
}

}  // namespace decant
