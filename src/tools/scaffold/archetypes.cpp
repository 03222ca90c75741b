#include "tools/scaffold/archetypes.hpp"

#include <fmt/core.h>

#include "base/embedded.hpp"
#include "base/ids.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "spec/fault.hpp"
#include "spec/json_text.hpp"
#include "tools/file_edits.hpp"

namespace decant {

std::span<const EmbeddedFile> embedded_archetypes();
std::span<const EmbeddedFile> embedded_schema();

Result<Record> as_application(Record files) {
  const std::string schema = ".decant/spec.schema.json";
  files.set(".gitignore", "/data/\n");
  files.set(schema, spec_schema());
  Result<JsonText> spec = JsonText::parse(files["spec.json"].text());
  if (!spec) {
    return Error{"bad_usage", "the archetype's spec.json: " + spec.error().message};
  }
  if (spec->is_object() && !named(spec->children, "$schema")) {
    spec->append("$schema", "./" + schema);
    std::rotate(spec->children.begin(), spec->children.end() - 1, spec->children.end());
  }
  files.set("spec.json", spec->print());
  return files;
}

std::string_view spec_schema() {
  return embedded_schema()[0].bytes;
}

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
  Record files;
  for (const EmbeddedFile& file : embedded_archetypes()) {
    if (file.path.starts_with(name + "/")) {
      files.set(file.path.substr(name.size() + 1), file.bytes);
    }
  }
  return as_application(std::move(files));
}

Result<Record> archetype_in(const Path& folder) {
  if (!exists(folder / "spec.json")) {
    return Error{"bad_usage",
                 fmt::format("{} is no archetype: it has no spec.json", folder.string())};
  }
  Record files;
  for (const std::string& path : application_files(folder)) {
    files.set(path, TRY(read_bytes(folder / path)));
  }
  return as_application(std::move(files));
}

Value recorded_file(const std::string& bytes) {
  const bool is_text = valid_utf8(bytes) && !has(bytes, '\0');
  return is_text ? Value(bytes) : Value(Record{{"sha256", sha256(bytes)}});
}

Record record_base(const std::string& archetype, const Record& files) {
  Record recorded;
  for (const auto& [path, bytes] : files) {
    recorded.set(path, recorded_file(bytes.text()));
  }
  return {{"archetype", archetype}, {"files", recorded}};
}

Result<> make_application(const Path& folder, const std::string& archetype) {
  Record files = TRY(archetype_files(archetype));
  files.set(kBaseFile, to_json(record_base(archetype, files), 1));
  return write_application(folder, files);
}

Result<> write_application(const Path& folder, const Record& files) {
  if (exists(folder) && !(is_directory(folder) && is_empty(folder))) {
    return Error{
        "folder_in_use",
        fmt::format("{} is there already and is not empty: choose another name", folder.string())};
  }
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
