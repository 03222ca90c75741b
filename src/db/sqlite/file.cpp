#include "db/sqlite/file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>

#include "base/text.hpp"

namespace decant {

namespace {

/// The database comes first: if a move stops halfway, SQLite ignores a log that has no database.
constexpr std::array kFileSuffixes{"", "-wal", "-shm", "-journal"};
constexpr mode_t kOwnerOnly = 0600;

Path with_suffix(Path file, const char* suffix) {
  return file += suffix;
}

/// SQLite keeps the logs beside the file that a link leads to. Opening reports a path that is bad.
Path real_path(const Path& file) {
  std::error_code failed;
  Path real = weakly_canonical(absolute(file, failed), failed);
  return failed ? file : real;
}

uintmax_t size_or_zero(const Path& file) {
  std::error_code absent;
  const uintmax_t size = file_size(file, absent);
  return absent ? 0 : size;
}

/// An immutable file is read with no lock and without its log.
Result<SqliteHandle> open_read_only(const Path& file, bool immutable) {
  return open_sqlite(
      fmt::format("file:{}?immutable={:d}", percent_encode(file.string()), immutable),
      SQLITE_OPEN_READONLY | SQLITE_OPEN_URI);
}

/// Through SQLite, since closing a descriptor of our own would drop this process's locks.
Result<std::string> header_of(const Path& file) {
  constexpr int kHeaderSize = 100;
  const SqliteHandle handle = TRY(open_read_only(file, true));
  sqlite3_file* opened = nullptr;
  sqlite3_file_control(handle.get(), "main", SQLITE_FCNTL_FILE_POINTER,
                       static_cast<void*>(&opened));
  std::string header(kHeaderSize, '\0');
  opened->pMethods->xRead(opened, header.data(), kHeaderSize, 0);
  return header;
}

enum class Contents { nothing, ours, foreign };

Result<Contents> contents_of(const Path& file, bool immutable) {
  SqliteConnection connection(TRY(open_read_only(file, immutable)));
  const Array found = TRY(connection.query(
      R"(SELECT count(*) FILTER (WHERE type = 'table' AND name IN ('decant', 'visitors', 'turns')),
                count(*) + abs((SELECT * FROM pragma_application_id))
                         + abs((SELECT * FROM pragma_user_version)) FROM sqlite_schema)"))[0];
  return found[0].integer() == 3 ? Contents::ours
         : found[1].truthy()     ? Contents::foreign
                                 : Contents::nothing;
}

/// Null if the file is absent. It conflicts with SQLite's own locks, in this process too.
Result<std::shared_ptr<void>> lock_whole(const Path& file) {
  const int descriptor = ::open(file.c_str(), O_RDWR | O_CLOEXEC);
  if (descriptor < 0) {
    return errno == ENOENT ? Result<std::shared_ptr<void>>(std::shared_ptr<void>())
                           : Error{"file", fmt::format("cannot open {}", file.string())};
  }
  std::shared_ptr<void> held(nullptr, [descriptor](void*) { ::close(descriptor); });
  struct flock whole{.l_type = F_WRLCK, .l_whence = SEEK_SET};
  if (::fcntl(descriptor, F_OFD_SETLK, &whole) != 0) {
    return Error{"in_use", fmt::format("{} is in use: stop its server first", file.string())};
  }
  return held;
}

}  // namespace

Result<SqliteHandle> open_without_trace(const Path& file) {
  // Even a reader makes the log's two files. Without them nobody has the database open.
  const Path real = real_path(file);
  std::error_code absent;
  return open_read_only(real, !exists(with_suffix(real, "-wal"), absent));
}

Result<> check_database_file(const Path& file) {
  constexpr size_t kWriteVersionAt = 18;
  constexpr char kWalVersion = 2;
  const Path real = real_path(file);
  if (size_or_zero(real) == 0) {
    return {};
  }
  const Error foreign{"foreign_database", "the file is not Decant's, and was left untouched"};
  const std::string header = TRY(header_of(real));
  if (!header.starts_with("SQLite format 3")) {
    return foreign;
  }
  const bool has_log = size_or_zero(with_suffix(real, "-wal")) > 0;
  // The log is read only if the file alone does not tell, since reading it writes the -shm file.
  Result<Contents> contents = contents_of(real, true);
  if (!contents || (*contents == Contents::nothing && has_log)) {
    contents = contents_of(real, false);
  }
  if (TRY(contents) == Contents::foreign) {
    return foreign;
  }
  if (has_log && header[kWriteVersionAt] != kWalVersion &&
      TRY(header_of(real))[kWriteVersionAt] != kWalVersion) {
    return Error{"stale_log", "the -wal file beside it is an older database's: use decant restore"};
  }
  return {};
}

void make_private(const Path& file) {
  // SQLite gives the logs that it makes the database's mode. Failures show when it opens the file.
  const Path real = real_path(file);
  std::error_code absent;
  std::ignore = ::mknod(real.c_str(), S_IFREG | kOwnerOnly, 0);
  for (const char* suffix : kFileSuffixes) {
    if (const Path one = with_suffix(real, suffix); is_regular_file(one, absent)) {
      std::ignore = ::chmod(one.c_str(), kOwnerOnly);
    }
  }
}

Result<> make_self_contained(const Path& file) {
  SqliteConnection connection(TRY(open_sqlite(absolute(file), SQLITE_OPEN_READWRITE)));
  TRY(connection.execute("PRAGMA journal_mode = DELETE"));
  return {};
}

Result<bool> replace_database_file(const Path& file, const Path& replacement, const Path& old) {
  // A server holds locks on both for as long as it runs, even if one has been deleted under it.
  const std::shared_ptr<void> locked = TRY(lock_whole(file));
  const std::shared_ptr<void> index_locked = TRY(lock_whole(with_suffix(file, "-shm")));
  // So that a server still reads what root has restored for it.
  struct stat owner{};
  if (::stat(file.c_str(), &owner) == 0 || ::stat(file.parent_path().c_str(), &owner) == 0) {
    std::ignore = ::chown(replacement.c_str(), owner.st_uid, owner.st_gid);
  }
  bool moved = false;
  for (const char* suffix : kFileSuffixes) {
    if (exists(with_suffix(file, suffix))) {
      if (create_directories(old.parent_path())) {
        std::ignore = ::chown(old.parent_path().c_str(), owner.st_uid, owner.st_gid);
      }
      rename(with_suffix(file, suffix), with_suffix(old, suffix));
      moved = true;
    }
  }
  TRY(moved ? sync_folder_of(old) : Result<>());
  TRY(sync_folder_of(file));
  rename(replacement, file);
  TRY(sync_folder_of(file));
  return moved;
}

Result<> sync_folder_of(const Path& file) {
  const int folder = ::open(absolute(file).parent_path().c_str(), O_RDONLY | O_CLOEXEC);
  const bool synced = ::fsync(folder) == 0;
  ::close(folder);
  return synced ? Result<>() : Error{"file", fmt::format("cannot sync {}", file.string())};
}

}  // namespace decant
