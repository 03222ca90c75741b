// Preloaded into the program under test, to watch and to fill the disk that holds $DISK_FOLDER.
//
// $DISK_TRACE gets each write, sync and rename in that folder, and all that is sent on sockets, in
// order. A record is a line, "kind size path", and then that many bytes.
//
// While the file $DISK_ROOM exists, the folder takes as many more bytes as that file holds.
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

#define REAL(function) reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, #function))

namespace {

/// Empty for a file outside the folder.
std::string watched_path(int file) {
  static const char* const folder = std::getenv("DISK_FOLDER");
  std::array<char, PATH_MAX> path{};
  const std::string link = "/proc/self/fd/" + std::to_string(file);
  const bool watched = folder && readlink(link.c_str(), path.data(), path.size() - 1) > 0 &&
                       std::string_view(path.data()).starts_with(folder);
  return watched ? path.data() : "";
}

void record(const std::string& kind, const std::string& path, std::string_view bytes = {}) {
  static const char* const name = std::getenv("DISK_TRACE");
  static const int trace = name ? open(name, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600) : -1;
  if (trace >= 0) {
    const std::string whole =
        (kind + " " + std::to_string(bytes.size()) + " " + path + "\n").append(bytes);
    if (write(trace, whole.data(), whole.size()) != static_cast<ssize_t>(whole.size())) {
      std::abort();
    }
  }
}

/// How many of those bytes fit.
size_t take_room(size_t wanted) {
  static const char* const name = std::getenv("DISK_ROOM");
  static std::atomic<size_t> used;
  struct stat room{};
  if (!name || stat(name, &room) != 0) {
    used = 0;
    return wanted;
  }
  const auto size = static_cast<size_t>(room.st_size);
  return std::min(wanted, size - std::min(size, used.fetch_add(wanted)));
}

int synced(int file, int status) {
  if (const std::string path = status == 0 ? watched_path(file) : ""; !path.empty()) {
    record("sync", path);
  }
  return status;
}

}  // namespace

// The C library's declarations use reserved names for the parameters.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

ssize_t pwrite64(int file, const void* bytes, size_t size, off64_t offset) {
  if (const std::string path = watched_path(file); !path.empty()) {
    size = take_room(size);
    if (size == 0) {
      errno = ENOSPC;
      return -1;
    }
    record("write", path, {static_cast<const char*>(bytes), size});
  }
  return REAL(pwrite64)(file, bytes, size, offset);
}

ssize_t pwrite(int file, const void* bytes, size_t size, off_t offset) {
  return pwrite64(file, bytes, size, offset);
}

int fsync(int file) {
  return synced(file, REAL(fsync)(file));
}

int fdatasync(int file) {
  return synced(file, REAL(fdatasync)(file));
}

int rename(const char* from, const char* to) noexcept {
  record("rename", to);
  return REAL(rename)(from, to);
}

ssize_t send(int socket, const void* bytes, size_t size, int flags) {
  record("send", std::to_string(socket), {static_cast<const char*>(bytes), size});
  return REAL(send)(socket, bytes, size, flags);
}

ssize_t sendmsg(int socket, const msghdr* message, int flags) {
  for (size_t i = 0; i < message->msg_iovlen; ++i) {
    const iovec& piece = message->msg_iov[i];
    record("send", std::to_string(socket), {static_cast<char*>(piece.iov_base), piece.iov_len});
  }
  return REAL(sendmsg)(socket, message, flags);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
