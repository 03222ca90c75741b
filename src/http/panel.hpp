// The assistant on another site: the same pages under a root of their own, which may be framed.
#pragma once

#include "http/site.hpp"

namespace decant {

inline constexpr std::string_view kPanelRoot = "/-/panel";

/// Takes the panel's root off the target, if the spec lets any site show it.
void take_panel(Request& request, const Spec& spec);

/// A panel has a visitor of its own, so that no site frames a page of someone who signed in here.
std::string visitors_cookie(const Request& request);

/// The sources of Content-Security-Policy's `frame-ancestors`.
std::string frame_ancestors(const Request& request, const Spec& spec);

}  // namespace decant
