// A Rasa project on its way to an application, and the steps that take it there.
#pragma once

#include <deque>
#include <set>

#include "tools/rasa/reactions.hpp"

namespace decant::rasa {

/// Gives out names that a spec accepts, each once whatever its case.
class Names {
 public:
  /// The default leaves room for endings within the limit on an entity's or a call's name.
  explicit Names(size_t longest = 30) : longest_(longest) {}

  void reserve(std::string_view name);
  /// `wanted` in camelCase, or `fallback` if it has no Latin letters. If that is taken, `fallback`
  /// is added to it, and then a number.
  std::string claim(std::string_view wanted, const std::string& fallback);

 private:
  size_t longest_;
  std::set<std::string> taken_;
};

/// A slot or an entity, as a shape takes it.
struct Argument {
  std::string name;
  Slot slot;
  Record field;  ///< Its declaration, in the long form.
  /// Of an open text: the value for each of its other words, which are in lower case.
  std::map<std::string, std::string> synonyms;

  bool takes(const Annotation& annotation) const;
};

/// A shape to be.
struct Topic {
  std::string name;
  std::string title;  ///< Its name in Rasa, as words.
  std::string file;
  std::vector<const Intent*> intents;
  const Form* form = nullptr;
  Cue cue;
  bool follows_form = false;  ///< Whether the cue starts with a form.
  Reaction reaction;          ///< Its answer; a form's, once it is filled.
  Strings introduction;       ///< The actions before a form.
  std::vector<Argument> arguments;
  std::string entity;  ///< Where a form's answers are stored.
  std::string area;
  Record shape;
};

struct Bot {
  Project project;
  Reactions reactions;
  Names names{80};  ///< Of shapes and areas.
  std::deque<Topic> topics;
  Strings unsupported;
  Record entities;
  Record files;  ///< Of the application, by path.
  /// The responses, synonyms, lookup tables and regexes that were carried over.
  std::set<const void*> carried;

  /// Adds a leftover, unless it is there.
  void leave(const std::string& file, const std::string& what);
  /// The shape that an intent leads to, or null.
  const Topic* topic_of(const std::string& intent) const;
  const Topic* topic_of_form(const std::string& form) const;

 private:
  std::set<std::string> left_;
};

/// bot.cpp. "ask_opening-hours" is "Ask opening hours".
std::string title_of(std::string_view name);
/// Whether more than half of its examples greet, thank or say goodbye.
bool is_courtesy(const Intent& intent);

/// topics.cpp. Decides what becomes of each intent and form.
void choose_topics(Bot& bot);

/// arguments.cpp. A form's slots, or the entities in an intent's examples.
void choose_arguments(Bot& bot, Topic& topic);

/// wording.cpp. The text, such that a spec reads no reference in it.
std::string as_label(std::string_view text);
/// The variation that suits the shape best, or null if there is no such response.
const Variation* choose_variation(Bot& bot, const Topic& topic, const std::string& response);
/// A variation as Markdown for `say`, with each {slot} as a reference.
std::string as_say(Bot& bot, const Topic& topic, const std::string& response,
                   const Variation& variation);
/// A variation as plain text, for a form's question.
std::string as_question(Bot& bot, const std::string& response, const Variation& variation);

/// answers.cpp. Gives the shape its `say` and `next`. Needs every topic's arguments.
void carry_answer(Bot& bot, Topic& topic);

/// forms.cpp. Makes the shape a write, and adds the entity that it writes.
void carry_form(Bot& bot, Topic& topic);

/// areas.cpp. Adds each area's files, and gives the spec's `shapes`.
Record carry_areas(Bot& bot);

/// report.cpp. Adds a leftover for all that no step carried, and gives the report in Markdown.
std::string report(Bot& bot);

}  // namespace decant::rasa
