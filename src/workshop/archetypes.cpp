#include "workshop/archetypes.hpp"

#include <fmt/core.h>

#include "base/embedded.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "spec/fault.hpp"

namespace decant {

std::span<const EmbeddedFile> embedded_archetypes();

Strings archetype_names() {
  Strings names;
  for (const EmbeddedFile& file : embedded_archetypes()) {
    if (const std::string name(file.path.substr(0, file.path.find('/'))); !has(names, name)) {
      names.push_back(name);
    }
  }
  return names;
}

Result<Record> archetype_files(const std::string& name) {
  if (!has(archetype_names(), name)) {
    return Error{"unknown_archetype", fmt::format("there is no archetype \"{}\": {}", name,
                                                  suggest_among(name, archetype_names()))};
  }
  Record files{{".gitignore", "/data/\n"}};
  for (const EmbeddedFile& file : embedded_archetypes()) {
    if (file.path.starts_with(name + "/")) {
      files.set(file.path.substr(name.size() + 1), file.bytes);
    }
  }
  return files;
}

Result<> make_application(const Path& folder, const std::string& archetype) {
  Record files = TRY(archetype_files(archetype));
  if (exists(folder) && !(is_directory(folder) && is_empty(folder))) {
    return Error{
        "folder_in_use",
        fmt::format("{} is there already and is not empty: choose another name", folder.string())};
  }
  files.set(kBaseFile, to_json(Record{{"archetype", archetype}, {"files", files}}, 1));
  for (const auto& [path, text] : files) {
    if (Result<> written = write_file(folder / path, text.text()); !written) {
      std::error_code ignored;
      for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
        remove_all(entry.path(), ignored);
      }
      return written;
    }
  }
  return {};
}

}  // namespace decant
