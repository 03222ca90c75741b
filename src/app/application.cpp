#include "app/application.hpp"

#include <malloc.h>

#include <thread>

#include "base/log.hpp"
#include "base/text.hpp"
#include "db/cache.hpp"
#include "encoder/queue.hpp"
#include "interpret/foreign/glosser.hpp"
#include "interpret/interpreter.hpp"
#include "jobs/runner.hpp"
#include "net/http_client.hpp"
#include "quote/quoter.hpp"
#include "rows/open.hpp"
#include "rows/row_texts.hpp"
#include "rows/schema.hpp"
#include "rows/site.hpp"
#include "run/compiled.hpp"
#include "search/catalogue.hpp"
#include "spec/load.hpp"
#include "spec/money_digits.hpp"
#include "spec/translation/translated.hpp"
#include "trail/expiry.hpp"
#include "trail/lessons.hpp"
#include "turn/engine.hpp"

namespace decant {

namespace {

constexpr size_t kWaitingSentences = 256;
/// More than the cores, so that one slow rule does not hold up the parts beside it.
constexpr size_t kWorkersForEachThread = 4;
/// More than the outbox can occupy, so that a sign-in code never waits for it.
constexpr size_t kMailers = kJobsAtOnce + 4;
/// Up to this many rows are embedded before the first turn. More go on in the background.
constexpr int64_t kRowsWorthWaitingFor = 500;

constexpr Millis kBetweenLooksForJobs{200};
constexpr Millis kBetweenLooksForNames{5000};

/// What the owner has taught and changed in the browser.
struct Amendments {
  std::vector<StoredLesson> lessons;
  SiteEdits site;

  bool operator==(const Amendments&) const = default;
  std::shared_ptr<const Spec> laid_over(std::shared_ptr<const Spec> spec) const {
    return with_site_edits(with_lessons(std::move(spec), lessons), site);
  }
};

Strings in_lower_case(Strings emails) {
  for (std::string& email : emails) {
    email = lower(trim(email));
  }
  std::erase(emails, "");
  return emails;
}

/// By default each of our many threads gets a heap of its own, with its own unused gaps.
void share_heaps([[maybe_unused]] size_t cores) {
#ifdef __GLIBC__
  mallopt(M_ARENA_MAX, static_cast<int>(cores));
#endif
}

/// Fitting a classifier needs several times the memory that it leaves in use.
void return_free_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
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
  Parts(std::unique_ptr<Store> opened, Models loaded, const AppOptions& options, size_t threads)
      : store(std::move(opened)),
        models(std::move(loaded)),
        scope(options.scope),
        cache_bytes(options.cache_bytes),
        encoders(threads, kWaitingSentences),
        workers(threads * kWorkersForEachThread),
        mailers(kMailers),
        services{*store,
                 workers,
                 mailers,
                 encoders,
                 http,
                 options.clock,
                 in_lower_case(options.staff),
                 options.send_mail,
                 [this] {
                   const std::scoped_lock lock(mutex);
                   return url;
                 },
                 options.capped},
        engine(services),
        url(options.url),
        jobs(services) {}

  Edition current() const {
    const std::scoped_lock lock(mutex);
    return edition;
  }

  /// Adds what follows from its spec once the amendments are in, and puts it in its first language.
  Result<> complete(Edition& next) const {
    const std::shared_ptr<const Spec> spec = next.spec;
    const auto glosser = TRY(Glosser::open(spec, *store, models.encoder, models.multilingual));
    next.interpreter = Interpreter::make(spec, models.encoder, cache_folder(), glosser);
    if (models.reranker) {
      next.quoter = std::make_shared<const Quoter>(spec, models.encoder, models.reranker,
                                                   cache_folder(), glosser);
    }
    const auto new_cache = [&] {
      return std::make_shared<Cache>(store->change_log(), cache_bytes);
    };
    next.cache = new_cache();
    if (!spec->languages.empty()) {
      std::map<std::string, Edition::Rendition> renditions;
      for (const Language& language : spec->languages) {
        renditions[language.code] = {translated(spec, language), new_cache()};
      }
      next.renditions = std::make_shared<const decltype(renditions)>(std::move(renditions));
      next = next.in(spec->languages[0].code);
    }
    return {};
  }

  Result<> adopt(std::shared_ptr<const Spec> spec) {
    if (scope) {
      auto scoped = std::make_shared<Spec>(*spec);
      scoped->settings.scope = scope;
      spec = std::move(scoped);
    }
    const std::scoped_lock adopting(adoption);
    const std::shared_ptr<const Spec> given = spec;
    const Amendments stored = TRY(stored_amendments(*spec));
    spec = stored.laid_over(spec);
    Edition next{.spec = spec,
                 .calls = std::make_shared<const CompiledCalls>(compile_calls(*spec))};
    if (!next.calls->faults.empty()) {
      return Error{"invalid_spec", describe(next.calls->faults, spec->folder)};
    }
    next.catalogue = TRY(Catalogue::open(spec, *store, models.encoder, encoders));
    TRY(complete(next));
    if (TRY(count_searchable(*store, *spec)) <= kRowsWorthWaitingFor) {
      next.catalogue->wait_until_embedded();
    }
    TRY(jobs.adopt(*spec));
    written = given;
    amendments = stored;
    return_free_memory();
    const std::scoped_lock lock(mutex);
    named_entities.clear();
    for (const Entity& entity : spec->entities) {
      if (!spec->languages.empty() && is_open_to_all(*spec, entity)) {
        named_entities.push_back(entity.name);
      }
    }
    std::swap(edition, next);
    return {};
  }

