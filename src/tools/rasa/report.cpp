// What a conversion made, and what it left behind.
#include <fmt/core.h>

#include "base/text.hpp"
#include "tools/rasa/bot.hpp"

namespace decant::rasa {

namespace {

void leave_actions(Bot& bot) {
  for (const auto& [action, file] : bot.project.actions) {
    Strings shapes;
    for (const Topic& topic : bot.topics) {
      if (has(topic.reaction.actions, action) || has(topic.introduction, action) ||
          (topic.form && action == "validate_" + topic.form->name)) {
        shapes.push_back(topic.name);
      }
    }
    bot.leave(file,
              fmt::format("the custom action `{}` is code. Write it as a Lua, SQL or http "
                          "call{}",
                          action,
                          shapes.empty() ? ", if it is still needed"
                                         : " in the `plan` of `" + join(shapes, "`, `") + "`"));
  }
}

void leave_unused(Bot& bot) {
  const Project& project = bot.project;
  for (const auto& [name, response] : project.responses) {
    if (!bot.carried.contains(&response)) {
      bot.leave(response.file, fmt::format("no shape says `{}`. Put its words in a `say` if they "
                                           "are still needed",
                                           name));
    }
  }
  for (const auto& [listings, kind, advice] :
       {std::tuple{&project.synonyms, "synonym", "add it to a field's `values`"},
        {&project.lookups, "lookup table", "make it an entity, with its entries as seed rows"},
        {&project.regexes, "regex", "make it a field's `pattern`"}}) {
    for (const auto& [name, listing] : *listings) {
      if (!bot.carried.contains(&listing)) {
        bot.leave(listing.file,
                  fmt::format("the {} `{}` was left out. To use it, {}", kind, name, advice));
      }
    }
  }
  std::set<std::string> taken{"requested_slot", "session_started_metadata"};
  for (const Topic& topic : bot.topics) {
    for (const Argument& argument : topic.arguments) {
      taken.insert(argument.slot.name);
    }
  }
  for (const Slot& slot : project.slots) {
    if (!taken.contains(slot.name)) {
      bot.leave(slot.file,
                fmt::format("no shape takes the slot `{}`. To remember it between turns, "
                            "store it in an owned entity",
                            slot.name));
    }
  }
}

}  // namespace

std::string report(Bot& bot) {
  leave_actions(bot);
  leave_unused(bot);
  std::map<std::string, Strings> areas;
  std::string forms;
  for (const Topic& topic : bot.topics) {
    areas[topic.area].push_back(topic.name);
    if (topic.form) {
      forms += fmt::format("- `{}` is the write `{}`, and is stored in `{}`\n",
                           printable(topic.form->name), topic.name, topic.entity);
    }
  }
  std::string text = "# Areas\n\n";
  for (const auto& [area, shapes] : areas) {
    text += fmt::format("- {}: {}\n", area, join(shapes, ", "));
  }
  if (!forms.empty()) {
    text += "\n# Forms\n\nTo see the answers, put your email in DECANT_STAFF and open /office.\n\n";
    text += forms;
  }
  std::map<std::string, std::string> by_file;
  for (const Leftover& leftover : bot.project.leftovers) {
    by_file[leftover.where] += fmt::format("- {}.\n", capitalise(printable(leftover.what)));
  }
  text += by_file.empty() ? "" : "\n# Not carried over as it stood\n";
  for (const auto& [file, lines] : by_file) {
    text += fmt::format("\n## {}\n\n{}", printable(file), lines);
  }
  return text;
}

}  // namespace decant::rasa
