// What a sentence would ask of one managed entity.
#pragma once

#include "resolve/findings.hpp"
#include "resolve/understanding.hpp"

namespace decant {

struct ManagedRequest {
  const Shape* shape = nullptr;
  Arguments arguments;
  size_t taken = 0;  ///< The words that it accounts for...
  size_t left = 0;   ///< ...and those that say something else.
  /// It names the entity beside its verb, or a field, and so is no passing mention of a row.
  bool is_explicit = false;
  bool has_noun = false;
  /// It leans on nothing that came before: no pronoun, and no row that is taken for granted.
  bool is_complete = false;
  bool has_verb = false;
};

/// `shapes` are those of one entity in one area that the persona may use.
Result<std::optional<ManagedRequest>> read_managed_request(const Findings& all,
                                                           const std::vector<const Shape*>& shapes);

}  // namespace decant
