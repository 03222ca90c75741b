// A view as the Mustache library asks for it: a name at a time, so that only what a template uses
// is converted.
#pragma once

#include <deque>
#include <kainjow/mustache.hpp>

#include "base/locale.hpp"
#include "base/value.hpp"

namespace decant {

/// For one rendering. `name?` says whether the list `name` has items. An empty string is false.
class ViewContext : public kainjow::mustache::basic_context<std::string> {
 public:
  using Data = kainjow::mustache::data;

  ViewContext(const Value& view, const Locale& locale) : locale_(locale) {
    sections_.push_back({&view});
  }

  /// `data` is what `get` last gave in this section, or an item of it.
  void push(const Data* data) override;
  void pop() override { sections_.pop_back(); }
  /// The answer lasts until the next `get` in the same section.
  const Data* get(const std::string& name) const override;
  /// The library would parse a string of the view as a template if a partial tag named it.
  const Data* get_partial(const std::string& /*name*/) const override { return nullptr; }

 private:
  struct Section {
    const Value* value = nullptr;
    const Value* found = nullptr;
    Data converted = false;  ///< Of `found`.
  };

  const Locale& locale_;
  mutable std::deque<Section> sections_;
};

}  // namespace decant
