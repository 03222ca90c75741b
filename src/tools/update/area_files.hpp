// A spec whose areas have files of their own, as one tree, so that a merge can follow a shape from
// one file into another.
#pragma once

#include <map>

#include "spec/json_text.hpp"

namespace decant {

/// Each file's text by its path, as `archetype_files` gives them.
using FileTexts = Record;

class WholeSpec {
 public:
  /// Puts each area.json where `from` names it. The key stays, to take it out again by.
  static Result<WholeSpec> join(const FileTexts& files);

  std::string text() const { return root_.print(); }
  bool has_area_files() const { return !files_.empty(); }
  /// spec.json and each area.json.
  Strings paths() const;

  /// The files of a merged text. What stands around each area is this one's, or else the other's.
  Result<FileTexts> split(const std::string& merged, const WholeSpec& other) const;

 private:
  struct AreaFile {
    JsonText line;   ///< What names it.
    JsonText frame;  ///< Its root, for the comments above and below.
  };

  Result<> graft(JsonText& area, const FileTexts& files);
  void cut(JsonText& area, const WholeSpec& other, FileTexts& files) const;

  JsonText root_;
  std::map<std::string, AreaFile> files_;
};

/// The same application with one spec.json that holds its areas and examples, and every call under
/// calls/.
Result<FileTexts> in_one_spec(const FileTexts& files);

}  // namespace decant
