#include "resolve/verdict.hpp"

#include <algorithm>
#include <cmath>

namespace decant {

namespace {

/// The lead in votes below which two candidates are too close to call.
constexpr float kCloseLead = 0.005F;
/// Proposing a write that nobody asked for is worse than asking, so a verb must clear more.
constexpr float kCloseLeadOfVerb = 0.04F;
constexpr float kVerbNearness = 0.03F;

/// When the closest sentence of both is the same one, only the area or a clear lead tells them
/// apart.
constexpr float kCloseLeadOfTwins = 0.12F;

/// A closed shape needs this lead over an open subject, which is harmless and likelier to be meant.
constexpr float kLeadOfGate = 0.05F;

bool yields_to(const Ranked& closed, const Ranked& open) {
  return closed.shape && open.shape->effect == Effect::read && open.score.nearness >= 0 &&
         closed.score.vote - open.score.vote < kLeadOfGate;
}

bool too_close(const Ranked& top, const Ranked& rival, bool verb) {
  const bool twins =
      top.expected == rival.expected && std::abs(top.score.closest - rival.score.closest) < 1e-4F;
  return top.score.vote - rival.score.vote < (twins  ? kCloseLeadOfTwins
                                              : verb ? kCloseLeadOfVerb
                                                     : kCloseLead);
}

}  // namespace

Understanding judge(std::span<const Ranked> ranking, std::string_view persona) {
  using enum Understanding::Doubt;
  const auto permitted = [&](const Ranked& r) { return r.shape && r.shape->allows(persona); };
  const auto best = std::ranges::find_if(ranking, permitted);
  Understanding heard{.doubt = unknown};
  if (best != ranking.end()) {
    heard.best = best->shape->name;
    heard.confidence = best->probability;
  }
  if (ranking.empty()) {
    return heard;
  }

  const Ranked& top =
      best != ranking.end() && yields_to(ranking.front(), *best) ? *best : ranking.front();
  const bool verb = top.shape && top.shape->effect == Effect::write;
  if (top.score.nearness < (verb ? kVerbNearness : 0)) {
    return heard;
  }
  if (!top.shape) {
    heard.doubt = unsupported;
    return heard;
  }
  heard.doubt = none;
  if (!permitted(top)) {
    heard.outcome = Understanding::Outcome::gate;
    heard.guarded = top.shape->name;
    return heard;
  }
  const auto rival = std::find_if(best + 1, ranking.end(), permitted);
  if (rival != ranking.end() && too_close(top, *rival, verb)) {
    heard.doubt = close;
    heard.rival = rival->shape->name;
    return heard;
  }
  heard.outcome = Understanding::Outcome::shape;
  return heard;
}

}  // namespace decant
