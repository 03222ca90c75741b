// The routes that give files out of the database: an upload, and a table as CSV.
#include <fmt/core.h>

#include "base/file_address.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "http/pages.hpp"
#include "http/routes.hpp"
#include "run/run.hpp"
#include "turn/download.hpp"
#include "turn/engine.hpp"
#include "turn/file_access.hpp"
#include "upload/admission.hpp"

namespace decant {
namespace {

constexpr int64_t kPiecesAtOnce = 8;

/// Empty if the query has no such member.
std::string query_member(const Request& request, const std::string& name) {
  for (const std::string& pair :
       split(request.target.substr(std::min(request.path().size() + 1, request.target.size())),
             '&')) {
    if (pair.starts_with(name + "=")) {
      std::string value = pair.substr(name.size() + 1);
      std::ranges::replace(value, '+', ' ');
      return percent_decode(value);
    }
  }
  return {};
}

/// What is left to send of an upload.
struct UploadPieces {
  Task<std::string> next() {
    std::string bytes;
    const std::function<void()> read = [&] {
      const Result<> done = services.store.read([&](Connection& connection) -> Result<> {
        bytes = TRY(Files(connection).read(id, width, sent, kPiecesAtOnce));
        return {};
      });
      if (!done) {
        logged(done.error());
      }
    };
    co_await services.workers.run(read);
    sent += kPiecesAtOnce;
    co_return bytes;
  }

  const Services& services;
  std::string id;
  int64_t width = 0;
  int64_t sent = 0;
};

Response upload_response(const Services& services, const StoredFile& file, FileCopy copy,
                         FileAccess access) {
  Response response{
      .type = std::string(copy.width > 0 ? "image/webp" : served_type(file.name)),
      .cache = access == FileAccess::everyone ? "public, max-age=3600" : "private, no-store",
      .length = copy.size};
  const bool is_picture = response.type.starts_with("image/");
  std::string ascii = file.name;
  std::ranges::replace_if(
      ascii,
      [](unsigned char c) { return c < ' ' || c > '~' || c == '"' || c == '\\' || c == '%'; }, '_');
  response.headers.emplace_back(
      "Content-Disposition",
      fmt::format("{}; filename=\"{}\"; filename*=UTF-8''{}", is_picture ? "inline" : "attachment",
                  ascii, percent_encode(file.name)));
  const auto pieces = std::make_shared<UploadPieces>(UploadPieces{services, file.id, copy.width});
  response.more = [pieces] { return pieces->next(); };
  return response;
}

/// Leaves the response empty for one that the visitor may not have, as for one that is not there.
Result<> find_upload(Pass& pass, const Services& services, const std::string& id, int64_t width,
                     std::optional<Response>& response) {
  Files files(pass.connection);
  const auto file = TRY(files.find(id));
  const FileAccess access =
      file ? TRY(access_to(pass.connection, pass.dialogue.spec, pass.dialogue.identity, *file))
           : FileAccess::none;
  if (access != FileAccess::none) {
    response = upload_response(services, *file, TRY(files.copy_of(id, width)), access);
  }
  return {};
}

}  // namespace

Task<Response> get_upload(const Exchange& exchange) {
  const std::string id = upload_id(exchange.request.path());
  const int64_t width = std::clamp<int64_t>(
      parse_integer(query_member(exchange.request, "w")).value_or(0), 0, INT32_MAX);
  std::optional<Response> response;
  const std::function<Result<>(Pass&)> find = [&](Pass& pass) -> Result<> {
    return find_upload(pass, exchange.site.application.services(), id, width, response);
  };
  const Result<> found =
      co_await exchange.engine().read_as(exchange.edition, exchange.cookie, find);
  if (!found) {
    co_return co_await fail(exchange, found.error());
  }
  if (!response) {
    const Error error = not_found();
    co_return co_await refuse(exchange, 404, error);
  }
  co_return *std::move(response);
}

Task<Response> get_download(const Exchange& exchange) {
  const Path file = exchange.request.path().substr(sizeof "/-/download/" - 1);
  const std::string query = query_member(exchange.request, "args");
  const Result<Value> args = query.empty() ? Value() : parse_json(query);
  Result<std::string> text = args ? not_found() : Error{"invalid", args.error().message};
  const std::function<Result<>(Pass&)> write = [&](Pass& pass) {
    text = download_table(pass, file.stem(), args->record());
    return Result<>();
  };
  Result<> read;
  if (args && file.extension() == ".csv" && !file.has_parent_path()) {
    // A file is for importing again, so its headings and numbers are the same for everyone.
    Edition written = exchange.edition;
    written.spec = written.spec->source ? written.spec->source : written.spec;
    written.cache = nullptr;
    read = co_await exchange.engine().read_as(written, exchange.cookie, write);
  }
  if (!read || !text) {
    const Error error = read ? text.error() : read.error();
    const bool is_theirs =
        has(Strings{"not_found", "invalid", "too_many_rows", "refused"}, error.code);
    Task<Response> refusing = is_theirs
                                  ? refuse(exchange, error.code == "not_found" ? 404 : 400, error)
                                  : fail(exchange, error);
    co_return co_await std::move(refusing);
  }
  Response response{.type = "text/csv", .body = *std::move(text), .cache = "private, no-store"};
  response.headers.emplace_back("Content-Disposition",
                                fmt::format("attachment; filename=\"{}\"", file.string()));
  co_return response;
}

}  // namespace decant
