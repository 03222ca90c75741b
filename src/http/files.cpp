// The built-in style sheet and script, and the application's static/ folder.
#include <algorithm>
#include <map>

#include "base/ids.hpp"
#include "base/text.hpp"
#include "html/assets.hpp"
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

Response file_response(const Exchange& exchange, const Path& name, std::string bytes) {
  Response response{.type = media_type_of(name), .fingerprint = sha256(bytes)};
  const Request& request = exchange.request;
  if (request.target.ends_with("?v=" + response.fingerprint.substr(0, kVersionLength))) {
    response.cache = "public, max-age=31536000, immutable";
  } else {
    response.cache = exchange.site.options.dev ? "no-cache" : "public, max-age=3600";
  }
  response.body = std::move(bytes);
  return response;
}

/// Only a plain file that really lies in the folder, and has no hidden name on its path.
Result<std::string> read_within(const Path& folder, const std::string& name) {
  const auto is_odd = [](const std::string& step) {
    return step.empty() || step.starts_with('.') || has(step, '\0');
  };
  if (std::ranges::any_of(split(name, '/'), is_odd)) {
    return not_found();
  }
  std::error_code absent;
  const Path root = canonical(folder, absent);
  const Path file = canonical(folder / name, absent);
  if (absent || !file.string().starts_with((root / "").string()) ||
      !is_regular_file(file, absent)) {
    return not_found();
  }
  return read_bytes(file);
}

}  // namespace

Task<Response> get_asset(const Exchange& exchange) {
  const EmbeddedFile* asset = find_asset(exchange.request.path().substr(kAssetsPath.size()));
  if (!asset) {
    const Error error = not_found();
    co_return co_await refuse(exchange, 404, error);
  }
  co_return file_response(exchange, asset->path, std::string(asset->bytes));
}

Task<Response> get_static(const Exchange& exchange) {
  const std::string name = percent_decode(exchange.request.path().substr(sizeof "/static/" - 1));
  Result<Response> response = not_found();
  const std::function<void()> load = [&] {
    if (Result<std::string> bytes = read_within(exchange.spec().folder / "static", name)) {
      response = file_response(exchange, name, *std::move(bytes));
    }
  };
  co_await exchange.site.application.services().workers.run(load);
  if (!response) {
    co_return co_await refuse(exchange, 404, response.error());
  }
  co_return *std::move(response);
}

}  // namespace decant
