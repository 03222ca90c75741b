// The seven ways to show a part.
#pragma once

#include <array>
#include <string_view>

namespace decant {

enum class Vessel { list, card, detail, compare, timeline, note, receipt };

/// In the order of the enum.
inline constexpr std::array<std::string_view, 7> kVesselNames{
    "list", "card", "detail", "compare", "timeline", "note", "receipt"};

inline constexpr size_t kMaxParts = 6;

}  // namespace decant
