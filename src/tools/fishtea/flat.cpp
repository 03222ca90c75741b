#include "tools/fishtea/flat.hpp"

#include <fmt/core.h>

namespace decant {

void Flat::leave(std::string where, std::string what) {
  migration.leftovers.push_back({std::move(where), std::move(what)});
}

Result<> Flat::put(const std::string& path, std::string text) {
  if (exists(folder / path)) {
    const std::string kept = Path(path).replace_extension(".fishtea") += Path(path).extension();
    const std::string bytes = TRY(read_bytes(folder / path));
    if (exists(folder / kept) && TRY(read_bytes(folder / kept)) != bytes) {
      return Error{"file_exists", fmt::format("{} is in the way of a copy of {}: move it",
                                              (folder / kept).string(), path)};
    }
    migration.edits[kept] = bytes;
  }
  migration.edits[path] = std::move(text);
  return {};
}

Record& Flat::section(std::string_view name) {
  if (!spec.contains(name)) {
    spec.set(name, Record());
  }
  return *spec.find(name)->get<Record>();
}

}  // namespace decant
