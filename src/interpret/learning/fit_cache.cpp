#include "interpret/learning/fit_cache.hpp"

#include <algorithm>
#include <cstring>
#include <functional>

#include "base/ids.hpp"
#include "base/log.hpp"

namespace decant {

namespace {

namespace fs = std::filesystem;

/// Raise it with any change to the features, the fitting or the layout of an entry.
constexpr std::string_view kFitFormat = "4";
constexpr uintmax_t kCacheAllowance = uintmax_t{512} << 20;

void put_number(std::string& bytes, uint64_t number) {
  bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

void put_run(std::string& bytes, std::string_view run) {
  put_number(bytes, run.size());
  bytes += run;
}

uint64_t take_number(std::string_view& bytes) {
  uint64_t number = 0;
  std::memcpy(&number, bytes.data(), sizeof number);
  bytes.remove_prefix(sizeof number);
  return number;
}

std::string_view take_run(std::string_view& bytes) {
  const uint64_t size = take_number(bytes);
  const std::string_view run = bytes.substr(0, size);
  bytes.remove_prefix(size);
  return run;
}

bool ends_with_checksum(std::string_view bytes) {
  if (bytes.size() <= sizeof(uint64_t)) {
    return false;
  }
  std::string_view tail = bytes.substr(bytes.size() - sizeof(uint64_t));
  bytes.remove_suffix(tail.size());
  return take_number(tail) == std::hash<std::string_view>()(bytes);
}

/// Another process may be doing the same, so a file that has gone is no error.
void drop_least_used(const Path& folder) {
  std::error_code gone;
  std::vector<std::pair<fs::file_time_type, Path>> files;
  for (const auto& file : fs::directory_iterator(folder, gone)) {
    files.emplace_back(file.last_write_time(gone), file.path());
  }
  std::ranges::sort(files, std::greater());
  uintmax_t total = 0;
  for (const auto& [used, path] : files) {
    const uintmax_t size = fs::file_size(path, gone);
    total += gone ? 0 : size;
    if (total > kCacheAllowance) {
      fs::remove(path, gone);
    }
  }
}

}  // namespace

FitCache::FitCache(const Path& folder, std::string fingerprint)
    : folder_(folder / "understanding"), fingerprint_(std::move(fingerprint)) {}

Path FitCache::path_of(std::string_view key) const {
  return folder_ / sha256(fingerprint_ + std::string(kFitFormat) + std::string(key));
}

std::optional<FitCache::Entry> FitCache::find(std::string_view key) const {
  const Path path = path_of(key);
  const auto file = read_bytes(path);
  if (!file || !ends_with_checksum(*file)) {
    return std::nullopt;
  }
  std::error_code read_only;
  fs::last_write_time(path, fs::file_time_type::clock::now(), read_only);

  std::string_view bytes = *file;
  Entry entry;
  entry.texts.resize(take_number(bytes));
  for (std::string& text : entry.texts) {
    text = take_run(bytes);
  }
  entry.tables.resize(take_number(bytes));
  for (Points& table : entry.tables) {
    table.width = take_number(bytes);
    const std::string_view run = take_run(bytes);
    table.values.resize(run.size() / sizeof(float));
    std::ranges::copy(run, reinterpret_cast<char*>(table.values.data()));
  }
  return entry;
}

void FitCache::keep(std::string_view key, const Entry& entry) const {
  std::string bytes;
  put_number(bytes, entry.texts.size());
  for (const std::string& text : entry.texts) {
    put_run(bytes, text);
  }
  put_number(bytes, entry.tables.size());
  for (const Points& table : entry.tables) {
    put_number(bytes, table.width);
    put_run(bytes, {reinterpret_cast<const char*>(table.values.data()),
                    table.values.size() * sizeof(float)});
  }
  put_number(bytes, std::hash<std::string_view>()(bytes));
  if (const auto written = write_file(path_of(key), bytes); !written) {
    log_warning("classifier_not_cached", {{"reason", written.error().message}});
    return;
  }
  drop_least_used(folder_);
}

}  // namespace decant
