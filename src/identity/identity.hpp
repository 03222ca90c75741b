// Who a cookie stands for, and which persona they are now.
#pragma once

#include <chrono>
#include <string>

#include "rows/rows.hpp"
#include "trail/trails.hpp"
#include "trail/visitors.hpp"

namespace decant {

inline constexpr std::chrono::days kCookieLife{365};

/// A visitor as they stand at one instant. A newcomer has an empty id.
struct Identity {
  Visitor visitor;
  bool staff = false;  ///< They have a role.
  Instant now;
  Marks marks;
  Strings owns;  ///< Of the entities that the spec's predicates ask about.
  std::string persona;
  std::string client;  ///< The address that this request came from. Empty in process and in jobs.

  std::string role;
  Record counts;  ///< By area, for those that have `counts`. Only a page's frame reads them.

  bool satisfies(const Predicate& predicate) const;
  bool may_use(const Shape& shape) const {
    return shape.allows(persona) && (!shape.for_owner || role == kOwnerRole);
  }
  Viewer viewer() const { return {visitor.id, visitor.email, {}, staff, persona, role}; }
};

/// `staff` lists, in lower case, the emails of those who are owners whatever the rows say.
Result<Identity> identify(Connection& connection, const Spec& spec, const Strings& staff,
                          std::string_view cookie, Instant now);

Result<Identity> identity_of(Connection& connection, const Spec& spec, const Strings& staff,
                             std::optional<Visitor> visitor, Instant now);

/// Empty for someone who has none.
Result<std::string> role_of(Connection& connection, const Spec& spec, const Strings& staff,
                            const std::string& email);
/// Who gets the mail to "staff": the owners, and those whose role has that name.
Result<Strings> staff_addresses(Connection& connection, const Spec& spec, Strings staff);

/// The first persona whose condition holds.
const std::string& persona_of(const Spec& spec, const Identity& identity);

std::string new_cookie();

/// What the store and its change feed know a cookie by.
std::string cookie_hash(std::string_view cookie);

Result<> start_guest(Transaction& transaction, std::string_view id, std::string_view cookie,
                     Instant now);

}  // namespace decant
