#include "cli/opening.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "app/model.hpp"
#include "base/log.hpp"
#include "base/terminal_text.hpp"
#include "base/text.hpp"
#include "encoder/encoder.hpp"
#include "encoder/reranker.hpp"
#include "rows/open.hpp"

namespace decant {

namespace {

constexpr auto kMailPatience = std::chrono::seconds(20);

/// Redraws one line on a terminal, and elsewhere prints a line for each tenth.
DownloadProgress progress_bar() {
  return [drawn = -1, terminal = isatty(STDERR_FILENO) == 1](uint64_t received,
                                                             uint64_t total) mutable {
    constexpr int kWidth = 40;
    const int percent = total == 0 ? 0 : static_cast<int>(received * 100 / total);
    if (const int step = terminal ? percent : percent / 10; std::exchange(drawn, step) != step) {
      fmt::print(stderr, "fetching the model [{:<{}}] {:3}% of {} MB{}",
                 std::string(percent * kWidth / 100, '#'), kWidth, percent, total / 1'000'000,
                 terminal && percent < 100 ? '\r' : '\n');
    }
  };
}

Result<std::function<Result<>(const Mail&)>> choose_mailer(const Flags& flags, std::FILE* dev_mail,
                                                           const std::stop_token& stop) {
  if (flags.dev) {
    return [dev_mail](const Mail& mail) {
      fmt::print(dev_mail, "mail to {}: {}\n{}\n", printable(mail.to), printable(mail.subject),
                 without_controls(mail.text));
      std::fflush(dev_mail);
      return Result<>();
    };
  }
  const MailSettings settings{environment("DECANT_SMTP_URL"), environment("DECANT_MAIL_FROM"),
                              stop};
  if (settings.url.empty()) {
    return [](const Mail&) -> Result<> {
      return Error{"bad_mail_settings", "set DECANT_SMTP_URL and DECANT_MAIL_FROM, or use --dev"};
    };
  }
  if (const Result<> checked = check_mail_settings(settings); !checked) {
    const char* variable = checked.error().field == "url" ? "DECANT_SMTP_URL" : "DECANT_MAIL_FROM";
    return Error{"bad_usage", fmt::format("{}: {}", variable, checked.error().message)};
  }
  return
      [settings](const Mail& mail) { return send_mail(settings, mail, Deadline(kMailPatience)); };
}

}  // namespace

Error report_faults(const Faults& faults, const Path& folder) {
  fmt::print(stderr, "{}", describe(faults, folder));
  return {"invalid_app", fmt::format("{} {} in {}", faults.size(),
                                     faults.size() == 1 ? "fault" : "faults", folder.string())};
}

Result<std::shared_ptr<const Spec>> open_spec(const Flags& flags) {
  const auto spec = load_application(flags.app);
  if (!spec) {
    return report_faults(spec.error(), flags.app);
  }
  return with_recorded_digits(*spec, database_of(**spec, flags.db));
}

Result<Path> obtain_model(const PinnedModel& model, const std::string& chosen) {
  Result<Path> found = find_model(model, chosen);
  return !found && found.error().code == "no_model" ? fetch_model(model, progress_bar()) : found;
}

Result<std::shared_ptr<const Encoder>> open_encoder(const Flags& flags) {
  return Encoder::load(TRY(obtain_model(kPinnedEncoder, flags.model)));
}

Result<std::shared_ptr<const Encoder>> open_multilingual(const Flags& flags, const Spec& spec) {
  if (spec.languages.empty()) {
    return std::shared_ptr<const Encoder>();
  }
  const Result<Path> folder = obtain_model(kPinnedMultilingual, flags.multilingual);
  // An application that lists no languages may have a locale only for its money and dates.
  if (!folder && folder.error().code == "no_model" && spec.languages.size() == 1) {
    log_warning("no_multilingual_model", {{"reason", folder.error().message}});
    return std::shared_ptr<const Encoder>();
  }
  return Encoder::load(TRY(folder));
}

Result<Models> open_models(const Flags& flags, const Spec& spec) {
  Models models{.encoder = TRY(open_encoder(flags)),
                .multilingual = TRY(open_multilingual(flags, spec))};
  const Result<Path> folder = obtain_model(kPinnedReranker, flags.reranker);
  if (!folder && folder.error().code == "no_model") {
    // A server with no way to the hub must still sell, so this is no error.
    log_warning("no_quoting", {{"reason", folder.error().message}});
    return models;
  }
  models.reranker = TRY(Reranker::load(TRY(folder)));
  return models;
}

std::optional<ScopeMode> scope_of(const Flags& flags) {
  const auto name = std::ranges::find(kScopeNames, flags.scope);
  return name == kScopeNames.end()
             ? std::nullopt
             : std::optional(static_cast<ScopeMode>(name - kScopeNames.begin()));
}

Result<std::unique_ptr<Application>> open_application(const Flags& flags, std::FILE* dev_mail,
                                                      const std::stop_token& stop_mail) {
  const auto spec = TRY(open_spec(flags));
  std::string staff = environment("DECANT_STAFF");
  std::ranges::replace_if(staff, [](char c) { return c == ' ' || c == ';'; }, ',');
  std::string url = flags.public_url.empty() ? fmt::format("http://{}:{}", flags.host, flags.port)
                                             : flags.public_url;
  url.erase(url.find_last_not_of('/') + 1);
  AppOptions options{.database = flags.db,
                     .scope = scope_of(flags),
                     .staff = split(staff, ','),
                     .send_mail = TRY(choose_mailer(flags, dev_mail, stop_mail)),
                     .url = url,
                     .capped = flags.rate_limit != 0};
  if (flags.cache_size) {
    options.cache_bytes = size_t{*flags.cache_size} << 20;
  }
  return Application::open(spec, TRY(open_models(flags, *spec)), options);
}

}  // namespace decant
