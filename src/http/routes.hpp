// Every route's handler, and the function that picks one. The table is in routes.cpp.
#pragma once

#include "http/refusals.hpp"
#include "http/site.hpp"

namespace decant {

/// Never throws: what goes wrong is logged, and answered with a 500.
Task<Response> respond(Site& site, const Request& request);
/// The same for a request that is refused already, and may be only partly read.
Task<Response> respond(Site& site, const Request& request, const HttpRefusal& refusal);

Task<Response> get_address(const Exchange& exchange);
Task<Response> post_utter(const Exchange& exchange);
Task<Response> post_stream(const Exchange& exchange);
Task<Response> post_hook(const Exchange& exchange);
Task<Response> get_trail(const Exchange& exchange);
Task<Response> get_events(const Exchange& exchange);
Task<Response> get_health(const Exchange& exchange);
Task<Response> get_metrics(const Exchange& exchange);
Task<Response> get_asset(const Exchange& exchange);
Task<Response> get_colour(const Exchange& exchange);
Task<Response> get_static(const Exchange& exchange);
Task<Response> get_upload(const Exchange& exchange);
Task<Response> get_download(const Exchange& exchange);
Task<Response> get_sitemap(const Exchange& exchange);
Task<Response> get_robots(const Exchange& exchange);
Task<Response> get_language(const Exchange& exchange);
Task<Response> get_embed_script(const Exchange& exchange);
Task<Response> get_approval(const Exchange& exchange);
Task<Response> post_approval(const Exchange& exchange);
Task<Response> get_clients(const Exchange& exchange);
Task<Response> post_clients(const Exchange& exchange);
Task<Response> post_mcp(const Exchange& exchange);

/// What stands for an AI client's visitor in its headers, if anything does.
std::string_view mcp_credential(const Request& request);

}  // namespace decant
