// What took long to work out, kept in a folder that may be missing, damaged or read-only.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "interpret/learning/points.hpp"

namespace decant {

class FitCache {
 public:
  struct Entry {
    std::vector<std::string> texts;
    std::vector<Points> tables;
  };

  /// Entries made under one fingerprint are never found under another.
  FitCache(const Path& folder, std::string fingerprint);

  /// `key` is any text that holds all that the entry depends on.
  std::optional<Entry> find(std::string_view key) const;

  /// Also drops the entries least recently used, once the folder has outgrown its allowance.
  void keep(std::string_view key, const Entry& entry) const;

 private:
  Path path_of(std::string_view key) const;

  Path folder_;
  std::string fingerprint_;
};

}  // namespace decant
