#include "app/application.hpp"

#include <condition_variable>
#include <thread>

#include "base/log.hpp"
#include "base/text.hpp"
#include "calls/compiled.hpp"
#include "encoder/queue.hpp"
#include "engine/engine.hpp"
#include "search/catalogue.hpp"
#include "spec/load.hpp"
#include "store/schema.hpp"
#include "understand/understander.hpp"

namespace decant {

namespace {

constexpr size_t kWaitingSentences = 256;
/// More than the cores, so that one slow rule does not hold up the parts beside it.
constexpr size_t kWorkersForEachThread = 4;
constexpr size_t kMailers = 4;
/// Up to this many rows are embedded before the first turn. More go on in the background.
constexpr int64_t kRowsWorthWaitingFor = 500;

Strings in_lower_case(Strings emails) {
  for (std::string& email : emails) {
    email = lower(trim(email));
  }
  return emails;
}

Result<int64_t> count_searchable(Store& store, const Spec& spec) {
  int64_t rows = 0;
  TRY(store.read([&](Connection& connection) -> Result<> {
    for (const Entity& entity : spec.entities) {
      rows += entity.search.empty() ? 0 : TRY(Rows(connection, spec, entity, {}).count());
    }
    return {};
  }));
  return rows;
}

}  // namespace

Result<std::shared_ptr<const Spec>, Faults> load_application(const Path& folder) {
  return load_spec(folder, [](const Spec& spec) { return compile_calls(spec).faults; });
}

std::string database_of(const Spec& spec, const std::string& chosen) {
  return chosen.empty() ? (spec.folder / "data/decant.db").string() : chosen;
}

struct Application::Parts {
  Parts(std::unique_ptr<Store> opened, std::shared_ptr<const Encoder> model,
        const AppOptions& options, size_t threads)
      : store(std::move(opened)),
        encoder(std::move(model)),
        scope(options.scope),
        encoders(threads, kWaitingSentences),
        workers(threads * kWorkersForEachThread),
        mailers(kMailers),
        services{*store,           workers,       mailers,
                 encoders,         options.clock, in_lower_case(options.staff),
                 options.send_mail},
        engine(services) {}

  Snapshot current() const {
    const std::scoped_lock lock(mutex);
    return snapshot;
  }

  Result<> adopt(std::shared_ptr<const Spec> spec) {
    if (scope) {
      auto scoped = std::make_shared<Spec>(*spec);
      scoped->settings.scope = scope;
      spec = std::move(scoped);
    }
    Snapshot next{.spec = spec,
                  .calls = std::make_shared<const CompiledCalls>(compile_calls(*spec))};
    if (!next.calls->faults.empty()) {
      return Error{"invalid_spec", describe(next.calls->faults, spec->folder)};
    }
    next.catalogue = TRY(Catalogue::open(spec, *store, encoder, encoders));
    next.understander = TRY(Understander::make(spec, encoder, next.catalogue));
    if (TRY(count_searchable(*store, *spec)) <= kRowsWorthWaitingFor) {
      next.catalogue->wait_until_embedded();
    }
    const std::scoped_lock lock(mutex);
    std::swap(snapshot, next);
    return {};
  }

  void expire_hourly(const std::stop_token& stop) {
    std::mutex unshared;
    std::unique_lock lock(unshared);
    while (!stop.stop_requested()) {
      if (const auto done = expire_the_old(*store, *current().spec, services.clock()); !done) {
        log_error("expiry_failed", {{"reason", done.error().message}});
      }
      std::condition_variable_any().wait_for(lock, stop, std::chrono::hours(1),
                                             [] { return false; });
    }
  }

  std::unique_ptr<Store> store;
  std::shared_ptr<const Encoder> encoder;
  std::optional<ScopeMode> scope;
  EncoderQueue encoders;
  Workers workers;
  Workers mailers;
  Services services;
  Engine engine;
  mutable std::mutex mutex;
  Snapshot snapshot;
  std::jthread expiry;
};

Result<std::unique_ptr<Application>> Application::open(std::shared_ptr<const Spec> spec,
                                                       std::shared_ptr<const Encoder> encoder,
                                                       const AppOptions& options) {
  const std::string database = options.seeds_only ? "" : database_of(*spec, options.database);
  auto store = TRY(options.copy ? Store::open_copy(database, *spec) : Store::open(database, *spec));
  const size_t threads =
      options.threads > 0 ? options.threads : std::max(1U, std::thread::hardware_concurrency());
  auto parts = std::make_unique<Parts>(std::move(store), std::move(encoder), options, threads);
  TRY(parts->adopt(std::move(spec)));
  parts->expiry = std::jthread(std::bind_front(&Parts::expire_hourly, parts.get()));
  return std::unique_ptr<Application>(new Application(std::move(parts)));
}

Application::Application(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Application::~Application() = default;

Snapshot Application::snapshot() const {
  return parts_->current();
}

Result<> Application::reload(std::shared_ptr<const Spec> spec) {
  TRY(parts_->store->write(
      [&](Transaction& transaction) { return fit_schema(transaction, *spec); }));
  return parts_->adopt(std::move(spec));
}

Engine& Application::engine() {
  return parts_->engine;
}

const Services& Application::services() const {
  return parts_->services;
}

}  // namespace decant
