// Labelled conversations: what a visitor types, and what a good assistant would then show.
#pragma once

#include "base/calendar.hpp"
#include "base/files.hpp"
#include "spec/spec.hpp"

namespace decant {

struct Talk {
  size_t line = 0;
  std::optional<Instant> starts;  ///< Where its clock begins. Unset: now.
  /// Each is `{say, want, kind?}`, `{confirm: true}`, or `{shape, args?}` to set something up.
  Array turns;
};

/// Whether the file's first line is a conversation, and not a sentence.
bool holds_talks(const Path& file);

/// One JSON object a line, `{turns, starts?}`. The error names the line.
Result<std::vector<Talk>> read_talks(const Path& file, const Spec& spec);

/// The shapes of which a turn's `want` accepts any. Empty when it names none.
Strings wanted_shapes(const Value& want);

}  // namespace decant
