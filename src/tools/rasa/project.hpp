// A Rasa 2 or 3 project, as its files give it.
#pragma once

#include <map>

#include "base/files.hpp"
#include "tools/conversion.hpp"
#include "tools/rasa/annotation.hpp"

namespace decant::rasa {

/// In one file's `nlu`, `intents` or `actions`.
inline constexpr size_t kMostItems = 10'000;

/// Each `file` is relative to the project.
struct Intent {
  std::string name;  ///< "faq/hours" for one of a retrieval intent's.
  std::string file;  ///< Where its first examples are, or else where it is declared.
  std::vector<Annotated> examples;
};

/// How a slot is filled.
struct Mapping {
  std::string type;  ///< Such as from_entity or from_text.
  std::string entity;
  std::string role;
  std::string value;  ///< What from_intent sets.
};

struct Slot {
  std::string name;
  std::string file;
  std::string type;
  Strings values;
  std::string initial;
  std::vector<Mapping> mappings;
};

struct Form {
  std::string name;
  std::string file;
  std::vector<Slot> slots;  ///< Only their names, and the mappings that Rasa 2 keeps in the form.
};

struct Button {
  std::string title;
  std::string payload;
  std::string url;
};

struct Variation {
  std::string text;
  std::string image;
  std::vector<Button> buttons;
  bool is_conditional = false;  ///< For one channel, or for some values of slots.
  Strings other_keys;           ///< Such as custom.
};

struct Response {
  std::string file;
  std::vector<Variation> variations;
};

/// A synonym's other words, a lookup table's entries or a regex's patterns.
struct Listing {
  std::string file;
  Strings entries;
};

struct StoryStep {
  enum class Kind { intent, action, loop, checkpoint };
  Kind kind = Kind::intent;
  Strings names;  ///< Several for an `or`. None for a loop that ends, or a message with no intent.
};

/// A story or a rule.
struct Story {
  std::string file;
  bool is_rule = false;
  bool is_conditional = false;
  std::vector<StoryStep> steps;
};

struct Project {
  Path folder;
  std::string language;
  std::vector<Intent> intents;
  std::vector<Slot> slots;
  std::vector<Form> forms;
  std::vector<Story> stories;
  std::map<std::string, Response> responses;
  std::map<std::string, Listing> synonyms;  ///< By the value that they stand for.
  std::map<std::string, Listing> lookups;
  std::map<std::string, Listing> regexes;
  std::map<std::string, std::string> actions;  ///< The custom ones, each with its file.
  std::vector<Leftover> leftovers;

  /// Adds it if it is new.
  Intent& intent(const std::string& name, const std::string& file);
};

/// The error names the file at fault, or says why the folder is no project.
Result<Project> read_project(const Path& folder);

/// Each takes the keys that it knows from one file's document.
Result<> read_domain(const Value& document, const std::string& file, Project& project);
Result<> read_nlu(const Value& document, const std::string& file, Project& project);
Result<> read_stories(const Value& document, const std::string& file, Project& project);

/// The error for a part of a file that is not what Rasa's format has there.
Error misshapen(const Project& project, const std::string& file, const std::string& part,
                const std::string& expected);

}  // namespace decant::rasa
