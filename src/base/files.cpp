#include "base/files.hpp"

#include <fmt/core.h>
#include <unicode/ucnv.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <sstream>

#include "base/ids.hpp"

namespace decant {

namespace {

Error file_error(std::string_view verb, const Path& path, std::string_view reason) {
  return {"file", fmt::format("cannot {} {}: {}", verb, path.string(), reason)};
}

}  // namespace

Result<std::string> read_bytes(const Path& path) {
  std::error_code unknown;
  if (is_directory(path, unknown)) {
    return file_error("read", path, "it is a folder");
  }
  const std::ifstream file(path, std::ios::binary);
  if (!file) {
    return file_error("read", path, std::strerror(errno));
  }
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return std::move(bytes).str();
}

Result<std::string> read_text(const Path& path) {
  return decode_text(TRY(read_bytes(path)), path);
}

Result<std::string> decode_text(std::string_view bytes, const Path& path) {
  const auto size = static_cast<int32_t>(bytes.size());
  UErrorCode status = U_ZERO_ERROR;
  int32_t mark = 0;
  const std::string head(bytes.substr(0, 8));
  const char* marked =
      ucnv_detectUnicodeSignature(head.c_str(), static_cast<int32_t>(head.size()), &mark, &status);
  const icu::LocalUConverterPointer converter(ucnv_open(marked ? marked : "UTF-8", &status));
  ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                      &status);
  std::string text(bytes.size() * 2 + 1, '\0');
  const int32_t length =
      ucnv_toAlgorithmic(UCNV_UTF8, converter.getAlias(), text.data(), size * 2 + 1,
                         bytes.data() + mark, size - mark, &status);
  if (U_FAILURE(status)) {
    return Error{"invalid_utf8", fmt::format("{}:{}: not UTF-8 text; save the file as UTF-8",
                                             path.string(), std::ranges::count(text, '\n') + 1)};
  }
  text.resize(length);
  return text;
}

Result<> write_file(const Path& path, std::string_view bytes) {
  std::error_code error;
  create_directories(path.parent_path(), error);
  const Path partial = path.string() + random_id(".partial-", 8);
  std::ofstream file(partial, std::ios::binary);
  file << bytes;
  file.close();
  if (file) {
    rename(partial, path, error);
  } else {
    error.assign(errno, std::generic_category());
  }
  if (error) {
    ::unlink(partial.c_str());
    return file_error("write", path, error.message());
  }
  return {};
}

Path cache_folder() {
  if (const std::string chosen = environment("DECANT_CACHE"); !chosen.empty()) {
    return chosen;
  }
  const std::string caches = environment("XDG_CACHE_HOME");
  return (caches.empty() ? Path(environment("HOME")) / ".cache" : Path(caches)) / "decant";
}

std::string environment(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return value ? value : "";
}

}  // namespace decant
