#include "tools/file_edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "base/ids.hpp"

namespace decant {

namespace {

namespace fs = std::filesystem;

Result<> put_file(const Path& folder, const std::string& path,
                  const std::optional<std::string>& bytes) {
  if (bytes) {
    return write_file(folder / path, *bytes);
  }
  std::error_code failure;
  if (fs::remove(folder / path, failure); failure) {
    return Error{"file",
                 fmt::format("cannot remove {}: {}", (folder / path).string(), failure.message())};
  }
  // Only an empty folder can be removed.
  Path above = Path(path).parent_path();
  while (!above.empty() && !is_symlink(folder / above) && fs::remove(folder / above, failure)) {
    above = above.parent_path();
  }
  return {};
}

}  // namespace

Result<> apply_edits(const Path& folder, const FileEdits& edits) {
  FileEdits undo;
  for (const auto& [path, bytes] : edits) {
    undo[path] =
        exists(folder / path) ? std::optional(TRY(read_bytes(folder / path))) : std::nullopt;
  }
  for (auto edit = edits.begin(); edit != edits.end(); ++edit) {
    if (Result<> done = put_file(folder, edit->first, edit->second); !done) {
      for (const auto& [path, bytes] : std::ranges::subrange(edits.begin(), edit)) {
        std::ignore = put_file(folder, path, undo[path]);
      }
      return done;
    }
  }
  return {};
}

Strings application_files(const Path& folder) {
  Strings paths;
  fs::recursive_directory_iterator walk(folder, fs::directory_options::follow_directory_symlink);
  for (; walk != fs::recursive_directory_iterator(); ++walk) {
    const Path path = walk->path().lexically_relative(folder);
    if (path == "data" || path.filename() == "node_modules" ||
        path.filename().string().starts_with('.')) {
      walk.disable_recursion_pending();
    } else if (walk->is_regular_file()) {
      paths.push_back(path);
    }
  }
  std::ranges::sort(paths);
  return paths;
}

Rehearsal::Rehearsal() : path_(fs::temp_directory_path() / random_id("decant-")) {}

Rehearsal::~Rehearsal() {
  std::error_code ignored;
  remove_all(path_, ignored);
}

Result<> Rehearsal::show(const Path& folder, const FileEdits& edits) const {
  remove_all(path_);
  create_directory(path_);
  permissions(path_, fs::perms::owner_all);
  for (const std::string& path : application_files(folder)) {
    if (!edits.contains(path)) {
      create_directories((path_ / path).parent_path());
      create_symlink(absolute(folder / path), path_ / path);
    }
  }
  for (const auto& [path, bytes] : edits) {
    TRY(bytes ? write_file(path_ / path, *bytes) : Result<>());
  }
  return {};
}

}  // namespace decant
