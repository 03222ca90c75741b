#include "quote/quoter.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "encoder/encoder.hpp"
#include "encoder/reranker.hpp"
#include "interpret/foreign/glosser.hpp"
#include "interpret/learning/fit_cache.hpp"
#include "language/sentence.hpp"
#include "language/words.hpp"
#include "language/words_literal.hpp"

namespace decant {
namespace {

/// What the reranker may read for one question, which is most of what a question costs.
constexpr size_t kMostTokens = 400;
constexpr size_t kMostRetrieved = 12;
/// Of rows' passages, which are embedded when they are first asked about.
constexpr size_t kMostEmbedded = 16;
/// Where one row is all that is read, and nothing shows around the answer, more belief is needed.
constexpr float kAnswersAlone = 0.95F;
/// Past this, no further passage is read.
constexpr float kBeyondDoubt = 0.97F;

/// What speaks for a passage before the reranker has read it. The weights, and that of its logit,
/// are a logistic regression's on development conversations, but for the last, which is set by
/// hand.
auto signs_of(const Retrieved& one, const Inquiry& inquiry) {
  const TextSource& source = *one.source;
  const bool is_row = !source.is_page;
  const bool is_favoured = source.shape && source.shape == inquiry.favoured;
  return std::to_array<std::pair<float, float>>(
      {{-2.83F, true},
       {8.99F, one.cosine},
       {0.82F, one.shared},
       {-2.77F, is_row && source.tie == Tie::worded},
       {-1.11F, is_row && source.tie == Tie::listed},
       {0.47F, is_row && source.tie == Tie::focused},
       {1.82F, is_row && source.tie == Tie::meant},
       {0.52F, !is_row && inquiry.means_row},
       {-1.67F, one.passage->is_fact},
       {1.57F, one.has_label},
       {1.97F, is_favoured && !is_row},
       {0.91F, is_favoured && is_row},
       {1.02F, !is_row && source.shape && source.shape == inquiry.last},
       {2.15F, one.suits_occasion},
       {3.0F, one.names_row}});
}

float prior_of(const Retrieved& one, const Inquiry& inquiry) {
  float sum = 0;
  for (const auto& [weight, sign] : signs_of(one, inquiry)) {
    sum += weight * sign;
  }
  return sum;
}

float belief_of(float prior, float logit) {
  constexpr float kWorthOfLogit = 0.45F;
  return 1 / (1 + std::exp(-(prior + (kWorthOfLogit * logit))));
}

const std::string& question_for(const TextSource& source, const Inquiry& inquiry) {
  // A page that only names the row would seem to answer anything about it.
  return (source.is_page ? inquiry.names_row : source.tie >= Tie::focused) ? inquiry.about_row
                                                                           : inquiry.text;
}

float share_of(const Strings& asked, const Strings& said) {
  const auto shared = std::ranges::count_if(asked, [&](const auto& key) { return has(said, key); });
  return static_cast<float>(shared) / static_cast<float>(std::max<size_t>(asked.size(), 1));
}

/// What a thing comes with is asked and told in different words, and said apart from what it is.
bool tells_what_comes_with(const Sentence& question, const Sentence& passage) {
  const auto speaks_of_it = [](const Sentence& sentence) {
    for (size_t at = 0; at < sentence.size(); ++at) {
      if (sentence.phrase_at(at, "questions.including"_words) > 0) {
        return true;
      }
    }
    return false;
  };
  return speaks_of_it(question) && speaks_of_it(passage);
}

/// The last word of its title, unless that only says what every such row is.
std::string noun_of(const TextSource& row) {
  const std::string noun = stem(lower(split(row.title, ' ').back()));
  return noun == stem(row.row["_entity"].text()) ? "" : noun;
}

/// Counts the words that the question and the passage have in common.
void compare_words(Retrieved& one, const Inquiry& inquiry) {
  const TextSource& source = *one.source;
  const Passage& passage = *one.passage;
  const Strings asked = content_stems(question_for(source, inquiry));
  const Strings said = content_stems(source.in_context(passage));
  one.shared = share_of(asked, said);

  one.has_label =
      passage.is_fact && share_of(content_stems(split(passage.text, ':')[0]), asked) > 0;
  const Strings verb = content_stems(split(inquiry.occasion, ' ').front());
  one.suits_occasion = source.is_page && share_of(verb, said) > 0;
  one.names_row = source.is_page && one.shared > 0 && inquiry.means_row && !inquiry.names_row &&
                  has(said, noun_of(inquiry.rows[0]));
}

}  // namespace

Quoter::Quoter(std::shared_ptr<const Spec> spec, std::shared_ptr<const Encoder> encoder,
               std::shared_ptr<const Reranker> reranker, const Path& cache_dir,
               std::shared_ptr<const Glosser> glosser)
    : spec_(std::move(spec)),
      encoder_(std::move(encoder)),
      reranker_(std::move(reranker)),
      glosser_(std::move(glosser)),
      pages_(*spec_, *encoder_, FitCache(cache_dir, encoder_->fingerprint()), glosser_.get()),
      pins_(pages_.sources(), *encoder_) {}

std::vector<Retrieved> Quoter::retrieve(const Inquiry& inquiry) const {
  std::vector<Retrieved> found;
  for (const TextSource& row : inquiry.rows) {
    for (const Passage& passage : row.passages) {
      found.push_back({&row, &passage});
    }
  }
  const auto of_rows = std::ssize(found);
  std::ranges::copy(
      pages_.nearest(inquiry.text + " " + split(inquiry.occasion, ' ').front(), inquiry.embedding,
                     inquiry.persona, inquiry.favoured, kMostRetrieved),
      back_inserter(found));
  for (Retrieved& one : found) {
    compare_words(one, inquiry);
  }
  const auto rows = std::ranges::subrange(found.begin(), found.begin() + of_rows);
  std::ranges::stable_sort(rows, std::greater(),
                           [&](const Retrieved& one) { return prior_of(one, inquiry); });
  for (Retrieved& one : std::span(rows).first(std::min(rows.size(), kMostEmbedded))) {
    const std::string text = one.source->in_context(*one.passage);
    one.cosine = dot_product(row_embeddings_.of(text, [&] { return encoder_->embed(text); }),
                             inquiry.embedding);
  }
  std::ranges::stable_sort(found, std::greater(),
                           [&](const Retrieved& one) { return prior_of(one, inquiry); });
  found.resize(std::min(found.size(), kMostRetrieved));
  return found;
}

std::optional<Quotation> Quoter::quote(Inquiry inquiry) const {
  for (TextSource& row : inquiry.rows) {
    row.glosser = glosser_.get();
  }
  std::vector<std::pair<float, Retrieved>> judged;
  size_t tokens = 0;
  for (const Retrieved& one : retrieve(inquiry)) {
    const Reranker::Pair pair{question_for(*one.source, inquiry),
                              one.source->in_context(*one.passage)};
    tokens += reranker_->count_tokens(pair);
    if (tokens > kMostTokens || inquiry.deadline.passed()) {
      break;
    }
    judged.emplace_back(belief_of(prior_of(one, inquiry), reranker_->score(pair)), one);
    if (judged.back().first > kBeyondDoubt && one.source->is_page) {
      break;
    }
  }
  if (judged.empty()) {
    return std::nullopt;
  }
  std::ranges::stable_sort(judged, std::greater(), &std::pair<float, Retrieved>::first);
  const auto& [belief, best] = judged.front();
  std::vector<const Passage*> others;
  for (const auto& [its_belief, one] : judged) {
    if (one.source == best.source && one.passage != best.passage && its_belief >= belief / 3) {
      others.push_back(one.passage);
    }
  }
  const Sentence question(inquiry.text);
  for (const Passage& passage :
       std::span(best.source->passages)
           .first(best.source->is_page ? 0 : best.source->passages.size())) {
    if (&passage != best.passage && !has(others, &passage) &&
        tells_what_comes_with(question, Sentence(passage.text))) {
      others.insert(others.begin(), &passage);
    }
  }
  Quotation quotation = quotation_of(*best.source, *best.passage, std::move(others));
  quotation.belief = belief;
  return quotation;
}

std::optional<Quotation> Quoter::quote_row(const std::string& question, TextSource row) const {
  const std::string text =
      without_name(glosser_ ? glosser_->in_english(question, "") : question, row.title);
  const auto found = quote({.text = text,
                            .embedding = encoder_->embed(text),
                            .rows = {std::move(row)},
                            .about_row = text,
                            .means_row = true});
  return found && found->belief >= kAnswersAlone ? found : std::nullopt;
}

std::string without_name(const std::string& question, const std::string& title) {
  Strings keys = words_of(title);
  std::ranges::transform(keys, keys.begin(), singular);
  const Sentence sentence(question);
  Span name;
  for (size_t from = 0, to = 0; from < sentence.size(); from = ++to) {
    while (to < sentence.size() && has(keys, singular(sentence[to])) &&
           (to > from || sentence.is_content(to))) {
      ++to;
    }
    // One word of the title is as often what is asked about: "is it rain proof".
    const bool is_pointed = sentence.is(from - 1, "questions.naming"_words);
    if (to > from && (is_pointed || to - from > 1 || keys.size() == 1) &&
        to - from >= name.size()) {
      name = {is_pointed ? from - 1 : from, to};
    }
  }
  if (name.size() == 0) {
    return question;
  }
  name.to += sentence.is(name.to, "grammar.one"_words) ? 1 : 0;
  return question.substr(0, sentence.word(name.from).begin) +
         "questions.stand-in"_words.entries()[0] + question.substr(sentence.word(name.to - 1).end);
}

}  // namespace decant
