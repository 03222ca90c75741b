// What the bot does after each intent and each form, worked out from its rules and stories.
#pragma once

#include "tools/rasa/project.hpp"

namespace decant::rasa {

struct Reaction {
  std::string file;
  Strings actions;          ///< Up to the form, if it starts one.
  std::string form;         ///< The one that it starts.
  bool has_rivals = false;  ///< Other stories go on in another way.
};

/// An intent or a form, and then each yes or no that was said after it.
using Cue = Strings;

struct Reactions {
  std::map<Cue, Reaction> to_intents;
  std::map<Cue, Reaction> to_forms;  ///< Once it is filled.
};

/// Whether the intent is a yes, a no or a cancellation, which means nothing by itself.
bool is_assent(const Intent& intent);

/// Of several, a rule wins, then a story's first turn, then the most frequent.
Reactions find_reactions(const Project& project);

}  // namespace decant::rasa
