#include "http/panel.hpp"

#include "base/ids.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "html/assets.hpp"
#include "http/pages.hpp"
#include "http/routes.hpp"

namespace decant {

void take_panel(Request& request, const Spec& spec) {
  request.in_panel =
      !spec.settings.embed.empty() && request.target.starts_with(std::string(kPanelRoot) + "/");
  request.target.erase(0, request.in_panel ? kPanelRoot.size() : 0);
}

std::string visitors_cookie(const Request& request) {
  const std::string own = request.cookie(kCookieName);
  // An upload has one address, in the panel and outside it.
  const bool is_panels =
      request.in_panel || (own.empty() && request.path().starts_with("/-/files/"));
  return is_panels ? request.cookie(kPanelCookieName) : own;
}

std::string frame_ancestors(const Request& request, const Spec& spec) {
  return request.in_panel && !spec.settings.embed.empty() ? join(spec.settings.embed, " ")
                                                          : "'none'";
}

Task<Response> get_embed_script(const Exchange& exchange) {
  const Spec& spec = exchange.spec();
  if (spec.settings.embed.empty()) {
    co_return error_response(404, {"not_found", "the spec names no site in settings.embed"});
  }
  const Record given{{"origins", spec.settings.embed},
                     {"root", kPanelRoot},
                     {"accent", spec.business.accent},
                     {"title", spec.message("panel.title", {{"business", spec.business.name}})},
                     {"open", spec.message("panel.open")},
                     {"close", spec.message("panel.close")}};
  Response response{.type = "text/javascript",
                    .body = std::string(find_asset("embed.js")->bytes),
                    .cache = "public, max-age=300",
                    .vary = {"Accept-Language", "Cookie"}};
  replace_each(response.body, "\"$given\"", to_json(to_json(given)));
  response.fingerprint = sha256(response.body);
  co_return response;
}

}  // namespace decant
