// Grouping shapes into areas, and writing each area's files.
#include <fmt/core.h>

#include "base/text.hpp"
#include "language/words.hpp"
#include "spec/examples_file.hpp"
#include "tools/rasa/bot.hpp"

namespace decant::rasa {

namespace {

constexpr int kFewestWithPrefix = 3;

/// What the file's name, or else its folder's, says of its subject. Empty for data/nlu.yml.
std::string subject_of(const Path& file) {
  for (const Path& part : {file.stem(), file.parent_path().filename()}) {
    Strings words = split(name_as_words(part.string()), ' ');
    std::erase_if(words, [](const std::string& word) {
      return among(word, "nlu data intents training train domain domains") || parse_integer(word);
    });
    if (!words.empty()) {
      return join(words, "_");
    }
  }
  return {};
}

/// The first word of several in an intent's name that says what it is about.
std::string prefix_of(const std::string& intent) {
  Strings words = split(lower(title_of(intent)), ' ');
  words.pop_back();
  const auto first = std::ranges::find_if(
      words, [](const std::string& word) { return word != "ask" && !is_stop_word(word); });
  return first == words.end() ? "" : *first;
}

/// By retrieval intent, then by file, then by a prefix that several names share.
void group_topics(Bot& bot) {
  std::set<std::string> subjects;
  std::map<std::string, int> prefixes;
  for (const Topic& topic : bot.topics) {
    if (!topic.intents.empty() && !has(topic.intents[0]->name, '/')) {
      subjects.insert(subject_of(topic.file));
      ++prefixes[prefix_of(topic.intents[0]->name)];
    }
  }
  std::map<std::pair<bool, std::string>, std::string> by_cue;
  for (Topic& topic : bot.topics) {
    const std::string name = topic.intents.empty() ? "" : topic.intents[0]->name;
    if (has(name, '/')) {
      topic.area = name.substr(0, name.find('/'));
    } else if (!name.empty() && subjects.size() > 1 && !subject_of(topic.file).empty()) {
      topic.area = subject_of(topic.file);
    } else if (!name.empty() && prefixes[prefix_of(name)] >= kFewestWithPrefix) {
      topic.area = prefix_of(name);
    }
    // A follow-up comes after the shape that it follows, and joins it.
    topic.area = by_cue
                     .try_emplace({topic.follows_form, topic.cue[0]},
                                  topic.area.empty() ? "general" : topic.area)
                     .first->second;
  }
}

std::string examples_of(const Topic& topic) {
  const auto argument_of = [&](const Annotation& annotation) {
    const auto found = std::ranges::find_if(
        topic.arguments, [&](const Argument& argument) { return argument.takes(annotation); });
    return found == topic.arguments.end() ? "" : found->name;
  };
  std::set<std::string> seen{""};
  std::string lines;
  for (const Intent* intent : topic.intents) {
    for (const Annotated& example : intent->examples) {
      const std::string line = as_example(example, argument_of);
      lines += seen.insert(line).second ? line + "\n" : "";
    }
  }
  return lines;
}

Record shape_of(const Topic& topic, bool has_examples) {
  Record shape{{"asks", topic.title}};
  if (!has_examples) {
    shape.set("classify", false);
  }
  if (topic.cue.size() > 1 || (!topic.form && (!has_examples || is_courtesy(*topic.intents[0])))) {
    shape.set("suggest", false);
  }
  Record input;
  for (const Argument& argument : topic.arguments) {
    const Record& field = argument.field;
    input.set(argument.name, field.size() == 1 ? field["type"] : Value(field));
  }
  set_given(shape, "input", input);
  shape.merge(topic.shape);
  return shape;
}

/// Gives the area's name.
std::string write_area(Bot& bot, const std::string& subject, const std::vector<Topic*>& topics) {
  std::string name = bot.names.claim(subject, "area");
  Record shapes;
  Strings written;
  Strings sections;
  for (Topic* topic : topics) {
    topic->area = name;
    const std::string examples = examples_of(*topic);
    shapes.set(topic->name, shape_of(*topic, !examples.empty()));
    if (!examples.empty()) {
      sections.push_back(fmt::format("# {}\n{}", topic->name, examples));
    }
    if (topic->form) {
      written.push_back(topic->entity);
    }
  }
  Record area{{"asks", subject == "faq" ? "FAQ" : title_of(subject)}};
  if (!written.empty()) {
    area.set("data", Record{{"write", written}});
  }
  area.set("shapes", shapes);
  bot.files.set(fmt::format("areas/{}/area.json", name), lay_out_json(area));
  set_given(bot.files, fmt::format("areas/{}/{}", name, kExamplesFile), join(sections, "\n"));
  return name;
}

}  // namespace

Record carry_areas(Bot& bot) {
  group_topics(bot);
  std::map<std::string, std::vector<Topic*>> groups;
  for (Topic& topic : bot.topics) {
    groups[topic.area].push_back(&topic);
  }
  Record areas;
  for (const auto& [subject, topics] : groups) {
    const std::string name = write_area(bot, subject, topics);
    areas.set(name, Record{{"from", "areas/" + name}});
  }
  return areas;
}

}  // namespace decant::rasa
