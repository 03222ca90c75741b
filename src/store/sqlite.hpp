// Connections to a SQLite file.
#pragma once

#include <memory>

#include "base/files.hpp"
#include "store/connection.hpp"

namespace decant {

enum class Access {
  read,
  write,       ///< A commit is on disk when it returns.
  disposable,  ///< Writes, with no wait for the disk.
};

/// Its SQL has one function more than SQLite's: `fold`, as in base/text.hpp.
Result<std::unique_ptr<Connection>> connect_sqlite(const Path& file, Access access);

/// A consistent copy, while others may write. It creates and changes nothing beside `from`.
Result<> copy_sqlite(const Path& from, const Path& to);

}  // namespace decant
