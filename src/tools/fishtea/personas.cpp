// Personas, and the facts in their conditions that Decant has otherwise or not at all.
#include <fmt/core.h>

#include "base/text.hpp"
#include "tools/fishtea/flat.hpp"

namespace decant {

namespace {

/// The flat `identity.cookie` is a string or null. Decant's is true or false.
void carry_cookie(std::string& when) {
  constexpr std::string_view kFact = "identity.cookie";
  for (size_t at = when.find(kFact); at != std::string::npos; at = when.find(kFact, at + 1)) {
    const size_t after = when.find_first_not_of(" !=", at + kFact.size());
    const size_t before = at == 0 ? std::string::npos : when.find_last_not_of(" !=", at - 1);
    if (after != std::string::npos && when.compare(after, 4, "null") == 0) {
      when.replace(after, 4, "false");
    } else if (before != std::string::npos && when.substr(0, before + 1).ends_with("null")) {
      when.replace(before - 3, 4, "false");
      ++at;
    }
  }
}

/// Follows the names that have changed. What no longer exists is on nobody's trail.
void carry_trail_names(Flat& flat, const std::string& where, std::string& when) {
  constexpr std::string_view kCall = "trail.has(";
  for (size_t at = when.find(kCall); at != std::string::npos; at = when.find(kCall, at + 1)) {
    const size_t begin = when.find_first_of("'\"", at) + 1;
    const size_t end = when.find_first_of("'\"", begin);
    const size_t close = when.find(')', end);
    if (begin == 0 || close == std::string::npos) {
      return;
    }
    const std::string name = when.substr(begin, end - begin);
    if (flat.old["shapes"].record().contains(name)) {
      when.replace(begin, name.size(), shape_name_for(flat, name));
    } else if (flat.call_names.contains(name)) {
      when.replace(begin, name.size(), flat.call_names[name]);
    } else if (!flat.old["entities"].record().contains(name)) {
      when.replace(at, close + 1 - at, "false");
      flat.leave(where, fmt::format("'{}' is no shape, call or entity, so no trail has it", name));
    }
  }
}

std::string carry_condition(Flat& flat, const std::string& where, std::string when) {
  replace_each(when, "===", "==");
  replace_each(when, "!==", "!=");
  carry_cookie(when);
  if (replace_each(when, "identity.customerId", "identity.email")) {
    flat.leave(where, "identity.customerId became identity.email, which anyone has who signs in");
  }
  if (replace_each(when, "identity.issuedUrl", "null")) {
    flat.leave(where, "identity.issuedUrl became null, since no address identifies a visitor");
  }
  carry_trail_names(flat, where, when);
  return when;
}

}  // namespace

void carry_personas(Flat& flat) {
  std::string catch_all;
  for (const auto& [name, old] : flat.old["personas"].record()) {
    const std::string where = "personas." + name;
    const Value& given = old.is<Record>() ? old["when"] : old;
    const std::string when = given.is<std::string>() ? carry_condition(flat, where, given.text())
                             : given == Value(false) ? "false"
                                                     : "true";
    Record persona;
    set_given(persona, "doc", old["doc"]);
    persona.set("when", when);
    flat.section("personas").set(name, persona);
    if (!catch_all.empty()) {
      flat.leave(where,
                 fmt::format("never applies, since {} comes first and always does", catch_all));
    } else if (trim(when) == "true") {
      catch_all = name;
    }
  }
  if (catch_all.empty() && flat.old["personas"].truthy()) {
    flat.leave("personas", "a visitor who fits none of them is now the persona \"stranger\"");
  }
}

}  // namespace decant
