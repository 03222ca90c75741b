#include "http/site.hpp"

#include <fmt/core.h>

#include <thread>

#include "identity/identity.hpp"
#include "turn/engine.hpp"

namespace decant {

namespace {

/// A quarter of the machine, so that another visitor's turn nearly always finds a core free.
double cores_for_one_address(uint32_t rate_limit) {
  const double cores = std::max(1U, std::thread::hardware_concurrency());
  return cores / 4 * std::max(rate_limit, kUsualRate) / kUsualRate;
}

}  // namespace

Site::Site(Application& served, ServerOptions given, std::string origin, Proxies trusted,
           const std::shared_ptr<const Spec>& spec, Templates templates)
    : application(served),
      options(std::move(given)),
      origin(std::move(origin)),
      proxies(std::move(trusted)),
      rates(options.rate_limit),
      pacer(cores_for_one_address(options.rate_limit)),
      connections(options.max_connections),
      // A fifth of the connections is kept for pages and turns.
      streams(options.max_connections - options.max_connections / 5),
      audience(served.services().store),
      templates_{{spec->language, {spec, std::move(templates)}}} {}

Task<Result<Templates>> Site::templates_for(std::shared_ptr<const Spec> spec) {
  if (const std::scoped_lock lock(mutex_); templates_.contains(spec->language) &&
                                           templates_.at(spec->language).first == spec &&
                                           !options.dev) {
    co_return templates_.at(spec->language).second;
  }
  Result<Templates> loaded = Error{};
  const std::function<void()> load = [&] { loaded = load_templates(*spec); };
  co_await application.services().workers.run(load);
  if (loaded) {
    const std::scoped_lock lock(mutex_);
    templates_.insert_or_assign(spec->language, std::pair(spec, *loaded));
  }
  co_return loaded;
}

bool Site::is_news(const std::string& topic) {
  const std::scoped_lock lock(mutex_);
  const auto known = quiet_until_.find(topic);
  if (known != quiet_until_.end() && !known->second.passed()) {
    return false;
  }
  quiet_until_[topic] = Deadline(std::chrono::minutes(1));
  return true;
}

Result<Templates> load_templates(const Spec& spec) {
  const auto templates = Templates::load(spec);
  if (!templates) {
    return Error{"bad_template", describe(templates.error(), spec.folder)};
  }
  return *templates;
}

void Exchange::count(const Served& served) const {
  site.metrics.count_turn(served.reply);
  site.rates.count_stored(site.proxies.client_of(request), served.stored,
                          Deadline::Point::clock::now());
}

void Exchange::give_cookie(Response& response, const std::string& held) const {
  if (!held.empty() && held != cookie) {
    set_cookie(response, request.in_panel ? kPanelCookieName : kCookieName, held);
  }
}

void Exchange::set_cookie(Response& response, std::string_view name, std::string_view value) const {
  // A partitioned cookie is kept for each host site apart, so browsers do not count it as tracking.
  const char* reach = request.in_panel                    ? "None; Secure; Partitioned"
                      : site.origin.starts_with("https:") ? "Lax; Secure"
                                                          : "Lax";
  response.headers.emplace_back(
      "Set-Cookie", fmt::format("{}={}; Path=/; Max-Age={}; HttpOnly; SameSite={}", name, value,
                                std::chrono::seconds(kCookieLife).count(), reach));
}

}  // namespace decant
