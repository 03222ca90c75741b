// Proposing areas: shapes that lead to each other, share data, mean alike and have one guard.
#include <cmath>
#include <numeric>

#include "base/text.hpp"
#include "tools/fishtea/flat.hpp"

namespace decant {

namespace {

using Affinities = std::vector<std::vector<double>>;
using ShapeGroup = std::vector<size_t>;

/// No more than a pour can offer as chips.
constexpr size_t kLargestArea = 8;

template <class Vector>
double cosine_of(const Vector& a, const Vector& b) {
  const auto dot = [](const Vector& x, const Vector& y) {
    return std::inner_product(x.begin(), x.end(), y.begin(), 0.0);
  };
  const double lengths = std::sqrt(dot(a, a) * dot(b, b));
  return lengths > 0 ? dot(a, b) / lengths : 0;
}

/// A write counts double, and an entity that every shape touches counts for little.
std::vector<double> data_profile(const Spec& spec, const Shape& shape) {
  std::vector<double> profile;
  for (const Entity& entity : spec.entities) {
    const auto touches = [&](const Shape& one) { return has(one.reads, entity.name); };
    const auto users = static_cast<double>(std::ranges::count_if(spec.shapes, touches));
    const double use = has(shape.writes, entity.name) ? 2 : touches(shape) ? 1 : 0;
    profile.push_back(use * std::log(1 + static_cast<double>(spec.shapes.size()) / (1 + users)));
  }
  return profile;
}

/// A chip says less, the more chips leave its shape or reach its target.
double pull_of_chips(const Spec& spec, const Shape& from, const Shape& to) {
  const auto leads = [&](const Shape& one) {
    return std::ranges::count(one.next, to.name, &Hop::shape) > 0 ||
           std::ranges::count(one.compose, to.name, &PartPlan::shape) > 0;
  };
  if (!leads(from)) {
    return 0;
  }
  const size_t leaving = from.next.size() + from.compose.size();
  return 1 / std::sqrt(static_cast<double>(leaving * std::ranges::count_if(spec.shapes, leads)));
}

double guards_apart(const Shape& a, const Shape& b) {
  const auto shared = static_cast<double>(
      std::ranges::count_if(a.allow, [&](const std::string& name) { return b.allows(name); }));
  const double all = static_cast<double>(a.allow.size() + b.allow.size()) - shared;
  return all > 0 ? 1 - shared / all : 0;
}

/// Each pair's affinity, less the mean of all: above zero, two shapes belong together.
Affinities affinities_of(const Spec& spec, const std::vector<std::vector<float>>& meanings) {
  const size_t count = spec.shapes.size();
  std::vector<std::vector<double>> data;
  data.reserve(count);
  for (const Shape& shape : spec.shapes) {
    data.push_back(data_profile(spec, shape));
  }
  Affinities all(count, std::vector<double>(count));
  double sum = 0;
  for (size_t i = 0; i < count; ++i) {
    for (size_t j = 0; j < i; ++j) {
      const Shape& a = spec.shapes[i];
      const Shape& b = spec.shapes[j];
      const double chips = (pull_of_chips(spec, a, b) + pull_of_chips(spec, b, a)) / 2;
      all[i][j] = all[j][i] = chips + cosine_of(data[i], data[j]) +
                              cosine_of(meanings[i], meanings[j]) - guards_apart(a, b);
      sum += 2 * all[i][j];
    }
  }
  const double mean = count > 1 ? sum / static_cast<double>(count * (count - 1)) : 0;
  for (std::vector<double>& row : all) {
    std::ranges::transform(row, row.begin(), [&](double one) { return one - mean; });
  }
  return all;
}

/// Joins the two closest groups, by their mean affinity, unless none is closer than `least`.
bool join_closest(std::vector<ShapeGroup>& groups, const Affinities& all, double least, bool lone) {
  std::optional<std::pair<size_t, size_t>> best;
  for (size_t a = 0; a < groups.size(); ++a) {
    for (size_t b = a + 1; b < groups.size(); ++b) {
      double sum = 0;
      for (const size_t i : groups[a]) {
        for (const size_t j : groups[b]) {
          sum += all[i][j];
        }
      }
      const double mean = sum / static_cast<double>(groups[a].size() * groups[b].size());
      if (mean > least && groups[a].size() + groups[b].size() <= kLargestArea &&
          (!lone || groups[a].size() == 1 || groups[b].size() == 1)) {
        least = mean;
        best = {a, b};
      }
    }
  }
  if (best) {
    std::ranges::copy(groups[best->second], std::back_inserter(groups[best->first]));
    groups.erase(groups.begin() + static_cast<ptrdiff_t>(best->second));
  }
  return best.has_value();
}

std::string plural_of(const std::string& noun) {
  if (noun.size() > 1 && noun.ends_with('y') && !has(std::string_view("aeiou"), noun.end()[-2])) {
    return noun.substr(0, noun.size() - 1) + "ies";
  }
  const bool hisses =
      noun.ends_with("ss") || noun.ends_with('x') || noun.ends_with("ch") || noun.ends_with("sh");
  return hisses ? noun + "es" : noun.ends_with('s') ? noun : noun + "s";
}

/// After the noun that its shapes' names and its entities have most in common.
std::string name_for_area(const Spec& spec, const ShapeGroup& group, const Record& taken) {
  std::map<std::string, double> votes;
  for (const size_t member : group) {
    const Shape& shape = spec.shapes[member];
    for (const std::string& entity : shape.reads) {
      votes[plural_of(entity)] += has(shape.writes, entity) ? 0.7 : 0.5;
    }
    const Strings words = split(name_as_words(shape.name), ' ');
    const std::string& noun = words.empty() ? shape.name : words.back();
    votes[spec.entity(noun) ? plural_of(noun) : noun] += 1;
  }
  const auto is_free = [&](const std::string& name) {
    return !spec.shape(name) && !taken.contains(name) && !has(spec.remembered, name) &&
           !has(Strings{"pour", "chips", "static"}, name);
  };
  std::string name = std::ranges::max_element(votes, {}, [&](const auto& vote) {
                       return is_free(vote.first) ? vote.second : 0;
                     })->first;
  while (!is_free(name)) {
    name += "Area";
  }
  return name;
}

}  // namespace

Result<Record> propose_areas(const Spec& spec, const EmbedTexts& embed) {
  constexpr double kClearlyTogether = 0.25;
  Strings asks;
  std::vector<ShapeGroup> groups;
  for (const Shape& shape : spec.shapes) {
    groups.push_back({asks.size()});
    asks.push_back(shape.asks);
  }
  const Affinities all = affinities_of(spec, TRY(embed(asks)));
  while (join_closest(groups, all, kClearlyTogether, false)) {
  }
  while (join_closest(groups, all, 0, true)) {
  }
  Record areas;
  for (ShapeGroup& group : groups) {
    std::ranges::sort(group);
    Strings names;
    for (const size_t member : group) {
      names.push_back(spec.shapes[member].name);
    }
    if (group.size() > 1) {
      areas.set(name_for_area(spec, group, areas), names);
    }
  }
  return areas;
}

}  // namespace decant
