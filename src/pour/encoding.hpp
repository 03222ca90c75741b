// A reply as JSON: the flat map that json-render reads, and the patches that build it.
#pragma once

#include "base/value.hpp"
#include "pour/pour.hpp"

namespace decant {

/// `{root, elements, state}`
Value encode(const Pour& pour);
Value encode(const Reply& reply);

/// Reads back what `encode` wrote.
Reply decode_reply(const Value& encoded);

/// The RFC 6902 patches that turn one encoded pour (null for none) into another. They keep to the
/// forms on which json-render's two patch engines agree, and `/state/done` is set last.
Array patches_between(const Value& before, const Value& after);

}  // namespace decant
