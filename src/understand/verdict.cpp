#include "understand/verdict.hpp"

#include <algorithm>
#include <cmath>

namespace decant {

namespace {

/// The lead in votes below which two candidates are too close to call.
constexpr float kCloseLead = 0.01F;
/// Proposing a write that nobody asked for is worse than asking, so a verb must clear more.
constexpr float kCloseLeadOfVerb = 0.04F;
constexpr float kVerbNearness = 0.03F;

/// When the closest sentence of both is the same one, only a clear lead tells them apart.
constexpr float kCloseLeadOfTwins = 0.12F;

bool too_close(const Score& top, const Score& rival, bool verb) {
  const bool twins = std::abs(top.closest - rival.closest) < 1e-4F;
  return top.vote - rival.vote < (twins ? kCloseLeadOfTwins : verb ? kCloseLeadOfVerb : kCloseLead);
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

  const Ranked& top = ranking.front();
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
  if (rival != ranking.end() && too_close(top.score, rival->score, verb)) {
    heard.doubt = close;
    heard.rival = rival->shape->name;
    return heard;
  }
  heard.outcome = Understanding::Outcome::shape;
  return heard;
}

}  // namespace decant
