// The `rules` and `stories` keys.
#include "base/text.hpp"
#include "tools/rasa/project.hpp"

namespace decant::rasa {

namespace {

void add_step(const Value& step, Story& story) {
  using enum StoryStep::Kind;
  const Record& keys = step.record();
  if (step["action"].is<std::string>()) {
    story.steps.push_back({action, step["action"].texts()});
  } else if (keys.contains("active_loop")) {
    story.steps.push_back({loop, step["active_loop"].texts()});
  } else if (keys.contains("checkpoint")) {
    story.steps.push_back({checkpoint, step["checkpoint"].texts()});
  } else if (keys.contains("intent") || keys.contains("user") || keys.contains("or")) {
    Strings names;
    for (const Value& message : items_of(keys.contains("or") ? step["or"] : step)) {
      if (message["intent"].truthy()) {
        names.emplace_back(trim(message["intent"].text()));
      }
    }
    // An `or` may also be among the values of slots.
    if (!names.empty() || keys.contains("user")) {
      story.steps.push_back({intent, names});
    }
  }
}

}  // namespace

Result<> read_stories(const Value& document, const std::string& file, Project& project) {
  for (const std::string key : {"rules", "stories"}) {
    if (document[key].truthy() && !document[key].is<Array>()) {
      return misshapen(project, file, key, "a list");
    }
    for (const Value& item : document[key].array()) {
      if (!item.is<Record>() || (item["steps"].truthy() && !item["steps"].is<Array>())) {
        return misshapen(project, file, "each of the " + key, "a name and a list of steps");
      }
      Story story{file, key == "rules"};
      for (const Value& condition : item["condition"].array()) {
        story.is_conditional |= condition["slot_was_set"].truthy();
        add_step(condition, story);
      }
      for (const Value& step : item["steps"].array()) {
        add_step(step, story);
      }
      project.stories.push_back(std::move(story));
    }
  }
  return {};
}

}  // namespace decant::rasa
