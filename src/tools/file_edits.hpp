// Changes to several of an application's files: tried out first, then made all or not at all.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "base/files.hpp"
#include "base/value.hpp"

namespace decant {

/// Each file's new bytes by its path in the application, or nothing to remove it.
using FileEdits = std::map<std::string, std::optional<std::string>>;

/// A failure puts back what it had changed.
Result<> apply_edits(const Path& folder, const FileEdits& edits);

/// The paths of an application's own files: not its data, nor anything hidden.
Strings application_files(const Path& folder);

/// A temporary folder that looks as the application would after the edits. It is only to be read.
class Rehearsal {
 public:
  Rehearsal();
  ~Rehearsal();
  Rehearsal(const Rehearsal&) = delete;
  Rehearsal& operator=(const Rehearsal&) = delete;

  /// Replaces whatever it showed before.
  Result<> show(const Path& folder, const FileEdits& edits) const;
  const Path& path() const { return path_; }

 private:
  Path path_;
};

}  // namespace decant
