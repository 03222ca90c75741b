#include "http/languages.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "http/negotiation.hpp"
#include "http/pages.hpp"
#include "http/panel.hpp"
#include "http/routes.hpp"
#include "present/address_query.hpp"

namespace decant {

namespace {

/// These are the same in every language.
constexpr std::array<std::string_view, 7> kUnrooted{
    "//", "/static/", "/-/assets/", "/-/files/", "/-/colour/", "/-/language/", "/-/clients"};

/// "es-MX" asks for "es", and "pt" for "pt-BR". The earlier of two that are liked alike wins.
const Language& accepted_language(std::string_view header, const Spec& spec) {
  const Language* best = spec.languages.data();
  double most = 0;
  for (const std::string& entry : split(lower(header.substr(0, 500)), ',')) {
    const std::string range(trim(split(entry, ';')[0]));
    const auto is_kin = [&](const Language& one) {
      return split(one.code, '-')[0] == split(range, '-')[0];
    };
    const auto kin = std::ranges::find_if(spec.languages, is_kin);
    if (const double quality = quality_of(entry, range);
        kin != spec.languages.end() && quality > most) {
      best = spec.language_coded(range) ? spec.language_coded(range) : &*kin;
      most = quality;
    }
  }
  return *best;
}

}  // namespace

void take_language(Request& request, const Spec& spec) {
  const size_t end = std::min(request.target.find_first_of("/?", 1), request.target.size());
  const Language* language = spec.languages.size() > 1 && request.target.starts_with('/')
                                 ? spec.language_coded(request.target.substr(1, end - 1))
                                 : nullptr;
  if (language) {
    request.language = language->code;
    request.target = (request.target[end] == '/' ? "" : "/") + request.target.substr(end);
  }
}

Spoken spoken_to(const Request& request, const Spec& spec) {
  const std::string panel(request.in_panel ? kPanelRoot : "");
  if (spec.languages.size() < 2) {
    return {"", panel};
  }
  const Language* chosen = spec.language_coded(request.cookie(kLanguageCookie));
  const Language* usual = &accepted_language(request.header("accept-language"), spec);
  const Language* named = spec.language_coded(request.language);
  const Language* language = named ? named : chosen ? chosen : usual;
  // The first language's links are bare, unless a bare one would lead to another.
  const bool is_bare =
      language == spec.languages.data() && language == usual && (!chosen || chosen == language);
  return {language->code, panel + (is_bare ? "" : "/" + lower(language->code))};
}

std::string with_root(std::string html, std::string_view root) {
  if (root.empty()) {
    return html;
  }
  // A visitor's own quotation marks have been escaped, so these are all attributes.
  std::string rooted;
  size_t done = 0;
  for (size_t at = html.find("=\"/"); at != std::string::npos; at = html.find("=\"/", at + 1)) {
    const std::string_view before = std::string_view(html).substr(0, at);
    const std::string_view path = std::string_view(html).substr(at + 2);
    const bool leads = before.ends_with(" href") || before.ends_with(" action") ||
                       before.ends_with(" data-address");
    if (leads && std::ranges::none_of(
                     kUnrooted, [&](std::string_view start) { return path.starts_with(start); })) {
      rooted.append(html, done, at + 2 - done).append(root);
      done = at + 2;
    } else if (leads && root.starts_with(kPanelRoot) && path.starts_with("/-/language/")) {
      rooted.append(html, done, at + 2 - done).append(kPanelRoot);
      done = at + 2;
    }
  }
  return rooted.append(html, done);
}

Task<Response> get_language(const Exchange& exchange) {
  const Spec& spec = exchange.spec();
  const Language* language =
      spec.language_coded(exchange.request.path().substr(sizeof "/-/language/" - 1));
  if (!language) {
    const Error error = not_found();
    co_return co_await refuse(exchange, 404, error);
  }
  std::string place = "/";
  for (const auto& [name, value] : pairs_in(exchange.request.target)) {
    const bool is_ours = value.starts_with('/') && !value.starts_with("//") && !has(value, '\\') &&
                         printable(value) == value;
    place = name == "to" && is_ours ? value : place;
  }
  Response response =
      redirect_response(303, std::string(exchange.request.in_panel ? kPanelRoot : "") +
                                 spec.root_of(language->code) + place);
  exchange.set_cookie(response, kLanguageCookie, language->code);
  co_return response;
}

}  // namespace decant
