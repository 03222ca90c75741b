#include "understand/cues.hpp"

#include <algorithm>

namespace decant {

namespace {

/// For a shape that searches an entity, when a word of its catalogue, or a facet, is said.
constexpr float kCatalogueVote = 0.05F;
constexpr float kCatalogueNearness = 0.08F;
/// For a shape that takes a row, when one is named or pointed at.
constexpr float kRowVote = 0.03F;
constexpr float kRowNearness = 0.03F;
/// For a shape that takes a sum of money, when one is said.
constexpr float kMoneyVote = 0.03F;
constexpr float kMoneyNearness = 0.08F;
/// Against a shape that needs a row, when there is none in the words or on the screen.
constexpr float kMissingRowVote = 0.05F;

bool helps_search(const Mention& mention, const Field& argument) {
  using enum Mention::Kind;
  return !argument.searches.empty() &&
         (mention.kind == facet ||
          (mention.kind == catalogue && mention.entity == argument.searches));
}

bool gives_row(const Mention& mention, const Field& argument) {
  using enum Mention::Kind;
  return !argument.type.entity.empty() && !argument.hidden &&
         (mention.kind == on_screen ||
          (mention.kind == row && mention.entity == argument.type.entity));
}

bool gives_money(const Mention& mention, const Field& argument) {
  return mention.kind == Mention::Kind::money && argument.type.kind == Type::Kind::money;
}

bool might_be_row(const Mention& mention) {
  using enum Mention::Kind;
  return mention.kind == row || mention.kind == catalogue || mention.kind == on_screen;
}

bool needs_row(const Field& argument) {
  return !argument.type.entity.empty() && argument.type.required();
}

}  // namespace

void weigh_cues(const std::vector<Candidate>& candidates, std::span<const Mention> mentions,
                const Situation& situation, Scores& scores) {
  const bool rowless = situation.screen.empty() && std::ranges::none_of(mentions, might_be_row);
  for (size_t i = 0; i < scores.size(); ++i) {
    const Shape* shape = candidates[i].shape;
    if (!shape) {
      continue;
    }
    const auto any_pair = [&](auto suits) {
      return std::ranges::any_of(shape->input, [&](const Field& argument) {
        return std::ranges::any_of(mentions, [&](const Mention& m) { return suits(m, argument); });
      });
    };
    if (any_pair(helps_search)) {
      scores[i].vote += kCatalogueVote;
      scores[i].nearness += kCatalogueNearness;
    }
    if (any_pair(gives_row)) {
      scores[i].vote += kRowVote;
      scores[i].nearness += kRowNearness;
    }
    if (any_pair(gives_money)) {
      scores[i].vote += kMoneyVote;
      scores[i].nearness += kMoneyNearness;
    }
    if (rowless && std::ranges::any_of(shape->input, needs_row)) {
      scores[i].vote -= kMissingRowVote;
    }
  }
}

}  // namespace decant
