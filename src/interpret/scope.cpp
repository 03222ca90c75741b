#include "interpret/scope.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "interpret/ranker.hpp"

namespace decant {

namespace {

/// `settle` leaves an area whose shapes have less than this share of all shapes' probability.
constexpr float kLeastShareToSettle = 0.15F;

ScopeMode scope_in(const Spec& spec, const Situation& situation) {
  return situation.scope.value_or(spec.settings.scope.value_or(kDefaultScope));
}

/// The name of the top-level area, or lone shape, that holds the most probability.
std::string likeliest_area(const Spec& spec, const std::vector<Ranked>& readings) {
  std::map<std::string, float> sums;
  for (const Ranked& reading : readings) {
    if (const Shape* shape = reading.shape()) {
      const Area* top = spec.top_area(*shape);
      sums[top ? top->name : shape->name] += reading.probability;
    }
  }
  const auto likeliest =
      std::ranges::max_element(sums, {}, [](const auto& sum) { return sum.second; });
  return likeliest == sums.end() ? "" : likeliest->first;
}

}  // namespace

bool is_expected(const Spec& spec, const Shape& shape, std::string_view area) {
  const Area* here = spec.area(area);
  const auto leads_there = [&](const Hop& hop) { return hop.shape == shape.name; };
  return here && (spec.inside(shape, area) || std::ranges::any_of(here->next, leads_there));
}

float staying_odds(const Spec& spec, const Situation& situation, std::string_view persona) {
  if (scope_in(spec, situation) != ScopeMode::area || situation.area.empty()) {
    return 0;
  }
  float here = 0;
  float elsewhere = 0;
  for (const Shape& shape : spec.shapes) {
    if (shape.classify && shape.allows(persona)) {
      (is_expected(spec, shape, situation.area) ? here : elsewhere) += 1;
    }
  }
  return std::log1p(elsewhere / std::max(here, 1.0F));
}

void confine_to_scope(std::vector<Ranked>& readings, const Spec& spec, const Situation& situation) {
  const ScopeMode scope = scope_in(spec, situation);
  if (scope != ScopeMode::twice && scope != ScopeMode::settle) {
    return;
  }
  const std::string area =
      scope == ScopeMode::twice ? likeliest_area(spec, readings) : situation.area;
  const auto is_inside = [&](const Shape& shape) {
    return shape.name == area || (!area.empty() && spec.inside(shape, area));
  };
  float inside = 0;
  float all = 0;
  for (const Ranked& reading : readings) {
    if (const Shape* shape = reading.shape()) {
      all += reading.probability;
      inside += is_inside(*shape) ? reading.probability : 0;
    }
  }
  if (inside <= kLeastShareToSettle * all) {
    return;
  }
  for (Ranked& reading : readings) {
    if (const Shape* shape = reading.shape()) {
      reading.probability *= is_inside(*shape) ? all / inside : 0;
    }
  }
}

}  // namespace decant
