// Where an archetype has moved a shape's `say` into a page, the owner's words move there too.
#pragma once

#include "tools/file_edits.hpp"
#include "tools/update/area_files.hpp"

namespace decant {

struct NewPages {
  Strings paths;    ///< The archetype's, which are not to be merged.
  FileEdits edits;  ///< The owner's pages in their place.
};

/// Gives `base` each `say` that it moves, so that the merge sees no edit there and drops it.
Result<NewPages> move_says_into_pages(FileTexts& base, const FileTexts& mine,
                                      const FileTexts& newer);

}  // namespace decant
