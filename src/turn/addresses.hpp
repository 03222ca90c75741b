// Which shape lives at a path, and every path that has one.
#pragma once

#include <string>

#include "db/store.hpp"

namespace decant {

struct Located {
  const Shape* shape = nullptr;  ///< Null if nothing lives here.
  Record args;
  std::string moved_to;  ///< Set, with no shape, for an old name.
};

/// `target` is a path as a URL spells it, and may end in a query, of which only arguments count.
/// Rows are found as a stranger would find them, so that an address is the same for everybody.
Result<Located> locate(Connection& connection, const Spec& spec, std::string_view target);

/// The target without the part of its query that does not count.
std::string canonical_target(const Spec& spec, std::string_view target);

/// The paths that a stranger can open, `/` first: `most` of them, after skipping `offset`.
struct Sitemap {
  Strings paths;
  int64_t total = 0;
};
Result<Sitemap> list_addresses(Connection& connection, const Spec& spec, int64_t offset,
                               int64_t most);

}  // namespace decant
