// What an application has yet to say in each of its languages.
#pragma once

#include "db/store.hpp"
#include "spec/spec.hpp"

namespace decant {

struct Untranslated {
  std::string language;
  Strings texts;  ///< Of the spec, its rules and its templates.
  Strings rows;
  std::map<std::string, std::string> files;  ///< The text of each page and mail, by its path.
  Strings messages;                          ///< The keys of Decant's own.
};

/// With what the owner has translated in the browser. A language that lacks nothing is left out.
Result<std::vector<Untranslated>> find_untranslated(std::shared_ptr<const Spec> spec, Store& store);

/// A line for each key of a texts.json that is none of the application's texts.
Result<std::string> describe_unused(const Spec& spec);

/// A few lines for each language.
std::string describe(const std::vector<Untranslated>& all, const Path& folder);

/// Adds an empty entry for each text to the language's texts.json and rows.json, and says what
/// there is to do.
Result<std::string> add_blanks(const Spec& spec, const Untranslated& missing);

}  // namespace decant
