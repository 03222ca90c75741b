// A form as a confirmed write, and the entity that keeps its answers.
#include <fmt/core.h>

#include "base/text.hpp"
#include "tools/rasa/bot.hpp"

namespace decant::rasa {

namespace {

std::string lua_string(std::string_view text) {
  std::string literal = printable(text);
  replace_each(literal, "\\", "\\\\");
  replace_each(literal, "\"", "\\\"");
  return "\"" + literal + "\"";
}

/// A spec has synonyms only for a closed set of values, so an open text's are a rule. Empty if no
/// argument has any.
std::string synonyms_rule(const Topic& topic) {
  std::string tables;
  for (const Argument& argument : topic.arguments) {
    std::string rows;
    for (const auto& [word, value] : argument.synonyms) {
      rows += fmt::format("    [{}] = {},\n", lua_string(word), lua_string(value));
    }
    tables += rows.empty() ? "" : fmt::format("  [\"{}\"] = {{\n{}  }},\n", argument.name, rows);
  }
  return tables.empty() ? ""
                        : fmt::format(R"(-- Gives each answer as the value that it is a synonym of.
local synonyms = {{
{}}}

return function(args)
  local values = {{}}
  for name, words in pairs(synonyms) do
    values[name] = args[name] and (words[args[name]:lower()] or args[name])
  end
  return values
end
)",
                                      tables);
}

std::string question_for(Bot& bot, const Topic& topic, const Argument& argument) {
  const std::string& slot = argument.slot.name;
  for (const std::string& response :
       {fmt::format("utter_ask_{}_{}", topic.form->name, slot), "utter_ask_" + slot}) {
    if (const Variation* variation = choose_variation(bot, Topic(), response)) {
      if (!variation->buttons.empty() && !argument.field.contains("values") &&
          argument.field["type"].text() != "boolean") {
        bot.leave(bot.project.responses.at(response).file,
                  fmt::format("the buttons of `{}` were left out. To offer choices, give `{}` its "
                              "`values`",
                              response, argument.name));
      }
      return as_question(bot, response, *variation);
    }
  }
  return {};
}

/// What the bot said before the form goes before its first question.
void carry_questions(Bot& bot, Topic& topic) {
  Strings sentences;
  for (const std::string& action : topic.introduction) {
    if (const Variation* variation = choose_variation(bot, Topic(), action)) {
      sentences.push_back(as_question(bot, action, *variation));
    }
  }
  for (size_t index = 0; index < topic.form->slots.size(); ++index) {
    Argument& argument = topic.arguments[index];
    if (const std::string question = question_for(bot, topic, argument); !question.empty()) {
      sentences.push_back(question);
    } else if (!sentences.empty()) {
      sentences.push_back(title_of(argument.slot.name) + "?");
    }
    set_given(argument.field, "asks", join(std::exchange(sentences, {}), " "));
    if (std::ranges::count(argument.slot.mappings, "custom", &Mapping::type) > 0) {
      bot.leave(argument.slot.file,
                fmt::format("code filled the slot `{}`, and `{}` now asks for it",
                            argument.slot.name, topic.name));
    }
  }
}

/// Named so that it is neither a type nor one of Decant's own entities.
std::string entity_name(const Bot& bot, const Form& form) {
  Names names;
  for (const auto& [name, entity] : bot.entities) {
    names.reserve(name);
  }
  const std::string stem = Names().claim(form.name, "form");
  return names.claim(lower(stem).ends_with("form") ? stem : stem + "_form", "form");
}

}  // namespace

void carry_form(Bot& bot, Topic& topic) {
  carry_questions(bot, topic);
  topic.entity = entity_name(bot, *topic.form);
  Record fields;
  Array stored;
  Strings normalised;
  for (const Argument& argument : topic.arguments) {
    Record field = argument.field;
    field.erase("asks");
    fields.set(argument.name, field.size() == 1 ? field["type"] : Value(field));
    if (argument.synonyms.empty()) {
      stored.emplace_back(argument.name);
    } else {
      stored.emplace_back(Record{{argument.name, "$values." + argument.name}});
      normalised.push_back(argument.name);
    }
  }
  fields.set("sentAt", Record{{"type", "timestamp=now"}, {"label", "Sent"}});
  bot.entities.set(topic.entity, Record{{"owned", true}, {"fields", fields}});

  Array plan;
  if (const std::string rule = synonyms_rule(topic); !rule.empty()) {
    const std::string call = topic.entity + "Synonyms";
    bot.files.set("calls/" + call + ".lua", rule);
    plan.emplace_back(Record{{"id", "values"}, {"call", call}, {"with", normalised}});
  }
  plan.emplace_back(Record{{"call", topic.entity + ".insert"}, {"with", stored}});
  topic.shape.set("effect", "write");
  topic.shape.set("plan", plan);
  topic.shape.set("confirm", Record{{"label", "Send"}, {"figures", Array()}});
  if (topic.intents.empty()) {
    bot.leave(topic.form->file, fmt::format("no intent starts the form `{}` by itself. Give `{}` "
                                            "examples, and remove its `classify`",
                                            topic.form->name, topic.name));
  }
  if (topic.form->slots.empty()) {
    bot.leave(topic.form->file, fmt::format("the form `{}` lists no slots. Add them to the `input` "
                                            "of `{}` and to its entity",
                                            topic.form->name, topic.name));
  }
}

}  // namespace decant::rasa
