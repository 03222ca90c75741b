// The `nlu` key: intents' examples, synonyms, lookup tables and regexes.
#include <fmt/core.h>

#include "base/text.hpp"
#include "tools/rasa/project.hpp"

namespace decant::rasa {

namespace {

constexpr size_t kLongestExample = 2'000;

/// From a block of "- " lines, or a list of texts with or without metadata.
Strings entries_of(const Value& examples, const std::string& file, Project& project) {
  Strings entries;
  for (const Value& item : examples.array()) {
    entries.emplace_back(trim((item.is<Record>() ? item["text"] : item).text()));
  }
  for (const std::string& whole : split(examples.text(), '\n')) {
    if (const std::string_view line = trim(whole); line.starts_with('-')) {
      entries.emplace_back(trim(line.substr(1)));
    } else if (!line.empty() && !line.starts_with('#')) {
      project.leftovers.push_back(
          {file, fmt::format("the line `{}` does not start with a dash, and was left out",
                             shorten(line, 60))});
    }
  }
  std::erase(entries, "");
  return entries;
}

void add_examples(const std::string& name, const Strings& entries, const std::string& file,
                  Project& project) {
  Intent& intent = project.intent(name, file);
  intent.file = intent.examples.empty() ? file : intent.file;
  for (const std::string& entry : entries) {
    const Result<Annotated> example =
        entry.size() > kLongestExample ? Error{.message = "it is too long"} : read_annotated(entry);
    if (!example) {
      project.leftovers.push_back({file, fmt::format("an example of `{}` was left out: {}", name,
                                                     example.error().message)});
      continue;
    }
    for (const Annotation& one : example->annotations) {
      const std::string words(trim(example->text.substr(one.begin, one.end - one.begin)));
      // Decant reads numbers in words by itself.
      if (words != one.value && !parse_integer(one.value)) {
        project.synonyms.try_emplace(one.value, Listing{file})
            .first->second.entries.push_back(words);
      }
    }
    intent.examples.push_back(*example);
  }
}

}  // namespace

Result<> read_nlu(const Value& document, const std::string& file, Project& project) {
  const Value& items = document["nlu"];
  if ((items.truthy() && !items.is<Array>()) || items.array().size() > kMostItems) {
    return misshapen(project, file, "nlu", fmt::format("a list of up to {} items", kMostItems));
  }
  for (const Value& item : items.array()) {
    const Strings entries = entries_of(item["examples"], file, project);
    bool is_known = item["intent"].is<std::string>();
    if (is_known) {
      add_examples(std::string(trim(item["intent"].text())), entries, file, project);
    }
    for (const auto& [key, listings] : {std::pair{"synonym", &project.synonyms},
                                        {"lookup", &project.lookups},
                                        {"regex", &project.regexes}}) {
      if (item[key].is<std::string>()) {
        Listing& listing = listings->try_emplace(item[key].text(), Listing{file}).first->second;
        listing.entries.insert(listing.entries.end(), entries.begin(), entries.end());
        is_known = true;
      }
    }
    if (!is_known || item["examples"].is<Record>()) {
      return misshapen(project, file,
                       fmt::format("item {} of nlu", &item - items.array().data() + 1),
                       "an intent, synonym, lookup or regex, and its examples");
    }
  }
  return {};
}

}  // namespace decant::rasa
