// An application's look: its mustache templates, ready to render, and its style sheets.
#pragma once

#include <memory>
#include <string>

#include "spec/fault.hpp"
#include "spec/spec.hpp"

namespace decant {

/// Immutable, cheap to copy and safe to share between threads.
class Templates {
 public:
  /// Over the built-in ones it lays vessels/ and then, for each area from the outer inwards, its
  /// connector's vessels/ and vessels/<area>/.
  static Result<Templates, Faults> load(const Spec& spec);

  /// `name` is a part's type, `part`, `pour`, `verify`, `page` or `apart`. In the view, null and an
  /// empty string are false, and each array `x` comes with `x?`, which says whether it holds
  /// anything.
  std::string render(std::string_view name, std::string_view area, const Record& view) const;

  /// What stands between `{{#t}}` and `{{/t}}` in any of them.
  const Strings& texts() const;

  /// The URLs of the built-in style sheet, then of static/theme.css if there is one.
  const Strings& style_sheets() const;
  const std::string& script() const;

  /// Changes whenever the same view would render differently.
  const std::string& digest() const;

 private:
  struct Loaded;
  explicit Templates(std::shared_ptr<const Loaded> loaded) : loaded_(std::move(loaded)) {}

  std::shared_ptr<const Loaded> loaded_;
};

}  // namespace decant
