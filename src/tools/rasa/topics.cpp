// What becomes of each intent and form: a shape, sentences to refuse, or nothing.
#include <fmt/core.h>

#include "base/text.hpp"
#include "language/words.hpp"
#include "tools/rasa/bot.hpp"

namespace decant::rasa {

namespace {

/// With no rule or story for it, an intent is answered by the response that has its name.
Reaction reaction_to(const Bot& bot, const Intent& intent) {
  const std::string group = intent.name.substr(0, intent.name.find('/'));
  const std::string own = "utter_" + intent.name;
  const Strings of_group{"utter_" + group, "respond_" + group};
  for (const std::string& name : {intent.name, group}) {
    if (const auto found = bot.reactions.to_intents.find({name});
        found != bot.reactions.to_intents.end()) {
      Reaction reaction = found->second;
      for (std::string& action : reaction.actions) {
        action = has(of_group, action) ? own : action;
      }
      return reaction;
    }
  }
  return {intent.file, Strings(bot.project.responses.contains(own) ? 1 : 0, own)};
}

/// Whether it only gives values, as answers to a form do.
bool only_informs(const Intent& intent) {
  const auto count = std::ranges::count_if(intent.examples, [](const Annotated& example) {
    size_t marked = 0;
    for (const Annotation& annotation : example.annotations) {
      marked += annotation.end - annotation.begin;
    }
    return marked * 2 > example.text.size();
  });
  return intent.name == "inform" || count * 2 > std::ssize(intent.examples);
}

/// Why Decant needs no shape for the intent, or nothing.
std::string built_in_way(const Bot& bot, const Intent& intent, const Reaction& reaction) {
  const bool is_answered = !reaction.actions.empty() || !reaction.form.empty();
  if (among(intent.name, "nlu_fallback restart back session_start")) {
    return "Decant has its own fallback, sessions and way back";
  }
  if (is_assent(intent)) {
    return "Decant reads yes, no and cancel in forms and confirmations";
  }
  if (!is_answered && is_courtesy(intent)) {
    return "Decant answers greetings, thanks and farewells";
  }
  if (!is_answered && !bot.project.forms.empty() && only_informs(intent)) {
    return "a form reads its own answers";
  }
  return {};
}

void add_intent(Bot& bot, const Intent& intent) {
  const Reaction reaction = reaction_to(bot, intent);
  const bool is_group = std::ranges::any_of(bot.project.intents, [&](const Intent& other) {
    return other.name.starts_with(intent.name) && other.name[intent.name.size()] == '/';
  });
  if (intent.name == "out_of_scope") {
    for (const Annotated& example : intent.examples) {
      bot.unsupported.push_back(as_example(example, [](const Annotation&) { return ""; }));
    }
    return;
  }
  if (const std::string way = built_in_way(bot, intent, reaction); !way.empty()) {
    bot.leave(intent.file, fmt::format("the intent `{}` needs no shape: {}", intent.name, way));
    return;
  }
  if (intent.examples.empty() &&
      (is_group || (reaction.actions.empty() && reaction.form.empty()))) {
    if (!is_group) {
      bot.leave(intent.file, fmt::format("the intent `{}` has no examples and no answer, and was "
                                         "left out",
                                         intent.name));
    }
    return;
  }
  if (intent.examples.empty()) {
    bot.leave(
        intent.file,
        fmt::format("the intent `{}` has no examples, so only a button reaches it", intent.name));
  }
  if (reaction.form.empty()) {
    bot.topics.push_back(
        {.file = intent.file, .intents = {&intent}, .cue = {intent.name}, .reaction = reaction});
    return;
  }
  Topic& topic =
      *std::ranges::find(bot.topics, named(bot.project.forms, reaction.form), &Topic::form);
  topic.introduction = topic.intents.empty() ? reaction.actions : topic.introduction;
  topic.file = topic.intents.empty() ? intent.file : topic.file;
  topic.intents.push_back(&intent);
  if (reaction.has_rivals) {
    bot.leave(reaction.file,
              fmt::format("`{}` is answered in several ways, by what came before. It "
                          "now always opens `{}`",
                          intent.name, reaction.form));
  }
}

/// A shape for each yes or no that a story answers after this topic, unless it starts a form.
void add_follow_ups(Bot& bot, const Topic& topic) {
  const auto& all = topic.follows_form ? bot.reactions.to_forms : bot.reactions.to_intents;
  for (auto next = all.upper_bound(topic.cue); next != all.end() && next->first[0] == topic.cue[0];
       ++next) {
    const auto& [cue, reaction] = *next;
    if (reaction.form.empty()) {
      const std::string answers = join(Strings(cue.begin() + 1, cue.end()), "_");
      bot.topics.push_back({.name = bot.names.claim(topic.name + "_" + answers, "intent"),
                            .title = topic.title,
                            .file = reaction.file,
                            .cue = cue,
                            .follows_form = topic.follows_form,
                            .reaction = reaction});
    }
  }
}

}  // namespace

void choose_topics(Bot& bot) {
  for (const Form& form : bot.project.forms) {
    const auto filled = bot.reactions.to_forms.find({form.name});
    bot.topics.push_back(
        {.file = form.file,
         .form = &form,
         .cue = {form.name},
         .follows_form = true,
         .reaction = filled == bot.reactions.to_forms.end() ? Reaction() : filled->second});
  }
  for (const Intent& intent : bot.project.intents) {
    add_intent(bot, intent);
  }
  const size_t count = bot.topics.size();
  for (size_t index = 0; index < count; ++index) {
    Topic& topic = bot.topics[index];
    const std::string& name = topic.intents.empty() ? topic.cue[0] : topic.intents[0]->name;
    topic.name = bot.names.claim(name, "intent");
    topic.title = title_of(name.substr(name.find('/') + 1));
    add_follow_ups(bot, topic);
  }
}

}  // namespace decant::rasa
