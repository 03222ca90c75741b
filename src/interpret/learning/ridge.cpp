#include "interpret/learning/ridge.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <atomic>
#include <cmath>
#include <thread>

namespace decant {

namespace {

/// The solve is cubic in the centres and each sentence is compared with all of them.
constexpr size_t kMostCentres = 3000;
constexpr int kClusterRounds = 3;

/// A column for each point.
using Columns = Eigen::MatrixXf;

Eigen::Index signed_size(size_t size) {
  return static_cast<Eigen::Index>(size);
}

Eigen::Map<const Columns> columns_of(const Points& points) {
  return {points.values.data(), signed_size(points.width), signed_size(points.size())};
}

Points points_of(const Columns& columns) {
  return {static_cast<size_t>(columns.rows()), {columns.data(), columns.data() + columns.size()}};
}

/// The kernel is a Gaussian of the distance between unit vectors, less its value at a right angle:
/// unrelated sentences then count for nothing, and single precision is enough for the solve.
const float kKernelFloor = std::exp(-1.0F);

void apply_kernel(Columns& cosines) {
  cosines = (cosines.array() - 1).exp() - kKernelFloor;
}

/// Only the lower triangle is of use. It is most of a fit, so the cores share its stripes.
Columns kernel_among(const Points& points) {
  constexpr Eigen::Index kStripe = 128;
  const auto all = columns_of(points);
  Columns among = Columns::Zero(all.cols(), all.cols());
  std::atomic<Eigen::Index> next = 0;
  const auto work = [&] {
    for (Eigen::Index first = 0; (first = next.fetch_add(kStripe)) < all.cols();) {
      const auto rest = all.rightCols(all.cols() - first);
      Columns stripe = rest.transpose() * rest.leftCols(std::min(kStripe, rest.cols()));
      apply_kernel(stripe);
      among.block(first, first, stripe.rows(), stripe.cols()) = stripe;
    }
  };
  std::vector<std::jthread> others(std::max(1U, std::thread::hardware_concurrency()) - 1);
  std::ranges::generate(others, [&] { return std::jthread(work); });
  work();
  others.clear();
  return among;
}

/// Spherical k-means, started from evenly spaced points.
Points cluster(const Points& points, size_t count) {
  Points means{points.width};
  for (size_t i = 0; i < count; ++i) {
    means.add(points[i * points.size() / count]);
  }
  for (int round = 0; round < kClusterRounds; ++round) {
    Points sums = means;
    for (size_t i = 0; i < count; ++i) {
      set_length(sums[i], 0.01F);  // A mean that draws no point stays where it is.
    }
    for (size_t i = 0; i < points.size(); ++i) {
      const auto cosines = dot_each(means, points[i]);
      add_scaled(sums[std::ranges::max_element(cosines) - cosines.begin()], points[i], 1);
    }
    for (size_t i = 0; i < count; ++i) {
      set_length(sums[i], 1);
    }
    means = std::move(sums);
  }
  return means;
}

Points choose_centres(const Points& points, const std::vector<size_t>& classes, size_t class_count,
                      std::vector<size_t>& their_classes) {
  std::vector<std::vector<size_t>> members(class_count);
  for (size_t i = 0; i < classes.size(); ++i) {
    members[classes[i]].push_back(i);
  }
  Points centres{points.width};
  for (size_t label = 0; label < class_count; ++label) {
    Points own{points.width};
    for (const size_t i : members[label]) {
      own.add(points[i]);
    }
    const size_t share = std::max<size_t>(1, own.size() * kMostCentres / points.size());
    centres.add(cluster(own, std::min(share, own.size())).values);
    their_classes.resize(centres.size(), label);
  }
  return centres;
}

/// The weights at which `system * weights` is `targets`, which has a column for each centre.
Points solve_for(Columns& system, const Columns& targets) {
  Columns weights = targets.transpose();
  Eigen::LLT<Eigen::Ref<Columns>>(system).solveInPlace(weights);
  return points_of(weights.transpose());
}

/// Nyström's method: every point counts in the loss, and only the centres carry weights.
Points fit_through_centres(const Points& centres, const Points& points,
                           const std::vector<size_t>& classes, size_t class_count, float penalty) {
  constexpr Eigen::Index kBatch = 512;
  Columns system = penalty * kernel_among(centres);
  Columns targets = Columns::Zero(signed_size(class_count), system.cols());
  const auto all = columns_of(points);
  for (Eigen::Index first = 0; first < all.cols(); first += kBatch) {
    const Eigen::Index count = std::min(kBatch, all.cols() - first);
    Columns batch = columns_of(centres).transpose() * all.middleCols(first, count);
    apply_kernel(batch);
    system.selfadjointView<Eigen::Lower>().rankUpdate(batch);
    for (Eigen::Index i = 0; i < count; ++i) {
      targets.row(signed_size(classes[first + i])) += batch.col(i).transpose();
    }
  }
  system.diagonal().array() += 1e-4F * system.diagonal().mean();  // Centres may coincide.
  return solve_for(system, targets);
}

}  // namespace

std::vector<float> dot_each(const Points& points, std::span<const float> point) {
  std::vector<float> products(points.size());
  const Eigen::Map<const Eigen::VectorXf> vector(point.data(), signed_size(point.size()));
  const auto columns = columns_of(points);
  for (size_t i = 0; i < products.size(); ++i) {
    products[i] = columns.col(signed_size(i)).dot(vector);
  }
  return products;
}

Ridge Ridge::fit(const Points& points, std::vector<size_t> classes, size_t class_count,
                 float penalty) {
  Ridge ridge;
  if (points.size() > kMostCentres) {
    const Points centres = choose_centres(points, classes, class_count, ridge.classes);
    ridge.centres = CoarsePoints(centres);
    ridge.weights = fit_through_centres(centres, points, classes, class_count, penalty);
    return ridge;
  }
  Columns system = kernel_among(points);
  system.diagonal().array() += penalty;
  Columns targets = Columns::Zero(signed_size(class_count), system.cols());
  for (size_t i = 0; i < classes.size(); ++i) {
    targets(signed_size(classes[i]), signed_size(i)) = 1;
  }
  return {CoarsePoints(points), std::move(classes), solve_for(system, targets)};
}

Points Ridge::cosines(const Points& points) const {
  return centres.products(points);
}

Points Ridge::votes(const Points& cosines) const {
  Columns kernel = columns_of(cosines);
  apply_kernel(kernel);
  return points_of(columns_of(weights) * kernel);
}

void Ridge::save(std::vector<Points>& tables) const {
  tables.push_back(centres.steps());
  tables.push_back({1, centres.scales()});
  tables.push_back({1, {classes.begin(), classes.end()}});
  tables.push_back(weights);
}

Ridge Ridge::restore(std::vector<Points>& tables) {
  const auto last = tables.end() - 4;
  Ridge ridge{{last[0], last[1].values},
              {last[2].values.begin(), last[2].values.end()},
              std::move(last[3])};
  tables.erase(last, tables.end());
  return ridge;
}

}  // namespace decant
