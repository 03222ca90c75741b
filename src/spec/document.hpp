// A JSON file whose every value knows its line, and can say what is wrong with it.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/clock.hpp"
#include "base/value.hpp"
#include "spec/fault.hpp"
#include "spec/json_text.hpp"

namespace decant {

/// A view of one value, or of its absence. Reading it as the wrong kind records a fault and gives
/// the default, so that reading goes on and finds the rest.
class Node {
 public:
  /// Reads `folder / file`. Null, with a fault, if it is not JSON. `faults` must outlive the nodes.
  /// The root is named `name`, or else as its file.
  static std::optional<Node> read(const Path& folder, const std::string& file, Faults& faults,
                                  const std::string& name = {});
  /// A tree that was made of `file` in another way.
  static Node of(JsonText root, const std::string& file, Faults& faults);

  explicit operator bool() const { return present_; }
  /// Its key, or for an array's item the array's.
  const std::string& name() const;
  const std::string& file() const;
  /// Its file's, relative to the application.
  Path folder() const { return Path(file()).parent_path(); }
  int line() const;
  bool is_object() const;
  bool is_array() const;
  bool is_text() const;

  /// A member that is absent, or null, stands on this node's line.
  Node operator[](std::string_view key) const;
  std::vector<Node> members() const;
  /// A lone value reads as an array of one.
  std::vector<Node> items() const;

  /// A copy of it, changed.
  Node rewritten(const std::function<void(JsonText&)>& change) const;

  Value value() const;
  std::string text(const std::string& otherwise = {}) const;
  /// The member's text, with a fault if it is absent or blank.
  std::string required_text(const std::string& key, const std::string& example) const;
  Strings texts() const;
  bool flag(bool otherwise = false) const;
  /// Such as "30m".
  Millis duration(Millis otherwise) const;
  /// The index of its text among the choices.
  std::optional<size_t> choice(const Strings& choices) const;

  /// Faults each key that is not among these or `doc`. False if this is not an object.
  bool expect_keys(const Strings& keys) const;
  /// Whether its text is one of `known`. If not, that is a fault: "there is no `what`…".
  bool names_one_of(const Strings& known, const std::string& what) const;
  void fault(std::string code, std::string message, std::string fix) const;

 private:
  struct File;
  Node(std::shared_ptr<const File> file, const JsonText* item, bool present);
  void wrong_kind(const char* wanted) const;

  std::shared_ptr<const File> file_;
  const JsonText* item_;
  bool present_;
};

}  // namespace decant
