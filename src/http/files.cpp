// The built-in style sheet and script, and the application's static/ folder.
#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <map>

#include "base/ids.hpp"
#include "base/text.hpp"
#include "html/assets.hpp"
#include "http/negotiation.hpp"
#include "http/pages.hpp"
#include "http/routes.hpp"

namespace decant {

namespace {

/// A larger file is sent in pieces of this size, so that slow readers do not each hold a copy.
constexpr uint64_t kFilePieceBytes = 64 << 10;

std::string media_type_of(const Path& name) {
  static const std::map<std::string, std::string> types{
      {".avif", "image/avif"},       {".css", "text/css"},        {".csv", "text/csv"},
      {".gif", "image/gif"},         {".html", "text/html"},      {".ico", "image/x-icon"},
      {".jpeg", "image/jpeg"},       {".jpg", "image/jpeg"},      {".js", "text/javascript"},
      {".json", "application/json"}, {".mjs", "text/javascript"}, {".mp4", "video/mp4"},
      {".otf", "font/otf"},          {".pdf", "application/pdf"}, {".png", "image/png"},
      {".svg", "image/svg+xml"},     {".ttf", "font/ttf"},        {".txt", "text/plain"},
      {".webm", "video/webm"},       {".webp", "image/webp"},     {".woff", "font/woff"},
      {".woff2", "font/woff2"},      {".xml", "application/xml"}};
  const auto found = types.find(lower(name.extension().string()));
  return found == types.end() ? "application/octet-stream" : found->second;
}

/// A link may carry the digest of what it leads to, which then never changes.
std::string caching_of(const Exchange& exchange, const std::string& digest) {
  if (exchange.request.target.ends_with("?v=" + digest.substr(0, kVersionLength))) {
    return "public, max-age=31536000, immutable";
  }
  return exchange.site.options.dev ? "no-cache" : "public, max-age=3600";
}

/// Only a plain file that really lies in the folder, and has no hidden name on its path.
Result<Path> find_within(const Path& folder, const std::string& name) {
  const auto is_odd = [](const std::string& step) {
    return step.empty() || step.starts_with('.') || has(step, '\0');
  };
  if (std::ranges::any_of(split(name, '/'), is_odd)) {
    return not_found();
  }
  std::error_code absent;
  const Path root = canonical(folder, absent);
  Path file = canonical(folder / name, absent);
  if (absent || !file.string().starts_with((root / "").string()) ||
      !is_regular_file(file, absent)) {
    return not_found();
  }
  return file;
}

/// Empty if the file does not have them all.
std::string read_range(const Path& file, ByteRange range) {
  std::string bytes(range.length, '\0');
  std::ifstream stream(file, std::ios::binary);
  stream.seekg(static_cast<std::streamoff>(range.first));
  return stream.read(bytes.data(), std::ssize(bytes)) ? bytes : "";
}

/// What is left to send of a large file. It is not held open, since descriptors are scarce.
struct FilePieces {
  Task<std::string> next() {
    std::string piece;
    const std::function<void()> read = [&] {
      std::error_code vanished;
      if (last_write_time(file, vanished) == saved) {
        piece = read_range(file, {left.first, std::min(left.length, kFilePieceBytes)});
      }
    };
    co_await workers.run(read);
    left = {left.first + piece.size(), left.length - piece.size()};
    co_return piece;
  }

  Workers& workers;
  Path file;
  std::filesystem::file_time_type saved;
  ByteRange left;
};

/// Reads only the bytes that were asked for, since a video is played by many small requests.
Result<Response> file_response(const Exchange& exchange, const std::string& name) {
  const Path file = TRY(find_within(exchange.spec().folder / "static", name));
  std::error_code vanished;
  const uint64_t size = file_size(file, vanished);
  const auto saved = last_write_time(file, vanished);
  if (vanished || !std::ifstream(file)) {
    return not_found();
  }
  const std::optional<ByteRange> range = range_asked(exchange.request, size);
  if (range && range->length == 0) {
    Response refusal =
        error_response(416, {"bad_range", fmt::format("the file has only {} bytes", size)});
    refusal.headers.emplace_back("Content-Range", fmt::format("bytes */{}", size));
    return refusal;
  }
  const auto [first, length] = range.value_or(ByteRange{0, size});
  Response response{
      .type = media_type_of(name),
      .fingerprint = sha256(fmt::format("{} {}", size, saved.time_since_epoch().count())),
      .headers = {{"Accept-Ranges", "bytes"}}};
  // Text is compressed, which takes all of it.
  const bool is_text = response.type.starts_with("text/") || response.type.ends_with("xml") ||
                       response.type.ends_with("json");
  const bool in_pieces = length > (is_text ? 16 : 2) * kFilePieceBytes;
  const bool has_version = exchange.request.target.find("?v=") != std::string::npos;
  std::string bytes;
  if (has_version || !in_pieces) {
    bytes = read_range(file, {first, length});
    if (bytes.size() != length) {
      return not_found();
    }
  }
  response.cache = caching_of(exchange, has_version ? sha256(bytes) : "");
  if (in_pieces) {
    const auto pieces = std::make_shared<FilePieces>(
        FilePieces{exchange.site.application.services().workers, file, saved, {first, length}});
    response.more = [pieces] { return pieces->next(); };
    response.length = length;
  } else {
    response.body = std::move(bytes);
  }
  if (range) {
    response.status = 206;
    response.headers.emplace_back("Content-Range",
                                  fmt::format("bytes {}-{}/{}", first, first + length - 1, size));
  }
  return response;
}

}  // namespace

Task<Response> get_asset(const Exchange& exchange) {
  const EmbeddedFile* asset = find_asset(exchange.request.path().substr(kAssetsPath.size()));
  if (!asset) {
    const Error error = not_found();
    co_return co_await refuse(exchange, 404, error);
  }
  const std::string digest = sha256(asset->bytes);
  Response response{.type = media_type_of(asset->path),
                    .body = std::string(asset->bytes),
                    .cache = caching_of(exchange, digest),
                    .fingerprint = digest};
  co_return response;
}

/// The owner's colour, made dark enough for a light page and light enough for a dark one.
Task<Response> get_colour(const Exchange& exchange) {
  const std::string hex = Path(exchange.request.path()).stem();
  if (hex.size() != 6 || hex.find_first_not_of("0123456789abcdefABCDEF") != hex.npos) {
    const Error error = not_found();
    co_return co_await refuse(exchange, 404, error);
  }
  Response response{
      .type = "text/css",
      .body = fmt::format("@supports (color: oklch(from red l c h)) {{\n"
                          "  :root {{ --accent: oklch(from #{0} min(l, 0.48) c h); }}\n"
                          "  @media (prefers-color-scheme: dark) {{\n"
                          "    :root {{ --accent: oklch(from #{0} max(l, 0.8) min(c, 0.12) h); }}\n"
                          "  }}\n}}\n",
                          hex),
      .cache = "public, max-age=86400"};
  co_return response;
}

Task<Response> get_static(const Exchange& exchange) {
  const std::string name = percent_decode(exchange.request.path().substr(sizeof "/static/" - 1));
  Result<Response> response = not_found();
  const std::function<void()> load = [&] { response = file_response(exchange, name); };
  co_await exchange.site.application.services().workers.run(load);
  if (!response) {
    co_return co_await refuse(exchange, 404, response.error());
  }
  co_return *std::move(response);
}

}  // namespace decant
