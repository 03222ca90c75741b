#include "http/mcp/plain_page.hpp"

#include "html/page.hpp"
#include "http/pages.hpp"
#include "plan/drafts.hpp"

namespace decant {

Task<Response> plain_page(const Exchange& exchange, std::optional<Reply> reply, Record view,
                          int status) {
  const Spec& spec = exchange.spec();
  const Result<Templates> templates = co_await exchange.site.templates_for(exchange.edition.spec);
  if (!templates || exchange.request.in_panel) {
    const Error error = templates ? not_found() : logged(templates.error());
    co_return co_await refuse(exchange, templates ? 404 : 500, error);
  }
  view.merge({{"language", spec.business.locale.tag()},
              {"business", spec.business.name},
              {"styles", templates->style_sheets()},
              {"pour", reply ? render_pour(*templates, spec, *reply) : ""}});
  co_return Response{.status = status,
                     .type = std::string(kHtmlType),
                     .body = templates->render("apart", "", view)};
}

Task<Response> plain_notice(const Exchange& exchange, std::string heading, std::string text,
                            int status) {
  Record view{{"heading", std::move(heading)}, {"notice", std::move(text)}};
  if (const Shape* way_in = status == 403 ? sign_in_shape(exchange.spec()) : nullptr) {
    view.set("signIn", Record{{"shape", way_in->name}, {"label", way_in->label}});
  }
  return plain_page(exchange, std::nullopt, view, status);
}

}  // namespace decant