  Result<Amendments> stored_amendments(const Spec& spec) const {
    Amendments stored;
    TRY(store->read([&](Connection& connection) -> Result<> {
      stored = {TRY(read_lessons(connection)), TRY(read_site_edits(connection, spec))};
      return {};
    }));
    return stored;
  }

  /// Makes an edition with the amendments as they stand. A lesson's very words are understood
  /// meanwhile.
  Result<> learn() {
    const std::scoped_lock adopting(adoption);
    const Amendments stored = TRY(stored_amendments(*written));
    Edition next = current();
    if (stored == std::exchange(amendments, stored)) {
      const std::shared_ptr<Glosser>& glosser = next.interpreter->glosser();
      return glosser ? glosser->refresh(*store) : Result<>();
    }
    next.spec = amendments.laid_over(written);
    TRY(complete(next));
    return_free_memory();
    const std::scoped_lock lock(mutex);
    std::swap(edition, next);
    return {};
  }

  /// On a thread of its own, since fitting takes seconds and no job should wait for it.
  void start_learning() {
    if (next_names.passed() && has_new_names.exchange(false)) {
      next_names = Deadline(kBetweenLooksForNames);
      is_amended = true;
    }
    if (!is_learning && is_amended.exchange(false)) {
      is_learning = true;
      learner = std::jthread([this] {
        if (const Result<> learnt = learn(); !learnt) {
          log_error("housekeeping_failed", {{"reason", learnt.error().message}});
        }
        is_learning = false;
      });
    }
  }

  /// Runs the jobs that are due, and each hour forgets what is old.
  void keep_house(const std::stop_token& stop) {
    Deadline next_expiry(Millis(0));
    while (!stop.stop_requested()) {
      start_learning();
      Result<> done = jobs.start_due(current());
      if (next_expiry.passed()) {
        done = expire_the_old(*store, *current().spec, services.clock());
        done = done ? expire_guests(*store, *current().spec) : done;
        next_expiry = Deadline(std::chrono::hours(1));
      }
      if (!done) {
        log_error("housekeeping_failed", {{"reason", done.error().message}});
      }
      jobs.rest(stop, kBetweenLooksForJobs);
    }
  }

  std::unique_ptr<Store> store;
  Models models;
  std::optional<ScopeMode> scope;
  size_t cache_bytes;
  EncoderQueue encoders;
  Workers workers;
  Workers mailers;
  HttpClient http;
  Services services;
  Engine engine;
  mutable std::mutex mutex;
  Edition edition;
  std::string url;
  JobRunner jobs;
  std::mutex adoption;                  ///< Held while an edition is made. It guards the next two.
  std::shared_ptr<const Spec> written;  ///< Without the amendments.
  Amendments amendments;
  std::atomic<bool> is_amended = false;  ///< They may have changed.
  std::atomic<bool> is_learning = false;
  Strings named_entities;  ///< Those whose names the glosser knows. `mutex` guards it.
  std::atomic<bool> has_new_names = false;
  Deadline next_names{Millis(0)};
  std::shared_ptr<void> lesson_feed = store->subscribe([this](const Change& change) {
    if (change.kind == Change::Kind::gap || change.subject == kLessonsChanged ||
        change.subject == kSiteLook || change.subject == kSiteText ||
        change.subject == kSiteTranslation) {
      is_amended = true;
    } else if (change.kind == Change::Kind::row) {
      const std::scoped_lock lock(mutex);
      has_new_names = has_new_names || has(named_entities, change.subject);
    }
  });
  std::jthread learner;
  std::jthread housekeeper;
};

Result<std::unique_ptr<Application>> Application::open(std::shared_ptr<const Spec> spec,
                                                       Models models, const AppOptions& options) {
  for (const std::string& variable : spec->needs) {
    if (!options.trial_store && environment(variable).empty()) {
      return Error{"not_configured",
                   variable + " is not set, and a connector or a setting of the spec needs it"};
    }
  }
  auto store = TRY(options.trial_store ? options.trial_store(*spec)
                                       : open_store(database_of(*spec, options.database), *spec));
  const size_t threads =
      options.threads > 0 ? options.threads : std::max(1U, std::thread::hardware_concurrency());
  share_heaps(threads);
  auto parts = std::make_unique<Parts>(std::move(store), std::move(models), options, threads);
  TRY(parts->adopt(std::move(spec)));
  if (!options.jobs_by_hand) {
    parts->housekeeper = std::jthread(std::bind_front(&Parts::keep_house, parts.get()));
  }
  return std::unique_ptr<Application>(new Application(std::move(parts)));
}

Application::Application(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Application::~Application() = default;

Edition Application::edition() const {
  return parts_->current();
}

Result<> Application::reload(std::shared_ptr<const Spec> spec) {
  if (const Locale was = edition().spec->business.locale;
      was.currency() == spec->business.locale.currency()) {
    spec = TRY(with_money_digits(spec, was.money_digits()));
  }
  TRY(parts_->store->write(
      [&](Transaction& transaction) { return fit_schema(transaction, *spec); }));
  return parts_->adopt(std::move(spec));
}

void Application::set_url(std::string url) {
  const std::scoped_lock lock(parts_->mutex);
  parts_->url = std::move(url);
}

Result<> Application::run_due_jobs() {
  constexpr int kMostBatches = 1000;
  const bool has_new_names = parts_->has_new_names.exchange(false);
  TRY(parts_->is_amended.exchange(false) || has_new_names ? parts_->learn() : Result<>());
  for (int batch = 0; batch < kMostBatches; ++batch) {
    if (TRY(parts_->jobs.run_due(edition())) == 0) {
      return {};
    }
  }
  return Error{"endless_jobs", "the jobs keep setting each other going"};
}

Engine& Application::engine() {
  return parts_->engine;
}

const Services& Application::services() const {
  return parts_->services;
}

}  // namespace decant
