#include "interpret/scope.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace decant {

namespace {

/// Turns votes into probabilities.
constexpr float kSharpness = 16;
/// `area` supposes that visitors stay three times for each time that they leave, so the fewer
/// shapes an area has, the likelier each is. Their votes gain a part of the logarithm of the odds.
constexpr float kStayingOdds = 3;
constexpr float kStayingVote = 0.045F;
constexpr float kStayingShareOfVerb = 0.55F;
/// A subject that is to be expected is also refused less readily.
constexpr float kStayingNearness = 0.03F;
/// `unsupported` is many things, each said once, so the regression undersells it.
constexpr float kUnsupportedBonus = 0.04F;
/// The lead over the current area that takes `settle` out of it.
constexpr float kWayOutLead = 0.25F;
/// An area's description is like all that is said inside it, so it must be nearly what was said.
constexpr float kAreaCosine = 0.65F;
/// A few triggers must hold their own against all the examples inside the area.
constexpr float kTriggeredAreaCosine = 0.45F;
constexpr float kTriggeredAreaBonus = 0.1F;
/// Those who may do what a newcomer may not have mostly come to do it.
constexpr float kPrivilegeVote = 0.07F;
constexpr float kPrivilegeNearness = 0.08F;

/// Whether a shape inside that area has a sentence as close as any of the area's own.
bool is_matched_inside(const Spec& spec, const std::vector<Candidate>& candidates,
                       const Scores& scores, size_t area) {
  constexpr float kRounding = 0.002F;
  for (size_t i = 0; i < scores.size(); ++i) {
    const Shape* shape = candidates[i].shape;
    if (shape && !shape->is_area && scores[i].closest > scores[area].closest - kRounding &&
        spec.inside(*shape, candidates[area].shape->name)) {
      return true;
    }
  }
  return false;
}

bool lies_in(const Spec& spec, const Ranked& ranked, std::string_view area) {
  return ranked.shape && spec.inside(*ranked.shape, area);
}

void order_by_vote(std::vector<Ranked>& ranking) {
  std::ranges::stable_sort(ranking, std::greater(), [](const Ranked& r) { return r.score.vote; });
  float sum = 0;
  for (Ranked& ranked : ranking) {
    ranked.probability = std::exp(kSharpness * (ranked.score.vote - ranking[0].score.vote));
    sum += ranked.probability;
  }
  for (Ranked& ranked : ranking) {
    ranked.probability /= sum;
  }
}

void favour_area(const Spec& spec, std::vector<Ranked>& ranking, std::string_view area,
                 float bonus) {
  for (Ranked& ranked : ranking) {
    ranked.score.vote += lies_in(spec, ranked, area) ? bonus : 0;
  }
  order_by_vote(ranking);
}

/// The hops that an area offers are as much to be expected there as its own shapes.
bool is_expected(const Spec& spec, const Ranked& ranked, std::string_view area) {
  const Area* here = spec.area(area);
  const auto leads_there = [&](const Hop& hop) { return hop.shape == ranked.shape->name; };
  return lies_in(spec, ranked, area) ||
         (ranked.shape && here && std::ranges::any_of(here->next, leads_there));
}

void favour_staying(const Spec& spec, std::vector<Ranked>& ranking, std::string_view area,
                    std::string_view persona) {
  float here = 0;
  float elsewhere = 0;
  for (Ranked& ranked : ranking) {
    ranked.expected = is_expected(spec, ranked, area);
    if (ranked.shape && !ranked.shape->is_area && ranked.shape->allows(persona)) {
      (ranked.expected ? here : elsewhere) += 1;
    }
  }
  const float bonus = kStayingVote * std::log1p(kStayingOdds * elsewhere / std::max(here, 1.0F));
  for (Ranked& ranked : ranking) {
    if (ranked.expected && ranked.shape->effect == Effect::read) {
      ranked.score.vote += bonus;
      ranked.score.nearness += kStayingNearness;
    } else if (ranked.expected || !ranked.shape) {
      // `unsupported` keeps pace with the verbs, so that an area never turns it into a write.
      ranked.score.vote += kStayingShareOfVerb * bonus;
    }
  }
  order_by_vote(ranking);
}

/// The top-level area, or lone shape, that holds the most probability. Null for `unsupported`.
const Shape* likeliest_area(const Spec& spec, const std::vector<Ranked>& ranking) {
  std::map<const Shape*, float> sums;
  const Shape* likeliest = nullptr;
  for (const Ranked& ranked : ranking) {
    const Shape* top = ranked.shape ? spec.top_area(*ranked.shape) : nullptr;
    top = top ? top : ranked.shape;
    sums[top] += ranked.probability;
    likeliest = sums[top] > sums[likeliest] ? top : likeliest;
  }
  return likeliest;
}

bool takes_way_out(const Spec& spec, const std::vector<Ranked>& ranking, std::string_view area) {
  const auto inside =
      std::ranges::find_if(ranking, [&](const Ranked& r) { return lies_in(spec, r, area); });
  return inside == ranking.end() || !ranking[0].shape || inside->score.nearness < 0 ||
         ranking[0].score.vote - inside->score.vote > kWayOutLead;
}

}  // namespace

std::vector<Ranked> rank_in_scope(const Spec& spec, const std::vector<Candidate>& candidates,
                                  const Scores& scores, ScopeMode mode, std::string_view area,
                                  std::string_view persona) {
  constexpr float kDecisive = 1;
  std::vector<Ranked> ranking;
  for (size_t i = 0; i < scores.size(); ++i) {
    Ranked& ranked = ranking.emplace_back(Ranked{candidates[i].shape, scores[i]});
    if (!ranked.shape) {
      ranked.score.vote += kUnsupportedBonus;
    } else if (ranked.shape->is_area) {
      const bool triggered = !ranked.shape->triggers.empty();
      const bool said = ranked.score.closest >= (triggered ? kTriggeredAreaCosine : kAreaCosine) &&
                        !is_matched_inside(spec, candidates, scores, i);
      ranked.score.vote += !said ? -kDecisive : triggered ? kTriggeredAreaBonus : 0;
    } else if (ranked.shape->allows(persona) && !ranked.shape->allows(spec.newcomer())) {
      ranked.score.vote += kPrivilegeVote;
      ranked.score.nearness += kPrivilegeNearness;
    }
  }
  order_by_vote(ranking);
  switch (mode) {
    case ScopeMode::flat:
      break;
    case ScopeMode::twice:
      if (const Shape* chosen = likeliest_area(spec, ranking)) {
        favour_area(spec, ranking, chosen->name, kDecisive);
      }
      break;
    case ScopeMode::area:
      if (!area.empty()) {
        favour_staying(spec, ranking, area, persona);
      }
      break;
    case ScopeMode::settle:
      if (!area.empty() && !takes_way_out(spec, ranking, area)) {
        favour_area(spec, ranking, area, kDecisive);
      }
      break;
  }
  return ranking;
}

}  // namespace decant
