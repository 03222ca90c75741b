// Takes what was understood from a gloss back to the words that the visitor typed.
#pragma once

#include "interpret/foreign/glosser.hpp"
#include "resolve/understanding.hpp"

namespace decant {

class AsTyped {
 public:
  /// `spec` is the one that will be shown, and `on_screen` the arguments of the read there.
  AsTyped(const Gloss& gloss, const Glosser& glosser, const Spec& spec, const Record& on_screen)
      : gloss_(gloss), glosser_(glosser), spec_(spec), on_screen_(on_screen) {}

  void restore(Understanding& heard) const;
  void restore(Arguments& arguments, const std::string& name) const;

 private:
  Value restored(const Field& field, const Value& value) const;
  std::string restored_search(const Field& field, const std::string& english) const;

  const Gloss& gloss_;
  const Glosser& glosser_;
  const Spec& spec_;
  const Record& on_screen_;
};

/// The reverse, for the search on screen, which the next sentence may refine.
void gloss_search(Situation& situation, const Spec& spec, const Glosser& glosser);

}  // namespace decant
