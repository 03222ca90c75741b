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

/// Each open tab holds a connection, and the usual soft limit is only a thousand files. Gives as
/// many of those wanted as leave files enough for the database and the rest.
size_t allow_connections(size_t wanted) {
  constexpr size_t kSpareFiles = kMostDeclining + 128;
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
  getrlimit(RLIMIT_NOFILE, &files);
  const size_t room = files.rlim_cur - std::min<size_t>(kSpareFiles, files.rlim_cur / 2);
  if (room < wanted) {
    log_warning("few_connections", {{"most", static_cast<int64_t>(room)},
                                    {"fix", "raise the limit on open files: ulimit -Hn"}});
  }
  return std::min(room, wanted);
}

ServerOptions server_options(const Flags& flags) {
  ServerOptions options{.host = flags.host,
                        .port = flags.port,
                        .public_url = flags.public_url,
                        .dev = flags.dev,
                        .metrics_token = environment("DECANT_METRICS_TOKEN"),
                        .trusted_proxies = flags.trust_proxy,
                        .log_requests = flags.log_requests};
  options.rate_limit = flags.rate_limit.value_or(options.rate_limit);
  options.max_connections =
      allow_connections(flags.max_connections.value_or(options.max_connections));
  return options;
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

  const auto application = TRY(open_application(flags, stdout));
  const auto server = TRY(Server::start(*application, server_options(flags)));
  log_info("started", {{"url", server->url()}});
  fmt::print("listening on {}\n", server->url());
  std::fflush(stdout);

  const timespec between_looks{.tv_sec = flags.dev ? 0 : 3600, .tv_nsec = 80'000'000};
  while (sigtimedwait(&stopping, nullptr, &between_looks) < 0) {
    if (SaveTimes now = flags.dev ? save_times(flags.app) : SaveTimes(); now != saved) {
      saved = std::move(now);
      reload(flags, *application);
    }
  }
  log_info("stopping");
  server->stop();
  log_info("stopped");
  return {};
}

}  // namespace decant
