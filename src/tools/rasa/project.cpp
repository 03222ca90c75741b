// Finding a project's files.
#include "tools/rasa/project.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "language/words.hpp"
#include "tools/rasa/yaml.hpp"

namespace decant::rasa {

namespace {

constexpr size_t kMostProjectMegabytes = 100;
constexpr size_t kLargestScript = 1 << 20;

constexpr std::string_view kKnownKeys =
    "version nlu stories rules intents entities slots forms actions responses templates "
    "session_config config";

/// Rasa's own. One is custom only if the domain lists it.
constexpr std::string_view kDefaultActions =
    "action_listen action_restart action_back action_deactivate_loop action_deactivate_form "
    "action_default_fallback action_two_stage_fallback action_session_start";

/// Those at the top, and all under the folders that Rasa reads. Relative, and sorted.
Strings files_of(const Path& folder) {
  Strings files;
  namespace fs = std::filesystem;
  for (const fs::directory_entry& top : fs::directory_iterator(folder)) {
    std::vector<fs::directory_entry> entries{top};
    if (top.is_directory() &&
        among(top.path().filename().string(), "data domain domains actions")) {
      entries.assign(fs::recursive_directory_iterator(top), {});
    }
    for (const fs::directory_entry& entry : entries) {
      const std::string file = entry.path().lexically_relative(folder);
      std::error_code unknown;
      if (entry.is_regular_file(unknown) && ("/" + file).find("/.") == std::string::npos) {
        files.push_back(file);
      }
    }
  }
  std::ranges::sort(files);
  return files;
}

bool is_yaml(const Path& file) {
  return among(lower(file.extension().string()), ".yml .yaml");
}

/// At the top there are also files of other programs, and the channels' secrets.
bool is_training_file(const std::string& file) {
  return has(file, '/') ? !file.starts_with("actions/")
                        : file.starts_with("domain") ||
                              among(Path(file).stem().string(), "nlu stories rules responses");
}

/// Empty for one that is large or cannot be read: it is only searched.
std::string text_to_search(const Path& file) {
  const Result<std::string> text = file_size(file) > kLargestScript ? "" : read_text(file);
  return text ? *text : "";
}

bool is_old_format(const Project& project, const Path& file) {
  if (!among(file.extension().string(), ".md .json")) {
    return false;
  }
  const std::string text = text_to_search(project.folder / file);
  const auto holds = [&](const char* mark) { return text.find(mark) != std::string::npos; };
  return holds("## intent:") || holds("rasa_nlu_data") || holds("- utter_");
}

Result<> read_training_file(const std::string& file, Project& project) {
  const Value document = TRY(read_yaml(project.folder / file));
  if (!document.is_null() && !document.is<Record>()) {
    return misshapen(project, file, "the file", "keys such as nlu, rules or responses");
  }
  if (document.is_null()) {
    project.leftovers.push_back({file, "the file is empty"});
  }
  TRY(read_nlu(document, file, project));
  TRY(read_domain(document, file, project));
  if (!Path(file).filename().string().starts_with("test_")) {
    TRY(read_stories(document, file, project));
  }
  for (const auto& [key, value] : document.record()) {
    if (!among(key, kKnownKeys)) {
      project.leftovers.push_back(
          {file, key == "flows" ? "flows are not converted. Write each as a shape with `input`"
                                : fmt::format("the key `{}` is not known, and was left out", key)});
    }
  }
  return {};
}

/// Points each custom action at the Python file that names it.
void find_scripts(const Strings& files, Project& project) {
  for (const std::string& file : files) {
    const std::string code = file.ends_with(".py") ? text_to_search(project.folder / file) : "";
    for (auto& [action, place] : project.actions) {
      for (const char* quote : {"\"", "'"}) {
        const bool is_named = code.find("return " + (quote + action) + quote) != std::string::npos;
        place = is_named ? file : place;
      }
    }
  }
}

Result<> read_files(Project& project) {
  const Strings files = files_of(project.folder);
  Strings old;
  size_t bytes = 0;
  for (const std::string& file : files) {
    if (is_yaml(file) && is_training_file(file)) {
      TRY(read_training_file(file, project));
      bytes += file_size(project.folder / file);
      if (bytes > kMostProjectMegabytes << 20) {
        return bad_project(fmt::format("{} holds over {} MB of YAML: convert a part of it",
                                       project.folder.string(), kMostProjectMegabytes));
      }
    } else if (among(file, "config.yml config.yaml")) {
      project.language = TRY(read_yaml(project.folder / file))["language"].text();
    } else if (among(file, "credentials.yml endpoints.yml")) {
      project.leftovers.push_back(
          {file, "channels and endpoints were not read. Point clients at `/-/utter`"});
    } else if (is_training_file(file) && is_old_format(project, file)) {
      old.push_back(file);
    }
  }
  const std::string advice =
      "Rasa 1's Markdown or JSON is not read. Turn it into YAML with Rasa 2's `rasa data convert`";
  if (std::ranges::all_of(project.intents,
                          [](const Intent& one) { return one.examples.empty(); })) {
    return bad_project(
        old.empty() ? fmt::format("{} holds no intent with examples: name the folder of a Rasa "
                                  "project, which has domain.yml and data/nlu.yml",
                                  project.folder.string())
                    : fmt::format("{}: {}", (project.folder / old[0]).string(), advice));
  }
  for (const std::string& file : old) {
    project.leftovers.push_back({file, advice});
  }
  for (const Story& story : project.stories) {
    for (const StoryStep& step : story.steps) {
      if (step.kind == StoryStep::Kind::action && !among(step.names[0], kDefaultActions)) {
        project.actions.emplace(step.names[0], story.file);
      }
    }
  }
  std::erase_if(project.actions, [&](const auto& action) {
    const std::string& name = action.first;
    return name.starts_with("utter_") || name.starts_with("respond_") ||
           project.responses.contains(name) || named(project.forms, name);
  });
  find_scripts(files, project);
  return {};
}

}  // namespace

Intent& Project::intent(const std::string& name, const std::string& file) {
  Intent* known = named(intents, name);
  return known ? *known : intents.emplace_back(Intent{name, file});
}

Error misshapen(const Project& project, const std::string& file, const std::string& part,
                const std::string& expected) {
  return bad_project(printable(
      fmt::format("{}: {} should hold {}", (project.folder / file).string(), part, expected)));
}

Result<Project> read_project(const Path& folder) {
  if (std::error_code unknown; !is_directory(folder, unknown)) {
    return bad_project(fmt::format("there is no folder {}", folder.string()));
  }
  Project project{folder};
  try {
    TRY(read_files(project));
  } catch (const std::filesystem::filesystem_error& error) {
    return Error{"file",
                 fmt::format("cannot read {}: {}", error.path1().string(), error.code().message())};
  }
  return project;
}

}  // namespace decant::rasa
