// A domain's intents, slots, forms, responses and actions.
#include <fmt/core.h>

#include "base/text.hpp"
#include "language/words.hpp"
#include "tools/rasa/project.hpp"

namespace decant::rasa {

namespace {

/// Of an item that is a name, or a name with its options.
std::string declared_name(const Value& item) {
  return item.record().empty() ? std::string(trim(item.text())) : item.record().begin()->first;
}

std::vector<Mapping> read_mappings(const Value& list) {
  std::vector<Mapping> mappings;
  for (const Value& item : list.array()) {
    mappings.push_back(
        {item["type"].text(), item["entity"].text(), item["role"].text(), item["value"].text()});
  }
  return mappings;
}

/// Rasa 3 lists the slots' names. Rasa 2 gives their mappings, at first with no `required_slots`.
Form read_form(const std::string& name, const Value& body, const std::string& file) {
  Form form{name, file};
  const Value& slots = body.record().contains("required_slots") ? body["required_slots"] : body;
  for (const std::string& slot : slots.strings()) {
    if (!named(form.slots, slot)) {
      form.slots.push_back({.name = slot, .file = file});
    }
  }
  for (const auto& [slot, mappings] : slots.record()) {
    if (slot != "ignored_intents") {
      form.slots.push_back({.name = slot, .file = file, .mappings = read_mappings(mappings)});
    }
  }
  return form;
}

Variation read_variation(const Value& item) {
  Variation variation{.text = join((item.is<Record>() ? item["text"] : item).texts(), "\n\n"),
                      .image = item["image"].text(),
                      .is_conditional = item["condition"].truthy() || item["channel"].truthy()};
  for (const char* key : {"buttons", "quick_replies"}) {
    for (const Value& button : item[key].array()) {
      variation.buttons.push_back(
          {button["title"].text(), button["payload"].text(), button["url"].text()});
    }
  }
  for (const auto& [key, value] : item.record()) {
    if (!among(key, "text image buttons quick_replies button_type condition channel id metadata")) {
      variation.other_keys.push_back(key);
    }
  }
  return variation;
}

void read_intents(const Value& list, const std::string& file, Project& project) {
  for (const Value& item : list.array()) {
    const std::string name = declared_name(item);
    project.intent(name, file);
    if (const std::string& action = item[name]["triggers"].text(); !action.empty()) {
      project.stories.push_back(
          {.file = file,
           .is_rule = true,
           .steps = {{StoryStep::Kind::intent, {name}}, {StoryStep::Kind::action, {action}}}});
    }
  }
}

}  // namespace

Result<> read_domain(const Value& document, const std::string& file, Project& project) {
  for (const char* key : {"slots", "responses", "templates"}) {
    if (document[key].truthy() && !document[key].is<Record>()) {
      return misshapen(project, file, key, "names, each with a colon and no dash");
    }
  }
  for (const char* key : {"intents", "actions"}) {
    const Value& list = document[key];
    if ((list.truthy() && !list.is<Array>()) || list.array().size() > kMostItems) {
      return misshapen(project, file, key, fmt::format("a list of up to {} names", kMostItems));
    }
  }
  read_intents(document["intents"], file, project);
  for (const Value& item : document["actions"].array()) {
    project.actions.emplace(declared_name(item), file);
  }
  for (const auto& [name, slot] : document["slots"].record()) {
    const std::string type = fold(slot["type"].text());
    if (!among(type, "text bool categorical float list any unfeaturized")) {
      project.leftovers.push_back(
          {file,
           fmt::format("the slot `{}` has none of Rasa's own types, and is read as text", name)});
    }
    project.slots.push_back({name, file, type, slot["values"].strings(),
                             slot["initial_value"].text(), read_mappings(slot["mappings"])});
  }
  Record forms = document["forms"].record();
  for (const Value& item : document["forms"].array()) {
    forms.set(declared_name(item), item[declared_name(item)]);
  }
  for (const auto& [name, body] : forms) {
    if (!named(project.forms, name)) {
      project.forms.push_back(read_form(name, body, file));
    }
  }
  for (const char* key : {"responses", "templates"}) {
    for (const auto& [name, variations] : document[key].record()) {
      for (const Value& item : items_of(variations)) {
        project.responses.try_emplace(name, Response{file})
            .first->second.variations.push_back(read_variation(item));
      }
    }
  }
  return {};
}

}  // namespace decant::rasa
