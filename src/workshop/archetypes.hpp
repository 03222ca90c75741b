// The starter applications inside the binary, and making an application from one.
#pragma once

#include "base/files.hpp"
#include "base/value.hpp"

namespace decant {

/// In an application's folder: `{archetype, files}` as `new` wrote them, before the owner's edits.
inline constexpr std::string_view kBaseFile = ".decant/base.json";

Strings archetype_names();

/// Each file's text, by its path in the application. The error is `unknown_archetype`.
Result<Record> archetype_files(const std::string& name);

/// Refuses a folder that holds anything. A failure leaves nothing behind.
Result<> make_application(const Path& folder, const std::string& archetype);

}  // namespace decant
