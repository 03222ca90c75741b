// One turn as it takes form: patches for programs, or HTML for the page's script.
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/this_coro.hpp>

#include "base/json.hpp"
#include "http/body.hpp"
#include "http/languages.hpp"
#include "http/negotiation.hpp"
#include "http/pages.hpp"
#include "http/routes.hpp"
#include "pour/encoding.hpp"

namespace decant {

namespace {

constexpr std::string_view kPatchLines = "application/x-ndjson";
constexpr std::string_view kPageLines = "application/vnd.decant.page+ndjson";

/// A page that is whole this soon goes out in one piece, which spares the eye a flicker.
constexpr Millis kGrace{100};

/// Shared by the turn and the connection, which run on one strand. The turn goes on to its end
/// even if the connection does not.
class Pouring {
 public:
  Pouring(const Exchange& exchange, Value shown)
      : request_(exchange.request),
        exchange_{exchange.site, request_, exchange.edition, exchange.cookie, exchange.root},
        shown_(std::move(shown)) {}

  static Task<> run(std::shared_ptr<Pouring> self, Input input) {
    const Exchange& exchange = self->exchange_;
    const Progress progress = [self](const Reply& reply, const std::string& cookie) {
      self->note(Served{.reply = reply, .cookie = cookie});
    };
    Result<Served> served = Error{};
    try {
      const Caller caller = exchange.caller();
      served = co_await exchange.engine().turn(exchange.edition, caller, input, progress);
    } catch (const std::exception& exception) {
      served = Error{"exception", exception.what()};
    }
    if (served) {
      exchange.count(*served);
    }
    self->ended_ = true;
    self->note(std::move(served));
  }

  /// Waits until there is something to say. With `until`, it waits that long for the end.
  Task<> await_news(Deadline until = Deadline(Millis(0))) {
    while (!ended_ && !(news_ && until.passed())) {
      const Deadline deadline = news_ ? until : Deadline();
      co_await bell_.wait(deadline);
    }
  }

  const Result<Served>& latest() const { return latest_; }

  Task<std::string> next_patches() {
    std::string lines;
    while (lines.empty()) {
      // Not in the loop's condition, where g++ 12 would await it without short-circuiting.
      if (!co_await take_news()) {
        break;
      }
      if (!latest_) {
        const Record failure{
            {"op", "add"}, {"path", "/state/error"}, {"value", told(latest_.error())}};
        co_return to_json(failure) + "\n";
      }
      Value pour = encode(latest_->reply.pour);
      for (const Value& patch : patches_between(shown_, pour)) {
        lines += to_json(patch) + "\n";
      }
      shown_ = std::move(pour);
    }
    co_return lines;
  }

  /// `{pour}` while parts are awaited, and then `{page}` or `{error}`.
  Task<std::string> next_page() {
    if (!co_await take_news()) {
      co_return "";
    }
    const Result<Served> served = latest_;
    const char* key = ended_ ? "page" : "pour";
    Result<std::string> html = served ? Result<std::string>("") : served.error();
    if (served) {
      html = co_await render(*served, ended_);
    }
    const Record line = html ? Record{{key, *html}} : Record{{"error", told(html.error())}};
    co_return to_json(line) + "\n";
  }

 private:
  void note(Result<Served> served) {
    latest_ = std::move(served);
    news_ = true;
    bell_.ring();
  }

  /// False once the end has been taken.
  Task<bool> take_news() {
    co_await await_news();
    co_return std::exchange(news_, false);
  }

  Task<Result<std::string>> render(const Served& served, bool whole) {
    if (whole) {
      const std::string nowhere;
      const Result<Html> page = co_await page_of(exchange_, served, nowhere);
      co_return page ? Result<std::string>(page->text) : page.error();
    }
    const Result<Templates> templates =
        co_await exchange_.site.templates_for(exchange_.edition.spec);
    if (!templates) {
      co_return templates.error();
    }
    co_return with_root(render_pour(*templates, exchange_.spec(), served.reply), exchange_.root);
  }

  static Record told(const Error& error) {
    const Error shown = logged(error);
    return {{"code", shown.code}, {"message", shown.message}};
  }

  Request request_;
  Exchange exchange_;
  Value shown_;
  Result<Served> latest_ = Error{};
  bool news_ = false;
  bool ended_ = false;
  Bell bell_;
};

}  // namespace

Task<Response> post_stream(const Exchange& exchange) {
  const Result<Posted> posted = read_posted(exchange.request, exchange.spec());
  if (!posted) {
    co_return co_await refuse(exchange, status_of_mistake(posted.error()), posted.error());
  }
  const bool for_page = preferred_type(exchange.request, {kPatchLines, kPageLines}) == kPageLines;
  const auto pouring = std::make_shared<Pouring>(exchange, posted->shown);
  const auto strand = co_await boost::asio::this_coro::executor;
  boost::asio::co_spawn(strand, Pouring::run(pouring, posted->input),
                        [](const std::exception_ptr& /*run catches its own*/) {});

  // The headers wait for the first news, which brings the cookie or a reason to refuse.
  const Deadline grace(for_page ? kGrace : Millis(0));
  co_await pouring->await_news(grace);
  const Result<Served>& first = pouring->latest();
  if (!first) {
    co_return co_await fail(exchange, first.error());
  }
  Response response{.type = std::string(for_page ? kPageLines : kPatchLines)};
  response.headers.emplace_back("Decant-Turn", first->reply.turn);
  exchange.give_cookie(response, first->cookie);
  response.more = [pouring, for_page] {
    return for_page ? pouring->next_page() : pouring->next_patches();
  };
  co_return response;
}

}  // namespace decant
