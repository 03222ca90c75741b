// An open application: its spec, store, model and engine, wired together.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "base/files.hpp"
#include "engine/services.hpp"

namespace decant {

class Encoder;
class Engine;

struct AppOptions {
  std::string database;  ///< Empty: data/decant.db in the application's folder.
  /// Work on a private copy of the database, or else of the seeds, and leave no trace.
  bool copy = false;
  std::optional<ScopeMode> scope;  ///< Overrides the spec's.
  size_t threads = 0;              ///< For each pool. 0: one for each core.
  Strings staff;                   ///< Emails.
  Clock clock = system_time;
  std::function<Result<>(const Mail&)> send_mail;
};

/// Safe to use from any thread. Every turn must have ended before it is destroyed.
class Application {
 public:
  static Result<std::unique_ptr<Application>> open(std::shared_ptr<const Spec> spec,
                                                   std::shared_ptr<const Encoder> encoder,
                                                   AppOptions options);
  ~Application();

  /// The spec as it stands now. Keep one for the whole of a request.
  Snapshot snapshot() const;
  Engine& engine();
  const Services& services() const;

 private:
  struct Parts;
  explicit Application(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace decant
