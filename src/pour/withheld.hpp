// How a record in a pour's data says that some of its members are for this process alone.
#pragma once

#include <string_view>

namespace decant {

/// This member lists the names of others. Encoding leaves out both it and them.
inline constexpr std::string_view kWithheld = "_withheld";

}  // namespace decant
