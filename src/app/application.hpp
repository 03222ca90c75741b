// An open application: its spec, store, model and engine, wired together.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "base/files.hpp"
#include "spec/fault.hpp"
#include "turn/services.hpp"

namespace decant {

class Encoder;
class Engine;
class Reranker;

struct Models {
  std::shared_ptr<const Encoder> encoder;
  std::shared_ptr<const Reranker> reranker;     ///< With none, no question is answered by quoting.
  std::shared_ptr<const Encoder> multilingual;  ///< With none, other languages are only glossed.
};

/// The spec, once it and the Lua and SQL that it names are free of faults.
Result<std::shared_ptr<const Spec>, Faults> load_application(const Path& folder);

/// `chosen`, or else data/decant.db in the application's folder.
std::string database_of(const Spec& spec, const std::string& chosen);

struct AppOptions {
  std::string database;  ///< Empty: data/decant.db in the application's folder.
  /// Opens the store in place of `database`, for a trial that needs no connector's secrets.
  std::function<Result<std::unique_ptr<Store>>(const Spec&)> trial_store;
  std::optional<ScopeMode> scope;  ///< Overrides the spec's.
  size_t threads = 0;              ///< For each pool. 0: one for each core.
  Strings staff;                   ///< Emails.
  bool jobs_by_hand = false;       ///< Jobs run only in `run_due_jobs`.
  Clock clock = system_time;
  std::function<Result<>(const Mail&)> send_mail;
  std::string url;     ///< What absolute links start with, until `set_url` says otherwise.
  bool capped = true;  ///< False lifts the caps on unverified visitors, for load tests.
  size_t cache_bytes = size_t{12} << 20;  ///< For answers and pages.
};

/// Safe to use from any thread. Every turn must have ended before it is destroyed.
class Application {
 public:
  static Result<std::unique_ptr<Application>> open(std::shared_ptr<const Spec> spec, Models models,
                                                   const AppOptions& options);
  ~Application();

  /// The spec as it stands now, in its first language. Keep one for the whole of a request.
  Edition edition() const;
  /// Serves this spec from the next turn on. On failure the one before goes on serving.
  Result<> reload(std::shared_ptr<const Spec> spec);

  /// For a server, which knows its address only once it listens.
  void set_url(std::string url);

  /// Blocks until no job is due.
  Result<> run_due_jobs();

  Engine& engine();
  const Services& services() const;

 private:
  struct Parts;
  explicit Application(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace decant
