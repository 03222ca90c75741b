// The text of templates: the built-in ones, and the owner's overrides laid over them.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "spec/fault.hpp"

namespace decant {

struct TemplateSource {
  std::string file;  ///< For messages.
  std::string text;

  int line_at(size_t offset) const;
};

/// One folder's templates, by name.
using TemplateLayer = std::map<std::string, TemplateSource, std::less<>>;

const TemplateLayer& built_in_templates();

/// The .mustache files directly in `folder`, which is relative to the application.
TemplateLayer read_templates(const Path& application, const Path& folder, Faults& faults);

/// Writes each `{{> name}}` out in full, so that nothing is parsed while a page is served. The
/// last layer that has a name wins, and a template that names itself gets the one it overrides.
class Inclusion {
 public:
  Inclusion(std::vector<const TemplateLayer*> layers, Faults& faults)
      : layers_(std::move(layers)), faults_(faults) {}

  std::string expand(const std::string& name);

  /// The names that were expanded or included.
  const std::set<std::string>& used() const { return used_; }

 private:
  /// The nearest layer under `above` that has the name, or -1.
  int layer_with(const std::string& name, int above) const;
  std::string expand_from(const std::string& name, int layer);

  std::vector<const TemplateLayer*> layers_;
  Faults& faults_;
  std::vector<const TemplateSource*> open_;
  std::set<std::string> used_;
};

}  // namespace decant
