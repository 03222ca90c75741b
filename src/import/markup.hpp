// The text in other programs' HTML, and the names that go in addresses.
#pragma once

#include <string>
#include <string_view>

namespace decant {

enum class LineBreaks { markup_only, as_typed };

/// A line for each block, list item and table row, without styles, scripts and comments. A body
/// with no tags always keeps its line breaks.
std::string text_of_html(std::string_view html, LineBreaks breaks);

/// For text that has entities but no tags.
std::string decode_entities(std::string_view text);

/// "Crêpe Pan, 26 cm" is "crepe-pan-26-cm". Empty if the name has no letter or digit.
std::string slug_of(std::string_view name);

}  // namespace decant
