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

/// The same for an archetype in a folder.
Result<Record> archetype_in(const Path& folder);

/// Adds what every application has, and points its spec at the schema for editors.
Result<Record> as_application(Record files);

/// The JSON Schema of spec.json.
std::string_view spec_schema();

/// A file as the base records it: its text, or the digest of one that is not text.
Value recorded_file(const std::string& bytes);
/// What goes in `kBaseFile`.
Record record_base(const std::string& archetype, const Record& files);

/// Refuses a folder that holds anything. A failure leaves nothing behind.
Result<> make_application(const Path& folder, const std::string& archetype);
/// The same from each file's text, by its path.
Result<> write_application(const Path& folder, const Record& files);

}  // namespace decant
