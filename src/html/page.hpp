// A reply as a web page.
#pragma once

#include <span>
#include <string>

#include "html/templates.hpp"
#include "identity/identity.hpp"
#include "pour/pour.hpp"

namespace decant {

struct Page {
  const Spec& spec;
  const Reply& reply;
  const Identity& identity;
  const std::vector<Turn>& trail;  ///< For the rail, oldest first.
  std::string origin;              ///< "https://shop.example"
  /// The path that shows this to everybody. Empty for a turn or an error, which nobody indexes.
  std::string canonical;
  std::span<const Reply> notifications;
};

struct Html {
  std::string text;
  /// The same for two pages that differ only in the timings on the verify strip.
  std::string fingerprint;
};

/// The part of a page that does not depend on who sees it.
struct PageContent {
  std::string pour;
  std::string verify;
  Record metadata;
  std::string fingerprint;
};
PageContent render_content(const Templates& templates, const Page& page);

Html render_page(const Templates& templates, const Page& page, const PageContent& content);
Html render_page(const Templates& templates, const Page& page);

/// The pour alone, as the page holds it, for showing a turn that is still under way.
std::string render_pour(const Templates& templates, const Spec& spec, const Reply& reply);

}  // namespace decant
