// Who may have an upload: whoever may read a row that holds it.
#pragma once

#include "identity/identity.hpp"
#include "rows/files.hpp"

namespace decant {

enum class FileAccess { none, visitor, everyone };

/// One that no row has been given yet is its uploader's alone.
Result<FileAccess> access_to(Connection& connection, const Spec& spec, const Identity& identity,
                             const StoredFile& file);

}  // namespace decant
