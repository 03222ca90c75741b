// `decant serve`: answers until it is told to stop, and with `--dev` reloads on save.
#include <fmt/core.h>
#include <sys/resource.h>

#include <csignal>
#include <map>

#include "base/log.hpp"
#include "cli/opening.hpp"
#include "http/server.hpp"

namespace decant {

namespace {

using SaveTimes = std::map<Path, std::filesystem::file_time_type>;

/// When each file that a spec can be made of was saved.
SaveTimes save_times(const Path& folder) {
  SaveTimes times;
  std::error_code vanished;
  for (std::filesystem::recursive_directory_iterator entry(folder, vanished), end; entry != end;
       entry.increment(vanished)) {
    const Path& path = entry->path();
    const std::string name = path.filename();
    if (name.starts_with('.') || name == "data" || name == "static" || name == "node_modules") {
      entry.disable_recursion_pending();
    } else if (name == "spec.json" || path.extension() == ".lua" || path.extension() == ".sql") {
      times[path] = entry->last_write_time(vanished);
    }
  }
  return times;
}

/// Each open tab holds a connection, and the usual soft limit is only a thousand.
void allow_many_connections() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

void reload(const Flags& flags, Application& application) {
  const auto spec = open_spec(flags);
  if (const Result<> reloaded = spec ? application.reload(*spec) : spec.error()) {
    log_info("reloaded");
  } else {
    log_error("kept_the_last_good_spec", {{"reason", reloaded.error().message}});
  }
}

}  // namespace

Result<> command_serve(const Flags& flags) {
  // Fetching can be interrupted. From here on no thread takes a signal but this one, below.
  SaveTimes saved = flags.dev ? save_times(flags.app) : SaveTimes();
  TRY(open_spec(flags));
  TRY(obtain_model(flags));
  sigset_t stopping;
  sigemptyset(&stopping);
  sigaddset(&stopping, SIGINT);
  sigaddset(&stopping, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &stopping, nullptr);
  std::ignore = std::signal(SIGPIPE, SIG_IGN);
  allow_many_connections();

  const auto application = TRY(open_application(flags, stdout));
  const auto server =
      TRY(Server::start(*application, {flags.host, flags.port, flags.public_url, flags.dev,
                                       environment("DECANT_METRICS_TOKEN")}));
  fmt::print("listening on {}\n", server->url());
  std::fflush(stdout);

  const timespec between_looks{.tv_sec = flags.dev ? 0 : 3600, .tv_nsec = 150'000'000};
  while (sigtimedwait(&stopping, nullptr, &between_looks) < 0) {
    if (SaveTimes now = flags.dev ? save_times(flags.app) : SaveTimes(); now != saved) {
      saved = std::move(now);
      reload(flags, *application);
    }
  }
  server->stop();
  return {};
}

}  // namespace decant
