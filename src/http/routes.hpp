// Every route's handler, and the function that picks one. The table is in routes.cpp.
#pragma once

#include "http/site.hpp"

namespace decant {

/// Never throws: what goes wrong is logged, and answered with a 500.
Task<Response> respond(Site& site, const Request& request);

Task<Response> get_address(const Exchange& exchange);
Task<Response> post_utter(const Exchange& exchange);
Task<Response> post_stream(const Exchange& exchange);
Task<Response> post_hook(const Exchange& exchange);
Task<Response> get_trail(const Exchange& exchange);
Task<Response> get_events(const Exchange& exchange);
Task<Response> get_asset(const Exchange& exchange);
Task<Response> get_static(const Exchange& exchange);
Task<Response> get_sitemap(const Exchange& exchange);
Task<Response> get_robots(const Exchange& exchange);

}  // namespace decant
