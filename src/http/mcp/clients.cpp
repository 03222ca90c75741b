// The page on which a signed-in person makes and revokes the tokens of their AI clients.
#include "identity/clients.hpp"

#include "base/calendar.hpp"
#include "base/text.hpp"
#include "commit/commit.hpp"
#include "http/body.hpp"
#include "http/mcp/plain_page.hpp"
#include "http/pages.hpp"
#include "http/routes.hpp"
#include "run/run.hpp"

namespace decant {

namespace {

constexpr size_t kLongestClientName = 60;

/// `text` names a token to make, and `confirm` one to revoke. Gives what the page says of it.
Task<Result<Record>> change_tokens(const Exchange& exchange, const Identity& identity,
                                   Value posted) {
  const std::string name = shorten(printable(trim(posted["text"].text())), kLongestClientName);
  Record view;
  const Store::Write change = [&](Transaction& transaction) -> Result<> {
    if (name.empty()) {
      return revoke_token(transaction, identity, posted["confirm"].text());
    }
    const Result<std::string> secret = make_token(transaction, identity, name);
    if (!secret && secret.error().code != "refused") {
      return secret.error();
    }
    view = secret ? Record{{"secret", *secret}}
                  : Record{{"notice", exchange.spec().message("clients.too_many",
                                                              {{"most", kMostClientTokens}})}};
    return {};
  };
  const Result<> changed = co_await commit(exchange.site.application.services().store, change);
  co_return changed ? Result<Record>(view) : changed.error();
}

Task<Response> visit_clients(const Exchange& exchange, std::optional<Value> posted) {
  const Spec& spec = exchange.spec();
  Identity identity;
  Array tokens;
  const std::function<Result<>(Pass&)> list = [&](Pass& pass) -> Result<> {
    identity = pass.dialogue.identity;
    const auto held = tokens_of(pass.connection, identity);
    tokens.clear();
    for (const ClientToken& token : held ? *held : std::vector<ClientToken>()) {
      const Locale& locale = spec.business.locale;
      tokens.emplace_back(Record{{"id", token.id},
                                 {"name", token.name},
                                 {"made", locale.display(date_text(locale.date_at(token.made)))}});
    }
    return held ? Result<>() : held.error();
  };
  Result<> read = co_await exchange.engine().read_as(exchange.edition, exchange.cookie, list);
  // Signing in inside a panel does not do, since its host could lay a page of its own over this.
  if (read && (identity.visitor.email.empty() || exchange.request.in_panel)) {
    const std::string heading = spec.message("clients.heading");
    const std::string why = spec.message("clients.sign_in");
    co_return co_await plain_notice(exchange, heading, why, 403);
  }
  Result<Record> view = Record();
  if (read && posted) {
    view = co_await change_tokens(exchange, identity, *posted);
    read = co_await exchange.engine().read_as(exchange.edition, exchange.cookie, list);
  }
  if (!read || !view) {
    const Error error = read ? view.error() : read.error();
    co_return co_await fail(exchange, error);
  }
  view->merge({{"heading", spec.message("clients.heading")},
               {"clients", Record{{"url", exchange.site.origin + "/-/mcp"}, {"tokens", tokens}}}});
  co_return co_await plain_page(exchange, std::nullopt, *view);
}

}  // namespace

Task<Response> get_clients(const Exchange& exchange) {
  return visit_clients(exchange, std::nullopt);
}

Task<Response> post_clients(const Exchange& exchange) {
  const Result<Value> posted = read_form(exchange.request.body);
  return posted ? visit_clients(exchange, *posted) : refuse(exchange, 400, posted.error());
}

}  // namespace decant
