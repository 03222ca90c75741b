// The rows that a viewer owns, or that staff may see, which no index holds.
#pragma once

#include "resolve/findings.hpp"

namespace decant {

/// The newest, oldest first, and any older ones that a number or a name in the sentence finds.
Result<std::vector<Record>> read_own_rows(const Findings& findings, const Entity& entity,
                                          Reach reach);

/// Such a row goes by its title, its short texts (whose it is, their email) and the names of the
/// rows that it refers to.
Result<std::vector<Name>> find_own_names(const Findings& findings, const Entity& entity,
                                         const std::vector<Record>& rows);

}  // namespace decant
