// How a turn waits for the store and for plans.
#pragma once

#include "base/task.hpp"
#include "engine/scene.hpp"
#include "run/outcome.hpp"

namespace decant {

/// Thrown when the store fails, which no stage of a turn can mend. The engine catches it.
struct StoreFailure {
  Error error;
};

/// Waits, with no thread, until the write is on disk or has failed.
Task<Result<>> commit(Store& store, Store::Write work);

Task<> reading(const Scene& scene, std::function<Result<>(Connection&)> work);
Task<> writing(const Scene& scene, Store::Write work);

/// What `work` reads, on a worker.
template <class T>
Task<T> read(const Scene& scene, std::function<Result<T>(Connection&)> work) {
  std::optional<T> value;
  const std::function<Result<>(Connection&)> keep = [&](Connection& connection) -> Result<> {
    auto result = work(connection);
    if (!result) {
      return result.error();
    }
    value = *std::move(result);
    return {};
  };
  co_await reading(scene, keep);
  co_return *std::move(value);
}

/// A run of the shape's plan for this visitor, with the spec's deadline.
Run run_of(const Scene& scene, const Shape& shape, Record args);

/// Runs the steps that only read, less those that need one of the `missing` arguments.
Task<Outcome> run_reads(const Scene& scene, const Shape& shape, Record args, Strings missing = {});

}  // namespace decant
