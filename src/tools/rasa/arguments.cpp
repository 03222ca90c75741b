// Slots and entities as typed arguments, with their synonyms, lookup tables and regexes.
#include <fmt/core.h>

#include "base/pattern.hpp"
#include "base/text.hpp"
#include "language/words.hpp"
#include "tools/rasa/bot.hpp"

namespace decant::rasa {

namespace {

/// A longer lookup table would make a form's list of choices useless.
constexpr size_t kMostChoices = 200;
constexpr size_t kMostCategories = 1'000;

/// What plans, wording and managed tables read as something else.
constexpr std::string_view kReservedFields =
    "id ids doc answer item visitor now today business settings where order limit page sentAt "
    "values";

/// The types of what Duckling extracts. Its "time" may be a day, an hour or both, so it stays text.
const Record kExtractedTypes{{"number", "number"},
                             {"ordinal", "int"},
                             {"amount-of-money", "money"},
                             {"email", "email"},
                             {"url", "url"}};

bool has_mapping(const Slot& slot, std::string_view type) {
  return std::ranges::count(slot.mappings, type, &Mapping::type) > 0;
}

/// The listings that are named for one of the slot's entities.
std::vector<const Listing*> listings_for(const Slot& slot,
                                         const std::map<std::string, Listing>& all) {
  std::vector<const Listing*> found;
  for (const auto& [name, listing] : all) {
    if (std::ranges::count(slot.mappings, name, &Mapping::entity) > 0) {
      found.push_back(&listing);
    }
  }
  return found;
}

/// The values that the examples give to the slot's entities, in any role.
Strings values_seen(const Project& project, const Slot& slot) {
  std::set<std::string> values;
  for (const Intent& intent : project.intents) {
    for (const Annotated& example : intent.examples) {
      for (const Annotation& annotation : example.annotations) {
        if (std::ranges::count(slot.mappings, annotation.entity, &Mapping::entity) > 0) {
          values.insert(annotation.value);
        }
      }
    }
  }
  return {values.begin(), values.end()};
}

/// The values that intents set, if nothing else fills the slot.
Strings values_set(const Slot& slot) {
  Strings values;
  for (const Mapping& mapping : slot.mappings) {
    values.push_back(mapping.value);
  }
  return has(values, "") ? Strings() : values;
}

std::string type_of(const Slot& slot) {
  const auto is_flag = [](const std::string& value) { return among(lower(value), "true false"); };
  const Strings set = slot.type == "categorical" ? slot.values : values_set(slot);
  if (slot.type == "bool" || (!set.empty() && std::ranges::all_of(set, is_flag))) {
    return "boolean";
  }
  if (slot.type == "categorical" || slot.type == "list") {
    return slot.type == "list" ? "string[]" : "string";
  }
  const Strings words = split(name_as_words(slot.name), ' ');
  for (const Mapping& mapping : slot.mappings) {
    if (mapping.entity == "time" && (has(words, "date") || has(words, "day"))) {
      return "date";
    }
    if (kExtractedTypes.contains(mapping.entity)) {
      return kExtractedTypes[mapping.entity].text();
    }
  }
  return slot.type == "float" ? "number" : has(words, "email") ? "email" : "string";
}

/// The only values that the slot takes, or none if it is open.
Strings choices_of(Bot& bot, const Slot& slot, const Strings& seen) {
  Strings choices = slot.type == "categorical" ? slot.values : values_set(slot);
  std::erase(choices, "__other__");
  if (choices.size() > kMostCategories) {
    bot.leave(slot.file, fmt::format("`{}` has over {} values, and now takes any text", slot.name,
                                     kMostCategories));
    return {};
  }
  if (!choices.empty() || has_mapping(slot, "from_text")) {
    return choices;
  }
  for (const Listing* table : listings_for(slot, bot.project.lookups)) {
    if (table->entries.size() + seen.size() <= kMostChoices) {
      choices.insert(choices.end(), table->entries.begin(), table->entries.end());
      choices.insert(choices.end(), seen.begin(), seen.end());
      bot.carried.insert(table);
      bot.leave(table->file, fmt::format("`{}` now takes only the values of its lookup table and "
                                         "examples. To open it, remove its `values`",
                                         slot.name));
    }
  }
  return choices;
}

/// Each value once, with its synonyms. A value that is another's synonym is only that.
Record with_synonyms(Bot& bot, const Strings& values) {
  std::set<std::string> known{""};
  std::map<std::string, Strings> words;
  for (const std::string& value : values) {
    if (const auto found = bot.project.synonyms.find(value); found != bot.project.synonyms.end()) {
      bot.carried.insert(&found->second);
      for (const std::string& word : found->second.entries) {
        if (fold(word) != fold(value) && known.insert(fold(word)).second) {
          words[value].push_back(word);
        }
      }
    }
  }
  Record all;
  for (const std::string& value : values) {
    if (known.insert(fold(value)).second || words.contains(value)) {
      all.set(value, words[value]);
    }
  }
  return all;
}

/// A regex only helps Rasa to find an entity, so it binds here only if every example fits it.
std::string pattern_of(Bot& bot, const Slot& slot, const Strings& seen) {
  const std::vector<const Listing*> regexes = listings_for(slot, bot.project.regexes);
  if (regexes.size() != 1 || regexes[0]->entries.empty() || has_mapping(slot, "from_text")) {
    return {};
  }
  std::string pattern = fmt::format("(?i){}", join(regexes[0]->entries, "|"));
  const auto fits = [&](const std::string& value) {
    const Result<bool> matches = matches_pattern(value, pattern);
    return matches && *matches;
  };
  if (!matches_pattern("", pattern) || !std::ranges::all_of(seen, fits)) {
    return {};
  }
  bot.carried.insert(regexes[0]);
  return pattern;
}

Argument argument_for(Bot& bot, const Topic& topic, Slot slot, Names& names) {
  if (const Slot* declared = named(bot.project.slots, slot.name)) {
    const std::vector<Mapping> own = slot.mappings;
    slot = *declared;
    slot.mappings = own.empty() ? slot.mappings : own;
  }
  if (slot.mappings.empty()) {
    slot.mappings.push_back({"from_entity", slot.name});
  }
  const std::string type = type_of(slot);
  Argument argument{names.claim(slot.name, "slot"), slot, {{"type", type}}};
  if (title_of(argument.name) != title_of(slot.name)) {
    argument.field.set("label", title_of(slot.name));
  }
  if (type != "string") {
    return argument;
  }
  for (const std::string& word : split(name_as_words(slot.name), ' ')) {
    if (topic.form && among(word, "date time")) {
      bot.leave(slot.file,
                fmt::format("`{}` keeps any text, as it did. To have it read and checked, give it "
                            "the type `{}` in `{}` and in its entity",
                            argument.name, word, topic.name));
    }
  }
  const Strings seen = values_seen(bot.project, slot);
  if (const Record choices = with_synonyms(bot, choices_of(bot, slot, seen)); !choices.empty()) {
    argument.field.set("values", choices);
  } else if (const std::string pattern = pattern_of(bot, slot, seen); !pattern.empty()) {
    argument.field.set("pattern", pattern);
    set_given(argument.field, "example", seen.empty() ? "" : seen[0]);
  } else if (topic.form) {
    Strings values = seen;
    std::erase_if(values, [&](const auto& value) { return !bot.project.synonyms.contains(value); });
    for (const auto& [value, words] : with_synonyms(bot, values)) {
      for (const std::string& word : words.strings()) {
        argument.synonyms.emplace(lower(word), value);
        // A span that is read from a sentence may lack its article.
        if (const size_t space = word.find(' ');
            space != std::string::npos && is_stop_word(lower(word.substr(0, space)))) {
          argument.synonyms.emplace(lower(word.substr(space + 1)), value);
        }
      }
    }
  }
  return argument;
}

/// The slot that an entity fills in that role, or else one that stands for it.
Slot slot_filled_by(const Project& project, const Annotation& annotation) {
  const Mapping mapping{"from_entity", annotation.entity, annotation.role};
  for (const Slot& slot : project.slots) {
    if (Argument{.slot = slot}.takes(annotation)) {
      return {.name = slot.name};
    }
  }
  return {.name = annotation.role.empty() ? mapping.entity : mapping.role + "_" + mapping.entity,
          .mappings = {mapping}};
}

}  // namespace

bool Argument::takes(const Annotation& annotation) const {
  return std::ranges::any_of(slot.mappings, [&](const Mapping& mapping) {
    const std::string& entity = mapping.type == "from_text" ? slot.name : mapping.entity;
    return entity == annotation.entity && mapping.role == annotation.role;
  });
}

void choose_arguments(Bot& bot, Topic& topic) {
  Names names;
  for (const std::string& name : split(kReservedFields, ' ')) {
    names.reserve(name);
  }
  if (topic.form) {
    for (const Slot& slot : topic.form->slots) {
      topic.arguments.push_back(argument_for(bot, topic, slot, names));
    }
  }
  // A form keeps these too, as Rasa would have kept them in slots.
  for (const Intent* intent : topic.intents) {
    for (const Annotated& example : intent->examples) {
      for (const Annotation& annotation : example.annotations) {
        if (std::ranges::none_of(topic.arguments,
                                 [&](const Argument& one) { return one.takes(annotation); })) {
          Argument& argument = topic.arguments.emplace_back(
              argument_for(bot, topic, slot_filled_by(bot.project, annotation), names));
          argument.field.set("type", argument.field["type"].text() + "?");
        }
      }
    }
  }
}

}  // namespace decant::rasa
