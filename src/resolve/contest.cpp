#include "resolve/contest.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"
#include "interpret/common.hpp"
#include "interpret/fit.hpp"
#include "interpret/ranker.hpp"
#include "language/assent.hpp"
#include "language/words.hpp"
#include "resolve/binding.hpp"
#include "resolve/spans.hpp"
#include "resolve/topic.hpp"
#include "resolve/verdict.hpp"
#include "search/catalogue.hpp"
#include "search/terms.hpp"

namespace decant {
namespace {

/// Of the belief that the words are a question of fact.
constexpr float kMayAsk = 0.2F;
constexpr float kAsks = 0.5F;
constexpr float kLikelyAsks = 0.6F;
constexpr float kPlainlyAsks = 0.7F;
constexpr float kSurelyAsks = 0.85F;
/// Of the belief in a shape, or in a quotation.
constexpr double kUnsure = 0.7;
constexpr double kLikely = 0.8;
constexpr double kSure = 0.9;
constexpr double kNearCertain = 0.95;
constexpr double kCertain = 0.99;
constexpr double kPossible = 0.4;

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
      } else if (rest.is_content(at) && !rest.is(at, "questions.slight"_words) &&
                 !names_second_row(rest[at])) {
        own_words_.push_back(rest[at]);
        foreign_ += chosen_ && is_shapes_word(*chosen_, rest[at]) ? 0 : 1;
      }
    }
  }

  Result<Ruling> rule() {
    if (chosen_ && chosen_->effect == Effect::write && !chosen_->allows(spec_.newcomer()) &&
        !is_asked() && !is_framed()) {
      return Ruling();
    }
    if (const auto opening = row_to_open()) {
      return Ruling{.request = opening};
    }
    if (const Shape* shown = staffs_row_in_view()) {
      return Ruling{{answer_with(std::nullopt)},
                    ShapeRequest{shown->name, {chooser_.situation.last_args}}};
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
    std::vector<FactAnswer> answers{answer_with(
        quotes || (quotation_ && quotation_->belief >= kMayAnswer) ? quotation_ : std::nullopt)};
    answers[0].is_sure &= quotes && !TRY(speaks_of_other_rows());
    if (const auto second = quotes ? quote_second_row() : std::nullopt) {
      answers.push_back(answer_with(second));
    }
    const bool keeps = winner == Winner::quote_and_shape || winner == Winner::unknown_and_shape;
    return Ruling{std::move(answers),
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

  bool names_second_row(const std::string& word) const {
    return inquiry_.names_row && inquiry_.rows.size() > 1 &&
           std::ranges::any_of(inquiry_.rows, [&](const TextSource& row) {
             return !row.is_page && has(keys_of(row.title), singular(word));
           });
  }

  FactAnswer answer_with(const std::optional<Quotation>& quotation) const {
    FactAnswer answer{said_.text, quotation, quotation.has_value()};
    if (quotation && !quotation->row.empty()) {
      answer.shows_row = quotation->shape;
      answer.row = quotation->row;
    } else if (const TextSource* row = meant_row()) {
      answer.shows_row = row->shape;
      answer.row = row->row;
    }
    answer.ms = watch_.ms();
    return answer;
  }

  /// Whether a page's sentence names kinds of thing, and the row that is meant is none of them.
  Result<bool> speaks_of_other_rows() const {
    const TextSource* row = quotation_->row.empty() && !inquiry_.names_row ? meant_row() : nullptr;
    if (!row) {
      return false;
    }
    std::string known = said_.text + " " + row->title;
    for (const Passage& passage : row->passages) {
      known += passage.is_fact ? " " + passage.text : "";
    }
    const Strings stems = content_stems(known);
    const std::string& text = quotation_->best.text;
    const Reading passage = TRY(chooser_.read(text));
    size_t others = 0;
    for (const Mention& one : passage.mentions()) {
      const Strings its = content_stems(text.substr(one.begin, one.end - one.begin));
      if (!has(std::array{Mention::Kind::row, Mention::Kind::catalogue, Mention::Kind::facet},
               one.kind) ||
          its.empty()) {
        continue;
      }
      if (has(stems, its.back())) {
        return false;
      }
      ++others;
    }
    return others > 0;
  }

  /// "How long do the one and the other burn?"
  std::optional<Quotation> quote_second_row() const {
    Inquiry rest = inquiry_;
    rest.persona.clear();
    std::erase_if(rest.rows, [&](const TextSource& row) {
      return row.is_page || row.row["id"] == quotation_->row["id"];
    });
    const bool is_pair = inquiry_.names_row && !quotation_->row.empty() && rest.rows.size() == 1 &&
                         sentence_.says_any("questions.pairing"_words);
    const auto second = is_pair ? quoter_.quote(rest) : std::nullopt;
    return second && second->belief >= kAnswers ? second : std::nullopt;
  }

  /// Null unless the words name one row, or point at one.
  const TextSource* meant_row() const {
    const auto meant = std::ranges::count(inquiry_.rows, Tie::meant, &TextSource::tie);
    return meant == 1 || inquiry_.names_row ? inquiry_.rows.data() : nullptr;
  }

  bool shows_row() const {
    return std::ranges::count(inquiry_.rows, chosen_, &TextSource::shape) > 0 &&
           !search_argument(*chosen_);
  }

  float belief() {
    if (!std::exchange(has_searched_, true)) {
      inquiry_.deadline = Deadline(chooser_.situation.time_left);
      quotation_ = quoter_.quote(inquiry_);
      is_late_ = inquiry_.deadline.passed();
    }
    return quotation_ ? quotation_->belief : 0;
  }

  /// A fact of the row that is meant cannot mislead, since it bears its label.
  bool is_answered() {
    return belief() >= kAnswers ||
           (belief() >= kMayAnswer && quotation_->best.is_fact && inquiry_.means_row);
  }

  /// "How much is it?" is best answered by the row's own page, whichever shape was chosen.
  std::optional<ShapeRequest> row_to_open() const {
    const TextSource* row =
        asks_for_row_ && own_words_.empty() && fact_ >= kPlainlyAsks ? meant_row() : nullptr;
    const Shape* draft = spec_.shape(chooser_.situation.draft_shape);
    const bool asks_of_write =
        draft && !inquiry_.names_row && has(Strings{"cancel", "change"}, kind_of_verb(*draft));
    if (!row || asks_of_write || !opens_row(*row->shape, row->row["_entity"].text()) ||
        mentions({Mention::Kind::date, Mention::Kind::number, Mention::Kind::money})) {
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

  /// "Which city is it going to?", of an order that staff have open, is no question for the pages.
  const Shape* staffs_row_in_view() const {
    const Shape* last = inquiry_.last;
    const bool is_open = last && !last->allows(spec_.newcomer()) && !last->input.empty() &&
                         opens_row(*last, own_rows_needed(spec_, *last));
    return is_open && fact_ >= kPlainlyAsks && says("questions.pointing"_words) &&
                   (!chosen_ || chosen_->allows(spec_.newcomer())) && !inquiry_.names_row
               ? last
               : nullptr;
  }

  const Shape* page_to_open() const {
    const bool is_free =
        !chosen_ || heard_.confidence < kUnsure ||
        (search_argument(*chosen_) && !names_rows() && heard_.confidence < kCertain);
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
        (chosen_ && !is_text && !shows_row() && std::ranges::any_of(chosen_->examples, is_said))) {
      return Winner::shape;
    }
    if (chosen_ && !chosen_->allows(spec_.newcomer()) && chosen_->effect == Effect::read) {
      // The pages speak to visitors, and say nothing of the staff's work.
      return foreign_ > 1 && fact_ >= kAsks &&
                     !opens_row(*chosen_, own_rows_needed(spec_, *chosen_))
                 ? Winner::unknown_and_shape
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
    if (heard_.arguments.refines && !inquiry_.means_row && (foreign_ < 2 || fact_ < kSurelyAsks) &&
        (heard_.confidence >= kUnsure || belief() < kSure)) {
      return Winner::shape;
    }
    return is_text ? against_text() : search_argument(*chosen_) ? against_search() : against_read();
  }

  /// A search that names no row, for words that ask about the one in view or for a favour.
  Result<std::optional<Winner>> against_idle_search() {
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

  /// The words are likelier a request, so only a sure quotation is given.
  Result<Winner> against_odds() {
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

  /// The rows show beside the quotation, unless there are none.
  Result<Winner> beside_search() const {
    return TRY(search_finds()) && !heard_.arguments.said.empty() ? Winner::quote_and_shape
                                                                 : Winner::quote;
  }

  /// "Do you sell candles?", of a search that was never taught to expect it.
  bool sells_nothing_such() const {
    return says("questions.selling"_words) && heard_.confidence < kSure;
  }

  bool is_asked() const {
    return has(said_.text, '?') || sentence_.says_any("requests.question word"_words);
  }

  /// Whether the author listed much the same words as unsupported.
  bool is_listed_as_unsupported() const {
    constexpr float kMuchTheSame = 0.85F;
    return heard_.doubt == Understanding::Doubt::unsupported &&
           said_.scores.back().closest >= kMuchTheSame;
  }

  Winner against_doubt() {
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

  Winner against_write() {
    const bool is_order = says("questions.bidding"_words) &&
                          heard_.confidence >= (fact_ >= kSurelyAsks ? kSure : kLikely);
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

  Winner against_text() {
    const auto names_it = [&](const std::string& word) { return describes_shape(*chosen_, word); };
    const bool is_sure = heard_.confidence >= kSure;
    if ((is_sure || own_words_.empty()) && std::ranges::all_of(own_words_, names_it)) {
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
           sentence_.says_any("questions.picking"_words);
  }

  Result<bool> search_finds() const {
    const Field& text = *search_argument(*chosen_);
    const std::string& words = heard_.arguments.said[text.name].text();
    return words.empty() ||
           TRY(chooser_.catalogue.search(chooser_.connection, *spec_.entity(text.searches),
                                         chooser_.situation.viewer, words, {.limit = 1}))
                   .total > 0;
  }

  /// Whether the words ask which rows there are.
  bool asks_for_list() const {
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

  Result<Winner> against_search() {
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
        !inquiry_.means_row && finds && heard_.confidence >= kPossible &&
        !heard_.arguments.refines && (names_rows() || heard_.confidence >= kLikely) &&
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
         (fact_ >= kSurelyAsks && heard_.confidence < kLikely && foreign_ > found &&
          !names_rows()));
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

  Winner against_read() {
    const double trust = heard_.confidence;
    if ((own_words_.empty() && asks_for_row_) ||
        (says("questions.showing"_words) && !shows_row())) {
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
  const Situation& situation = chooser.situation;
  const Shape* write =
      spec.shape(situation.draft_shape.empty() ? situation.last_write : situation.draft_shape);
  inquiry.occasion = write ? write->asks : "";
  inquiry.last = spec.shape(situation.last_shape);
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
