#include "engine/waits.hpp"

#include "run/plan.hpp"

namespace decant {

Task<> reading(const Scene& scene, std::function<Result<>(Connection&)> work) {
  Result<> result;
  const std::function<void()> job = [&] { result = scene.services.store.read(work); };
  co_await scene.services.workers.run(job);
  if (!result) {
    throw StoreFailure{result.error()};
  }
}

Task<Result<>> commit(Store& store, Store::Write work) {
  Result<> result;
  const std::function<void(Resume)> start = [&](Resume resume) {
    store.write(work, [&, resume = std::move(resume)](Result<> committed) {
      result = std::move(committed);
      resume();
    });
  };
  co_await until_resumed(start);
  co_return result;
}

Task<> writing(const Scene& scene, Store::Write work) {
  const Result<> result = co_await commit(scene.services.store, std::move(work));
  if (!result) {
    throw StoreFailure{result.error()};
  }
}

Run run_of(const Scene& scene, const Shape& shape, Record args) {
  return {.spec = scene.snapshot.spec,
          .catalogue = scene.snapshot.catalogue,
          .calls = scene.snapshot.calls,
          .shape = &shape,
          .args = std::move(args),
          .viewer = scene.identity.viewer(),
          .persona = scene.identity.persona,
          .now = scene.identity.now,
          .deadline = Deadline(scene.spec().settings.part_deadline),
          .url = scene.services.url(), .client = scene.client, .capped = scene.services.capped};
}

Task<Outcome> run_reads(const Scene& scene, const Shape& shape, Record args, Strings missing) {
  Run run = run_of(scene, shape, std::move(args));
  run.missing = std::move(missing);
  co_return co_await read_plan(std::move(run), scene.services.store, scene.services.workers,
                               scene.services.http);
}

}  // namespace decant
