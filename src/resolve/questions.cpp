#include "resolve/questions.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "language/assent.hpp"
#include "language/words_literal.hpp"
#include "resolve/binding.hpp"
#include "resolve/contest.hpp"
#include "resolve/resolve.hpp"

namespace decant {
namespace {

/// Each may cost the reranker's whole allowance.
constexpr std::ptrdiff_t kMostQuestions = 2;
/// In a form, words are taken from it only at this belief that they are a question of fact.
constexpr float kAsksInForm = 0.7F;
/// The belief in a write at which it is a chip under the answer.
constexpr double kWorthOffering = 0.6;
constexpr float kSurelyOrders = 0.7F;

bool asks_fact(const Interpretation& said) {
  return said.acts.fact >= 0.5F;
}

bool overlaps(const ShapeRequest& request, const Interpretation& clause) {
  return request.begin < clause.begin + clause.text.size() && clause.begin < request.end;
}

void settle_requests(Understanding& heard) {
  if (heard.answers.empty()) {
    heard.outcome = Understanding::Outcome::shape;
    heard.doubt = Understanding::Doubt::none;
    heard.best = heard.requests.front().shape;
    heard.arguments = heard.requests.front().arguments;
  }
  heard.move = Move::none;
}

Result<> answer_whole(const Chooser& chooser, const Quoter& quoter, const Interpretation& said,
                      Understanding& heard) {
  Ruling ruling = TRY(hold_contest(chooser, quoter, said, heard));
  heard.is_late = ruling.is_late;
  if (ruling.answers.empty() && !ruling.request) {
    return {};
  }
  // "Can I cancel for free?" may well be followed by cancelling.
  for (ShapeRequest& request : std::exchange(heard.requests, {})) {
    if (!ruling.request && heard.confidence >= kWorthOffering &&
        request.arguments.unclear.empty() &&
        chooser.interpreter.spec().shape(request.shape)->effect == Effect::write) {
      heard.guesses.push_back(std::move(request));
    }
  }
  heard.answers = std::move(ruling.answers);
  if (ruling.request) {
    heard.requests.push_back(*std::move(ruling.request));
  }
  settle_requests(heard);
  return {};
}

Result<> answer_clauses(const Chooser& chooser, const Quoter& quoter, const Interpretation& said,
                        Understanding& heard) {
  Understanding rest = heard;
  const auto asks_for_more = [&](const ShapeRequest& request) {
    return std::ranges::any_of(said.clauses, [&](const Interpretation& clause) {
      return overlaps(request, clause) && !asks_fact(clause);
    });
  };
  std::erase_if(rest.requests, std::not_fn(asks_for_more));
  Situation situation = chooser.situation;
  const Chooser own{chooser.interpreter, situation, chooser.catalogue, chooser.connection};
  std::ptrdiff_t asked = 0;
  for (const Interpretation& clause : said.clauses) {
    if (const auto request = std::ranges::find(rest.requests, clause.begin, &ShapeRequest::begin);
        request != rest.requests.end()) {
      situation = situation_after(*request, chooser.interpreter.spec(), situation);
    }
    if (!asks_fact(clause)) {
      continue;
    }
    Understanding alone = TRY(own.understand(clause));
    // "Two of us in May, what's free?" is one search.
    const bool is_whole_search =
        !alone.requests.empty() &&
        search_argument(*chooser.interpreter.spec().shape(alone.requests[0].shape)) &&
        heard.requests.size() == 1 && heard.requests[0].shape == alone.requests[0].shape &&
        alone.confidence >= kSurelyOrders && alone.arguments.said.empty();
    TRY(is_whole_search || ++asked > kMostQuestions ? Result<>()
                                                    : answer_whole(own, quoter, clause, alone));
    if (alone.is_late) {
      heard.is_late = true;
      return {};
    }
    std::erase(rest.unanswered, clause.text);
    if (alone.answers.empty() && alone.requests.empty()) {
      rest.unanswered.push_back(clause.text);
    }
    for (FactAnswer& answer : alone.answers) {
      if (answer.shows_row) {
        situation.screen.insert(situation.screen.begin(),
                                {"", answer.row["_entity"].text(), {answer.row["id"].text()}});
      }
      rest.answers.push_back(std::move(answer));
    }
    for (ShapeRequest& request : alone.requests) {
      const auto is_same = [&](const ShapeRequest& other) { return other.shape == request.shape; };
      situation = situation_after(request, chooser.interpreter.spec(), situation);
      if (std::ranges::none_of(rest.requests, is_same)) {
        rest.requests.push_back(std::move(request));
      }
    }
  }
  if (!rest.answers.empty()) {
    rest.guesses.clear();
    settle_requests(heard = std::move(rest));
  }
  return {};
}

}  // namespace

Result<> answer_questions(const Chooser& chooser, const Quoter& quoter, const Interpretation& said,
                          FormClaim claim, Understanding& heard) {
  if (claim == FormClaim::strong || (claim == FormClaim::weak && said.acts.fact < kAsksInForm) ||
      read_move(said.text) != Move::none) {
    return {};
  }
  // A condition and its question are one, though a comma parts them.
  if (const Sentence sentence(said.text);
      asks_fact(said) && said.clauses.size() == 2 &&
      sentence.phrase_at(skip_preamble(sentence), "questions.supposing"_words) > 0) {
    return answer_whole(chooser, quoter, said, heard);
  }
  const auto questions = std::ranges::count_if(said.clauses, asks_fact);
  const auto orders = [](const Interpretation& clause) {
    return !asks_fact(clause) && clause.acts.write >= kSurelyOrders &&
           sounds_like_request(clause.text);
  };
  const bool is_several = heard.requests.size() > 1 || !heard.unanswered.empty() ||
                          std::ranges::any_of(said.clauses, orders);
  if (questions > 1 || (questions == 1 && (is_several || !asks_fact(said)))) {
    return answer_clauses(chooser, quoter, said, heard);
  }
  return heard.requests.size() > 1 ? Result<>() : answer_whole(chooser, quoter, said, heard);
}

}  // namespace decant
