#include "interpret/scorer.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "base/text.hpp"
#include "encoder/encoder.hpp"

namespace decant {

namespace {

/// How much each other view of a sentence counts against those before it.
constexpr float kMendedShare = 0.85F;
constexpr float kClauseShare = 0.3F;
constexpr float kMaskedRowShare = 0.5F;
/// Less for a catalogue word alone: its mask leans to a search, whatever else is said.
constexpr float kMaskedKindShare = 0.25F;
constexpr size_t kMaskedRemembered = 512;

/// How strongly the clause with the clearest vote outweighs the others.
constexpr float kClauseSharpness = 8;
constexpr size_t kShortestClause = 3;
/// Each clause is one more pass of the encoder. A request tends to come last.
constexpr size_t kMostClauses = 4;

/// Strings of stray letters all encode alike, and some land near a short example.
constexpr float kNonsenseNearness = 0.35F;

bool is_mentioned(const EncodedWord& word, std::span<const Mention> mentions) {
  return std::ranges::any_of(mentions, [&](const Mention& mention) {
    return mention.begin < word.end && word.begin < mention.end;
  });
}

/// Each row's name, and each word of the catalogue, as its entity's word.
std::vector<Rewording> masks_for(std::span<const Mention> mentions) {
  std::vector<Rewording> masks;
  for (const Mention& mention : mentions) {
    const bool several = mention.kind == Mention::Kind::catalogue;
    if ((several || mention.kind == Mention::Kind::row) && !mention.entity.empty()) {
      masks.push_back({mention.begin, mention.end, mask_word(mention.entity, several)});
    }
  }
  return masks;
}

void blend_scores(Scores& scores, const Scores& other, float share) {
  for (size_t i = 0; i < scores.size(); ++i) {
    scores[i].vote = std::lerp(scores[i].vote, other[i].vote, share);
    scores[i].closest = std::lerp(scores[i].closest, other[i].closest, share);
    scores[i].nearness = std::lerp(scores[i].nearness, other[i].nearness, share);
  }
}

/// None when the sentence is a single clause.
Strings long_clauses(std::string_view text) {
  std::vector<Strings> clauses(1);
  for (const std::string& word : split(trim(text), ' ')) {
    const bool after_mark =
        !clauses.back().empty() && has(std::string_view(",.;!?"), clauses.back().back().back());
    if (word.empty()) {
      continue;
    }
    if (after_mark || word == "so" || word == "but") {
      clauses.emplace_back();
    }
    clauses.back().push_back(word);
  }
  Strings kept;
  for (size_t i = clauses.size(); clauses.size() > 1 && i-- > 0 && kept.size() < kMostClauses;) {
    if (clauses[i].size() >= kShortestClause) {
      kept.push_back(join(clauses[i], " "));
    }
  }
  return kept;
}

}  // namespace

Scorer::Scorer(const std::vector<Candidate>& candidates, const Encoder& encoder,
               const FitCache& cache, const std::string& name)
    : encoder_(encoder),
      head_(candidates, encoder, cache, name),
      spelling_(candidates, encoder),
      masked_(std::make_unique<Memo<Scores>>(kMaskedRemembered)) {}

Scores Scorer::score(std::string_view text) const {
  thread_local Encoding encoding;
  encoder_.encode(text, encoding);
  return head_.score(encoding);
}

void Scorer::lean_on_clauses(std::string_view text, Scores& scores) const {
  Scores mean(scores.size());
  float total = 0;
  for (const std::string& clause : long_clauses(text)) {
    const Scores own = score(clause);
    const float weight = std::exp(kClauseSharpness * std::ranges::max(own, {}, &Score::vote).vote);
    total += weight;
    blend_scores(mean, own, weight / total);
  }
  blend_scores(scores, mean, total > 0 ? kClauseShare : 0);
}

Scores Scorer::score(std::string_view text, const Encoding& encoding,
                     std::span<const Mention> mentions) const {
  Scores scores = head_.score(encoding);
  if (scores.empty()) {
    return scores;
  }
  std::vector<Rewording> changes;
  bool makes_sense = !mentions.empty();
  const auto& words = encoding.words;
  const auto word_at = [&](size_t i) {
    return i < words.size() ? text.substr(words[i].begin, words[i].end - words[i].begin) : "";
  };
  for (size_t i = 0; i < words.size(); ++i) {
    const EncodedWord& word = words[i];
    const std::string_view typed = word_at(i);
    const std::string_view before = i > 0 ? word_at(i - 1) : "";
    std::string mended =
        is_mentioned(word, mentions) ? "" : spelling_.mend(typed, before, word_at(i + 1));
    const bool is_word = std::isalnum(static_cast<unsigned char>(typed[0])) != 0;
    makes_sense = makes_sense || !mended.empty() || (is_word && spelling_.knows(typed));
    if (!mended.empty()) {
      changes.push_back({word.begin, word.end, std::move(mended)});
    }
  }
  if (!changes.empty()) {
    blend_scores(scores, score(reword(text, changes)), kMendedShare);
  }
  if (const auto masks = masks_for(mentions); !masks.empty()) {
    changes.insert(changes.end(), masks.begin(), masks.end());
    const bool row = std::ranges::count(mentions, Mention::Kind::row, &Mention::kind) > 0;
    const std::string masked = reword(text, changes);
    blend_scores(scores, masked_->of(masked, [&] { return score(masked); }),
                 row ? kMaskedRowShare : kMaskedKindShare);
  }
  lean_on_clauses(reword(text, changes), scores);
  for (Score& score : scores) {
    score.nearness -= makes_sense ? 0 : kNonsenseNearness;
  }
  return scores;
}

}  // namespace decant
