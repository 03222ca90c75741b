// Teaching a visitor's sentence to an open application, and what that does to its eval.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "app/application.hpp"
#include "tools/eval/eval.hpp"

namespace decant {

/// The sentences that a spec lists, found whatever their case, accents and spacing.
class Taught {
 public:
  explicit Taught(const Spec& spec);

  /// The shape whose example it is, or "unsupported". Null if it is neither.
  const std::string* under(std::string_view sentence) const;

 private:
  std::map<std::string, std::string> listed_;
};

struct Lesson {
  std::string sentence;  ///< As it was written to the file.
  std::string shape;     ///< Empty: it was marked unsupported.
  Path file;
  std::string bytes_before;
  std::string bytes_after;

  Share before;  ///< The accuracy on eval/cases.jsonl: 0 of 0 if there is no such file.
  Share after;
  std::vector<Miss> mended;
  std::vector<Miss> broken;
  bool is_a_case = false;  ///< The eval holds this very sentence, so `after` flatters.
};

/// Adds the sentence to the shape's `examples`, or with no shape to `unsupported`, and has the
/// application serve the result. The rest of the file keeps every byte; on failure all of it does.
Result<Lesson> teach(Application& application, std::string_view sentence, const std::string& shape);

/// Takes a lesson back, unless its file has been edited since.
Result<> unteach(Application& application, const Lesson& lesson);

/// Hears as the application does now.
Listener listener_of(const Application& application);

}  // namespace decant
