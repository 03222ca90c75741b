// `decant serve`: answers until it is told to stop, and with `--dev` reloads on save.
#include <fmt/core.h>
#include <sys/resource.h>

#include <condition_variable>
#include <csignal>
#include <map>
#include <thread>

#include "base/log.hpp"
#include "base/text.hpp"
#include "cli/opening.hpp"
#include "http/server.hpp"
#include "net/url.hpp"
#include "spec/page_file.hpp"

namespace decant {

namespace {

using SaveTimes = std::map<Path, std::filesystem::file_time_type>;

/// When each file that a spec can be made of was saved.
const Strings kSpecFiles{"spec.json", "area.json", "connector.json", "examples.txt"};

SaveTimes save_times(const Path& folder) {
  SaveTimes times;
  std::error_code vanished;
  for (std::filesystem::recursive_directory_iterator entry(folder, vanished), end; entry != end;
       entry.increment(vanished)) {
    const Path& path = entry->path();
    const std::string name = path.filename();
    if (name.starts_with('.') || name == "data" || name == "static" || name == "node_modules") {
      entry.disable_recursion_pending();
    } else if (has(kSpecFiles, name) || is_page_file(path) || path.extension() == ".lua" ||
               path.extension() == ".sql") {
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
                        .log_requests = flags.log_requests};
  if (!flags.trust_proxy.empty()) {
    options.trusted_proxies = flags.trust_proxy == "none" ? "" : flags.trust_proxy;
  }
  options.rate_limit = flags.rate_limit.value_or(options.rate_limit);
  options.max_connections =
      allow_connections(flags.max_connections.value_or(options.max_connections));
  return options;
}

/// Whether a step or a rule sends mail, or visitors sign in, which mails them a code.
bool sends_mail(const Spec& spec) {
  const auto mails = [](std::string_view text) {
    return text.find("mail.send") != text.npos || text.find("identity.signIn") != text.npos;
  };
  const auto by_step = [&](const Shape& shape) {
    return std::ranges::any_of(shape.plan, mails, &Step::call);
  };
  const auto by_rule = [&](const Call& call) {
    const auto in_module = [&](const auto& module) { return mails(module.second); };
    return mails(call.source) || (call.modules && std::ranges::any_of(*call.modules, in_module));
  };
  return std::ranges::any_of(spec.shapes, by_step) || std::ranges::any_of(spec.calls, by_rule);
}

Result<> require_way_to_mail(const Flags& flags, const Spec& spec) {
  if (flags.dev || !environment("DECANT_SMTP_URL").empty() || !sends_mail(spec)) {
    return {};
  }
  const Result<UrlOrigin> bound =
      origin_of(has(flags.host, ':') ? "http://[" + flags.host + "]" : "http://" + flags.host);
  const std::string fix = "set DECANT_SMTP_URL and DECANT_MAIL_FROM, or try it with --dev";
  if (!flags.public_url.empty() || (bound && !bound->loopback())) {
    return Error{"not_configured",
                 "this application sends mail, and cannot serve the public with no way to: " + fix};
  }
  log_warning("no_mail", {{"fix", fix}});
  return {};
}

/// Lets the mail under way go out, but does not wait for a server that hangs.
void give_up_mail_soon(const std::stop_token& all_done, const std::stop_source& mail) {
  std::mutex unshared;
  std::unique_lock lock(unshared);
  std::condition_variable_any().wait_for(lock, all_done, std::chrono::seconds(2),
                                         [] { return false; });
  mail.request_stop();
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
  const std::shared_ptr<const Spec> spec = TRY(open_spec(flags));
  TRY(require_way_to_mail(flags, *spec));
  TRY(obtain_model(kPinnedEncoder, flags.model));
  std::ignore = obtain_model(kPinnedReranker, flags.reranker);
  if (!spec->languages.empty()) {
    std::ignore = obtain_model(kPinnedMultilingual, flags.multilingual);
  }
  sigset_t stopping;
  sigemptyset(&stopping);
  sigaddset(&stopping, SIGINT);
  sigaddset(&stopping, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &stopping, nullptr);
  std::ignore = std::signal(SIGPIPE, SIG_IGN);

  const std::stop_source mail;
  std::jthread grace;  // Outlives the application, which waits for its mail.
  const auto application = TRY(open_application(flags, stdout, mail.get_token()));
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
  grace = std::jthread(give_up_mail_soon, mail);
  server->stop();
  log_info("stopped");
  return {};
}

}  // namespace decant
