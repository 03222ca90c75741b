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

/// Reads only the bytes that were asked for, since a video is played by many small requests.
Result<Response> file_response(const Exchange& exchange, const std::string& name) {
  const Path file = TRY(find_within(exchange.spec().folder / "static", name));
  std::error_code vanished;
  const uint64_t size = file_size(file, vanished);
  const auto saved = last_write_time(file, vanished).time_since_epoch().count();
  std::ifstream stream(file, std::ios::binary);
  if (vanished || !stream) {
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
  Response response{.type = media_type_of(name),
                    .body = std::string(length, '\0'),
                    .fingerprint = sha256(fmt::format("{} {}", size, saved)),
                    .headers = {{"Accept-Ranges", "bytes"}}};
  stream.seekg(static_cast<std::streamoff>(first));
  if (!stream.read(response.body.data(), static_cast<std::streamsize>(length))) {
    return not_found();
  }
  const bool has_version = exchange.request.target.find("?v=") != std::string::npos;
  response.cache = caching_of(exchange, has_version ? sha256(response.body) : "");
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
