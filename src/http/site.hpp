// What every route works with: the application as it is served, and the request in hand.
#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "app/application.hpp"
#include "html/templates.hpp"
#include "http/audience.hpp"
#include "http/mcp/questions.hpp"
#include "http/message.hpp"
#include "http/metrics.hpp"
#include "http/pacer.hpp"
#include "http/places.hpp"
#include "http/proxies.hpp"
#include "http/rates.hpp"
#include "http/server.hpp"

namespace decant {

struct Served;

inline constexpr std::string_view kCookieName = "decant";
inline constexpr std::string_view kPanelCookieName = "decant-panel";

/// Safe to use from any thread.
class Site {
 public:
  /// `templates` are those of `spec`. `origin` is the public URL, or else the bound one.
  Site(Application& served, ServerOptions given, std::string origin, Proxies trusted,
       const std::shared_ptr<const Spec>& spec, Templates templates);

  /// Reads them again if the spec was reloaded, or in development. The error is `bad_template`.
  Task<Result<Templates>> templates_for(std::shared_ptr<const Spec> spec);

  /// True at most once a minute for each topic, so that a flood does not flood the log too.
  bool is_news(const std::string& topic);

  Application& application;
  const ServerOptions options;
  const std::string origin;
  const Proxies proxies;
  Rates rates;
  Pacer pacer;
  Places connections;
  Places streams;
  Metrics metrics;
  Audience audience;
  OpenQuestions questions;
  std::atomic<size_t> event_streams = 0;
  std::atomic<Deadline> next_trial_write{Deadline(Millis(0))};
  std::atomic<bool> trial_write_failed = false;

 private:
  std::mutex mutex_;
  std::map<std::string, std::pair<std::shared_ptr<const Spec>, Templates>>
      templates_;  ///< By language.
  std::map<std::string, Deadline> quiet_until_;
};

/// The error is `bad_template`, and lists every fault.
Result<Templates> load_templates(const Spec& spec);

struct Exchange {
  Site& site;
  const Request& request;
  Edition edition;
  std::string cookie;
  std::string root;  ///< What this language's addresses start with.

  const Spec& spec() const { return *edition.spec; }
  Caller caller() const { return {cookie, site.proxies.client_of(request)}; }
  Engine& engine() const { return site.application.engine(); }

  /// Counts a turn that has ended, and charges what it stored to the address.
  void count(const Served& served) const;

  void set_cookie(Response& response, std::string_view name, std::string_view value) const;
  /// Has the browser hold `held` from now on, unless that is empty or it already does.
  void give_cookie(Response& response, const std::string& held) const;
};

}  // namespace decant
