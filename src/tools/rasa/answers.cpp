// A shape's answer: its responses as `say`, and their buttons and follow-ups as hops.
// A hop that has `args`, even none, is a button on the answer and not a chip among its siblings.
#include <fmt/core.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "spec/expression.hpp"
#include "tools/rasa/bot.hpp"

namespace decant::rasa {

namespace {

/// The shape that a yes or no leads to from this one, or null.
const Topic* follow_up(const Bot& bot, const Topic& topic, const std::string& assent) {
  Cue cue = topic.cue;
  cue.push_back(assent);
  const auto& all = topic.follows_form ? bot.reactions.to_forms : bot.reactions.to_intents;
  if (const auto found = all.find(cue); found != all.end() && !found->second.form.empty()) {
    return bot.topic_of_form(found->second.form);
  }
  const auto found = std::ranges::find_if(bot.topics, [&](const Topic& other) {
    return other.cue == cue && other.follows_form == topic.follows_form;
  });
  return found == bot.topics.end() ? nullptr : &*found;
}

/// A payload is "/intent{entities}", or words that the bot would have classified.
std::string intent_of(const Project& project, std::string_view payload) {
  if (payload.starts_with('/')) {
    return std::string(trim(payload.substr(1, payload.find('{') - 1)));
  }
  const std::string words = lower(payload);
  for (const Intent& intent : project.intents) {
    if (std::ranges::any_of(intent.examples, [&](const Annotated& example) {
          return example.text.size() == words.size() && lower(example.text) == words;
        })) {
      return intent.name;
    }
  }
  return {};
}

Record arguments_in(std::string payload, const Topic& target) {
  payload.erase(0, payload.find('{'));
  if (payload.starts_with("{{")) {
    replace_each(payload, "{{", "{");
    replace_each(payload, "}}", "}");
  }
  Record args;
  const Result<Value> entities = parse_json(payload);
  for (const auto& [entity, value] : entities ? entities->record() : Record()) {
    for (const Argument& argument : target.arguments) {
      if (argument.takes({.entity = entity}) && names_used(value).empty()) {
        args.set(argument.name, value);
        break;
      }
    }
  }
  return args;
}

/// Adds a hop for each button, and gives the intents that they stand for.
Strings carry_buttons(Bot& bot, const Topic& topic, const std::string& response,
                      const Variation& variation, Array& hops) {
  Strings intents;
  for (const Button& button : variation.buttons) {
    const std::string intent = intent_of(bot.project, trim(button.payload));
    const Topic* target = follow_up(bot, topic, intent);
    target = target ? target : bot.topic_of(intent);
    if (target) {
      Record hop{{"shape", target->name}};
      set_given(hop, "label", as_label(button.title));
      hop.set("args", arguments_in(button.payload, *target));
      hops.emplace_back(hop);
      intents.push_back(intent);
    } else if (button.url.empty()) {
      bot.leave(bot.project.responses.at(response).file,
                fmt::format("the button \"{}\" of `{}` leads to no shape. Add it to the `next` of "
                            "`{}`",
                            button.title, response, topic.name));
    }
  }
  return intents;
}

void carry_follow_ups(Bot& bot, const Topic& topic, const Strings& have_buttons, Array& hops) {
  const auto& all = topic.follows_form ? bot.reactions.to_forms : bot.reactions.to_intents;
  for (auto next = all.upper_bound(topic.cue); next != all.end() && next->first[0] == topic.cue[0];
       ++next) {
    const std::string& assent = next->first.back();
    if (Cue(next->first.begin(), next->first.end() - 1) != topic.cue) {
      continue;
    }
    if (!has(have_buttons, assent)) {
      const std::vector<Annotated>& examples = named(bot.project.intents, assent)->examples;
      hops.emplace_back(
          Record{{"shape", follow_up(bot, topic, assent)->name},
                 {"label", as_label(capitalise(examples.empty() ? assent : examples[0].text))},
                 {"args", Record()}});
    }
  }
}

}  // namespace

void carry_answer(Bot& bot, Topic& topic) {
  Strings paragraphs;
  Strings have_buttons;
  Array hops;
  for (const std::string& action : topic.reaction.actions) {
    if (const Variation* variation = choose_variation(bot, topic, action)) {
      paragraphs.push_back(as_say(bot, topic, action, *variation));
      std::ranges::copy(carry_buttons(bot, topic, action, *variation, hops),
                        std::back_inserter(have_buttons));
    } else if (action.starts_with("utter_")) {
      bot.leave(topic.reaction.file, fmt::format("there is no response `{}`. Add its words to the "
                                                 "`say` of `{}`",
                                                 action, topic.name));
    }
  }
  carry_follow_ups(bot, topic, have_buttons, hops);
  if (const Topic* next = bot.topic_of_form(topic.reaction.form)) {
    hops.emplace_back(Record{{"shape", next->name}, {"args", Record()}});
  }
  if (topic.reaction.has_rivals) {
    bot.leave(
        topic.reaction.file,
        fmt::format("`{}` is answered in several ways, by what came before. `{}` always gives "
                    "{}",
                    join(topic.cue, ", "), topic.name,
                    "`" + join(topic.reaction.actions, "`, `") + "`"));
  }
  std::erase(paragraphs, "");
  if (paragraphs.empty() && !topic.form) {
    paragraphs.emplace_back("Sorry, I cannot help with that yet.");
    bot.leave(topic.file, fmt::format("no response answers `{}`, so `{}` apologises. Give it a "
                                      "`say` or a `plan`",
                                      join(topic.cue, ", "), topic.name));
  }
  set_given(topic.shape, "say", join(paragraphs, "\n\n"));
  set_given(topic.shape, "next", hops);
}

}  // namespace decant::rasa
