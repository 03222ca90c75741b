// What the owner has changed of the site in the browser, which is laid over the spec.
#pragma once

#include <memory>

#include "db/store.hpp"
#include "spec/spec.hpp"

namespace decant {

struct SiteEdits {
  Record look;   ///< The one row of `siteLook`, or empty.
  Record texts;  ///< By a page's address.

  std::map<std::string, Translations::Texts> translations;  ///< By language.

  bool operator==(const SiteEdits&) const = default;
};

Result<SiteEdits> read_site_edits(Connection& connection, const Spec& spec);

std::shared_ptr<const Spec> with_site_edits(std::shared_ptr<const Spec> spec,
                                            const SiteEdits& edits);

}  // namespace decant
