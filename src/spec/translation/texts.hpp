// The texts of an application that can be translated.
#pragma once

#include <functional>

#include "spec/spec.hpp"

namespace decant {

/// Visits each wording in the spec itself. Those that Decant makes of them are not among these.
void for_each_wording(Spec& spec, const std::function<void(std::string&)>& visit);

/// Those, then what its rules give to `t`, its mail and its pages. Each once, in order.
Strings texts_of(const Spec& spec);

/// Whether the language is English and the text is too, as one that the first language translates
/// is taken to be.
bool is_english_already(const Spec& spec, const Language& language, const std::string& text);

/// Each `$name`, `{name` and `{{name}}`, sorted.
Strings placeholders_in(std::string_view text);
/// Whether a translation shows the same values as its source, and no others.
bool keeps_names(std::string_view source, std::string_view translation);

/// Has what a language lacks taken from the first. English lacks nothing that Decant says.
void fall_back_on_first(std::vector<Language>& languages);

}  // namespace decant
