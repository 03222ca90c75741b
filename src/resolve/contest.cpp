#include "resolve/contest.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "interpret/common.hpp"
#include "interpret/fit.hpp"
#include "interpret/ranker.hpp"
#include "language/assent.hpp"
#include "language/words.hpp"
#include "resolve/binding.hpp"
#include "resolve/contest_judge.hpp"
#include "resolve/topic.hpp"
#include "search/terms.hpp"

namespace decant {

Result<Ruling> Contest::rule() {
  if (chosen_ && chosen_->effect == Effect::write && !chosen_->allows(spec_.newcomer()) &&
      !is_asked() && (!is_framed() || mentions({Mention::Kind::money, Mention::Kind::number}))) {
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

bool Contest::mentions(std::initializer_list<Mention::Kind> kinds) const {
  return std::ranges::any_of(reading_.mentions(),
                             [&](const Mention& one) { return has(kinds, one.kind); });
}

/// A verb or a word such as "how", which a bare "scarves?" lacks.
bool Contest::is_framed() const {
  return sentence_.says_any("requests.question word"_words) ||
         sentence_.says_any("grammar.auxiliaries"_words);
}

bool Contest::names_second_row(const std::string& word) const {
  return inquiry_.names_row && inquiry_.rows.size() > 1 &&
         std::ranges::any_of(inquiry_.rows, [&](const TextSource& row) {
           return !row.is_page && has(keys_of(row.title), singular(word));
         });
}

FactAnswer Contest::answer_with(const std::optional<Quotation>& quotation) const {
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
Result<bool> Contest::speaks_of_other_rows() const {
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
std::optional<Quotation> Contest::quote_second_row() const {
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
const TextSource* Contest::meant_row() const {
  const auto meant = std::ranges::count(inquiry_.rows, Tie::meant, &TextSource::tie);
  return meant == 1 || inquiry_.names_row ? inquiry_.rows.data() : nullptr;
}

bool Contest::shows_row() const {
  return std::ranges::count(inquiry_.rows, chosen_, &TextSource::shape) > 0 &&
         !search_argument(*chosen_);
}

float Contest::belief() {
  if (!std::exchange(has_searched_, true)) {
    inquiry_.deadline = Deadline(chooser_.situation.time_left);
    quotation_ = quoter_.quote(inquiry_);
    is_late_ = inquiry_.deadline.passed();
  }
  return quotation_ ? quotation_->belief : 0;
}

/// A fact of the row that is meant cannot mislead, since it bears its label.
bool Contest::is_answered() {
  return belief() >= kAnswers ||
         (belief() >= kMayAnswer && quotation_->best.is_fact && inquiry_.means_row);
}

/// "How much is it?" is best answered by the row's own page, whichever shape was chosen.
std::optional<ShapeRequest> Contest::row_to_open() const {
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
const Shape* Contest::staffs_row_in_view() const {
  const Shape* last = inquiry_.last;
  const bool is_open = last && !last->allows(spec_.newcomer()) && !last->input.empty() &&
                       opens_row(*last, own_rows_needed(spec_, *last));
  return is_open && fact_ >= kPlainlyAsks && says("questions.pointing"_words) &&
                 (!chosen_ || chosen_->allows(spec_.newcomer())) && !inquiry_.names_row
             ? last
             : nullptr;
}

const Shape* Contest::page_to_open() const {
  const bool is_free = !chosen_ || heard_.confidence < kUnsure ||
                       (search_argument(*chosen_) && !names_rows() && heard_.confidence < kCertain);
  return is_free && heard_.move == Move::none && !inquiry_.means_row
             ? quoter_.pages().titled(own_words_, inquiry_.persona)
             : nullptr;
}

namespace {

/// "Do you sell blue socks?" is most of what a shop is asked, and is spared the reranker.
bool is_plain_search(const Shape& chosen, const Understanding& heard, const Reading& reading,
                     const Sentence& sentence) {
  constexpr double kBeyondDoubt = 0.97;
  const auto says = [&](const WordList& list) {
    return find_phrase(sentence, {0, sentence.size()}, list).has_value();
  };
  const auto is_kind = [](const Mention& mention) {
    return mention.kind == Mention::Kind::catalogue;
  };
  return search_argument(chosen) && heard.confidence >= kBeyondDoubt &&
         std::ranges::any_of(reading.mentions(), is_kind) &&
         (says("questions.selling"_words) || says("questions.listing"_words)) &&
         !says("questions.pointing"_words) && !says("questions.picking"_words);
}

}  // namespace

Result<Ruling> hold_contest(const Chooser& chooser, const Quoter& quoter,
                            const Interpretation& said, const Understanding& heard) {
  const Spec& spec = chooser.interpreter.spec();
  const Shape* chosen =
      heard.outcome == Understanding::Outcome::shape ? spec.shape(heard.best) : nullptr;
  const std::string& persona = persona_in(chooser.situation, spec);
  const bool may_name_page =
      !spec.pages.empty() &&
      (!chosen || heard.confidence < Contest::kUnsure || search_argument(*chosen));
  if (said.acts.fact < Contest::kMayAsk && !may_name_page) {
    return Ruling();
  }
  const Reading reading = TRY(chooser.read(said.text));
  if (chosen && is_plain_search(*chosen, heard, reading, Sentence(said.text))) {
    return Ruling();
  }
  Inquiry inquiry{said.text, said.embedding, persona, chosen, {}, said.text};
  const Situation& situation = chooser.situation;
  const Shape* write =
      spec.shape(situation.draft_shape.empty() ? situation.last_write : situation.draft_shape);
  inquiry.occasion = write ? write->asks : "";
  inquiry.last = spec.shape(situation.last_shape);
  TRY(said.acts.fact < Contest::kMayAsk ? Result<>() : find_topic(chooser, reading, inquiry));
  return Contest(chooser, quoter, said, heard, reading, std::move(inquiry)).rule();
}

}  // namespace decant
