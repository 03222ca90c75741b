#include "identity/identity.hpp"

#include <set>

#include "base/ids.hpp"
#include "base/text.hpp"
#include "rows/finder.hpp"

namespace decant {

namespace {

std::set<std::string> entities_asked_about(const Spec& spec) {
  std::set<std::string> names;
  const auto gather = [&](const Predicate& predicate) {
    for (std::string& name : predicate.owned_entities()) {
      names.insert(std::move(name));
    }
  };
  for (const Persona& persona : spec.personas) {
    gather(persona.when);
  }
  for (const Shape& shape : spec.shapes) {
    gather(shape.suggest);
  }
  for (const Area& area : spec.areas) {
    gather(area.suggest);
  }
  return names;
}

}  // namespace

bool Identity::satisfies(const Predicate& predicate) const {
  return predicate.holds({
      .identity = {{"email", visitor.email.empty() ? Value() : Value(visitor.email)},
                   {"staff", staff},
                   {"role", role.empty() ? Value() : Value(role)},
                   {"cookie", !visitor.id.empty()}},
      .trail_length = visitor.turns,
      .trail_has =
          [&](std::string_view name, std::optional<Millis> within) {
            const auto mark = marks.find(name);
            return mark != marks.end() && (!within || now - mark->second <= *within);
          },
      .owns = [&](std::string_view entity) { return has(owns, entity); },
  });
}

Result<Identity> identify(Connection& connection, const Spec& spec, const Strings& staff,
                          std::string_view cookie, Instant now) {
  return identity_of(connection, spec, staff,
                     TRY(Visitors(connection).by_cookie(cookie_hash(cookie), now)), now);
}

Result<Identity> identity_of(Connection& connection, const Spec& spec, const Strings& staff,
                             std::optional<Visitor> visitor, Instant now) {
  Identity identity{.now = now};
  if (visitor) {
    identity.visitor = *std::move(visitor);
    identity.role = TRY(role_of(connection, spec, staff, identity.visitor.email));
    identity.staff = !identity.role.empty();
    identity.marks = TRY(Trail(connection, identity.visitor.id).marks());
    for (const std::string& entity : entities_asked_about(spec)) {
      const Viewer viewer = identity.viewer();
      if (!TRY(Finder(connection, spec, *spec.entity(entity), viewer).some("id", {}, 1)).empty()) {
        identity.owns.push_back(entity);
      }
    }
  }
  identity.persona = persona_of(spec, identity);
  return identity;
}

Result<std::string> role_of(Connection& connection, const Spec& spec, const Strings& staff,
                            const std::string& email) {
  if (email.empty() || has(staff, email) || spec.roles.empty()) {
    return !email.empty() && has(staff, email) ? std::string(kOwnerRole) : "";
  }
  const Viewer anyone;
  const Strings roles = TRY(Finder(connection, spec, *spec.entity(kColleague), anyone)
                                .some("role", {{"email", email}}, 1));
  return !roles.empty() && has(spec.roles, roles[0]) ? roles[0] : "";
}

Result<Strings> staff_addresses(Connection& connection, const Spec& spec, Strings staff) {
  if (spec.roles.empty()) {
    return staff;
  }
  const Viewer anyone;
  const Record told{{"role", Strings{std::string(kOwnerRole), "staff"}}};
  for (std::string& email : TRY(Finder(connection, spec, *spec.entity(kColleague), anyone)
                                    .some("email", told, INT32_MAX))) {
    if (!has(staff, email)) {
      staff.push_back(std::move(email));
    }
  }
  return staff;
}

const std::string& persona_of(const Spec& spec, const Identity& identity) {
  for (const Persona& persona : spec.personas) {
    if (identity.satisfies(persona.when)) {
      return persona.name;
    }
  }
  return spec.personas.back().name;
}

std::string new_cookie() {
  return random_id("", 40);
}

std::string cookie_hash(std::string_view cookie) {
  return sha256(cookie);
}

Result<> start_guest(Transaction& transaction, std::string_view id, std::string_view cookie,
                     Instant now) {
  Visitors visitors(transaction);
  TRY(visitors.add(id));
  return visitors.add_cookie(cookie_hash(cookie), id, now + kCookieLife);
}

}  // namespace decant
