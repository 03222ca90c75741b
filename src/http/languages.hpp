// Which language a request is answered in, and keeping the visitor at its addresses.
#pragma once

#include "http/message.hpp"
#include "spec/spec.hpp"

namespace decant {

inline constexpr std::string_view kLanguageCookie = "decant_language";

/// Takes a leading "/es" off the target, if the application has that language.
void take_language(Request& request, const Spec& spec);

struct Spoken {
  std::string language;  ///< Empty if the application has only one.
  std::string root;      ///< What its links are to start with.
};

/// By the address, then the visitor's choice, then Accept-Language.
Spoken spoken_to(const Request& request, const Spec& spec);

/// With the root before each link, and each form's action, that leads to a place on this site.
std::string with_root(std::string html, std::string_view root);

}  // namespace decant
