#include "tools/rasa/convert.hpp"

#include <fmt/core.h>

#include "app/application.hpp"
#include "base/text.hpp"
#include "db/store.hpp"
#include "language/move.hpp"
#include "rows/open.hpp"
#include "spec/examples_file.hpp"
#include "tools/file_edits.hpp"
#include "tools/rasa/bot.hpp"
#include "tools/rasa/yaml.hpp"
#include "tools/scaffold/archetypes.hpp"

namespace decant::rasa {

namespace {

constexpr size_t kMostHints = 3;
constexpr size_t kLongestHint = 60;

/// Opens the application that the files would make, in a temporary folder.
Result<std::shared_ptr<const Spec>> try_files(const Record& files) {
  const Rehearsal rehearsal;
  TRY(write_application(rehearsal.path(), files));
  const auto spec = load_application(rehearsal.path());
  if (!spec) {
    return Error{"invalid_app", "the application would not load:\n" + describe(spec.error(), "")};
  }
  TRY(open_store_copy("", **spec));
  return *spec;
}

Record business_of(Bot& bot, const Path& folder, const Record& given) {
  const Path named = weakly_canonical(absolute(folder) / "spec.json").parent_path().filename();
  Record business{{"name", title_of(named.string())}};
  // With spaCy, the language may be a model's name, such as de_core_news_md.
  const std::string& language = bot.project.language;
  if (const std::string code = language.substr(0, language.find('_'));
      !has(Strings{"", "en"}, code)) {
    business.set("locale", code);
  }
  business.merge(given);
  return business;
}

/// Shapes that Decant adds by itself would be replaced by an intent of the same name.
Result<> reserve_names(Bot& bot, const Record& business) {
  const Record spec{{"decant", 1},
                    {"business", business},
                    {"roles", Strings{"staff"}},
                    {"shapes", Record{{"office", Record{{"asks", "Office"}, {"say", "Office"}}}}}};
  const auto loaded = try_files({{"spec.json", lay_out_json(spec)}});
  if (!loaded) {
    return bad_project(loaded.error().message +
                       "The language is config.yml's, unless --locale names one.");
  }
  for (const Shape& shape : (*loaded)->shapes) {
    bot.names.reserve(shape.name);
  }
  for (const Area& area : (*loaded)->areas) {
    bot.names.reserve(area.name);
  }
  for (const char* name : {"pour", "chips", "static", "unsupported", "doc"}) {
    bot.names.reserve(name);
  }
  return {};
}

/// The bot's greeting is the home page, and the first examples of a few shapes are the hints.
void introduce(const Bot& bot, Record& spec) {
  Strings hints;
  for (const Topic& topic : bot.topics) {
    if (topic.intents.empty() || topic.intents[0]->examples.empty()) {
      continue;
    }
    const Intent& intent = *topic.intents[0];
    const std::string& first = intent.examples[0].text;
    if (intent.name == "greet" || read_move(first) == Move::greeting) {
      set_given(spec, "home", topic.form || spec.contains("home") ? "" : topic.name);
    } else if (!is_courtesy(intent) && hints.size() < kMostHints && first.size() <= kLongestHint) {
      hints.push_back(printable(first));
    }
  }
  set_given(spec, "hints", hints);
}

Record spec_of(Bot& bot, const Record& business) {
  Record spec{{"decant", 1}, {"business", business}};
  introduce(bot, spec);
  Record areas = carry_areas(bot);
  if (!bot.entities.empty()) {
    Strings managed;
    for (const auto& [name, entity] : bot.entities) {
      managed.push_back(name);
    }
    spec.set("entities", bot.entities);
    spec.set("personas", Record{{"staff", Record{{"when", "identity.staff"}}}});
    areas.set("office", Record{{"asks", "Office"}, {"allow", "staff"}, {"manage", managed}});
  }
  spec.set("shapes", areas);
  return spec;
}

}  // namespace

Result<std::string> convert(const Path& project, const Path& folder, const Record& business) {
  Bot bot;
  bot.project = TRY(read_project(project));
  bot.reactions = find_reactions(bot.project);
  const Record own = business_of(bot, folder, business);
  TRY(reserve_names(bot, own));
  choose_topics(bot);
  if (bot.topics.empty()) {
    return bad_project(
        fmt::format("{} has only intents that Decant needs no shape for, such as "
                    "affirm: there is nothing to convert",
                    project.string()));
  }
  for (Topic& topic : bot.topics) {
    choose_arguments(bot, topic);
  }
  for (Topic& topic : bot.topics) {
    if (topic.form) {
      carry_form(bot, topic);
    }
    carry_answer(bot, topic);
  }
  const Record spec = spec_of(bot, own);
  bot.files.set("spec.json", lay_out_json(spec));
  if (!bot.unsupported.empty()) {
    bot.files.set(kExamplesFile, "# unsupported\n" + join(bot.unsupported, "\n") + "\n");
  }
  std::string text = report(bot);
  bot.files.set(kReportFile, text);
  const Record files = TRY(as_application(bot.files));
  TRY(try_files(files));
  TRY(write_application(folder, files));
  return text;
}

}  // namespace decant::rasa
