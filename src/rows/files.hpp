// Uploads. They lie in the database, so every node has them, and so do a backup and a move.
#pragma once

#include <map>

#include "db/store.hpp"
#include "spec/spec.hpp"

namespace decant {

struct StoredFile {
  std::string id;
  std::string visitor;  ///< Who uploaded it.
  std::string name;
  int64_t size = 0;    ///< As it was uploaded.
  std::string entity;  ///< With `row`, the last row that was given it. Empty until one is.
  std::string row;
};

/// The file itself under 0, and each copy of a picture under its width.
using FileCopies = std::map<int64_t, std::string>;

struct FileCopy {
  int64_t width = 0;
  int64_t size = 0;
};

/// The methods that write need the connection to be a Transaction.
class Files {
 public:
  explicit Files(Connection& connection) : connection_(connection) {}

  Result<> add(const StoredFile& file, const FileCopies& copies, Instant now);
  Result<std::optional<StoredFile>> find(std::string_view id);
  /// The narrowest copy that is at least so wide, or else the widest. For 0, the file itself.
  Result<FileCopy> copy_of(std::string_view id, int64_t width);
  /// `count` of a copy's pieces from that one on, joined. Empty past the end.
  Result<std::string> read(std::string_view id, int64_t width = 0, int64_t first = 0,
                           int64_t count = INT32_MAX);

  /// Notes that the row holds the uploads among these values.
  Result<> attach(const Entity& entity, const std::string& row, const Record& values);

 private:
  Connection& connection_;
};

/// Deletes the uploads that no row holds any more, and those that none was given within a day.
Result<> expire_files(Store& store, Instant now);

}  // namespace decant
