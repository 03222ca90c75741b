// A request and a response, apart from the library that reads and writes them.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/result.hpp"
#include "base/task.hpp"
#include "base/value.hpp"

namespace decant {

inline constexpr std::string_view kHtmlType = "text/html";
inline constexpr std::string_view kJsonType = "application/json";
inline constexpr std::string_view kFormType = "application/x-www-form-urlencoded";

using Headers = std::vector<std::pair<std::string, std::string>>;

/// The first with exactly that name; empty when there is none.
std::string_view find_header(const Headers& headers, std::string_view name);

struct Request {
  std::string method;
  std::string target;
  Headers headers;  ///< Names are in lower case.
  std::string body;
  std::string peer;  ///< The IP address at the other end of the connection.

  std::string language;   ///< The one that its address began with, which `target` is then without.
  bool in_panel = false;  ///< Its address began with the panel's root, which is gone too.

  std::string_view header(std::string_view name) const { return find_header(headers, name); }
  /// The target without its query, still percent-encoded.
  std::string_view path() const;
  /// In lower case, without parameters.
  std::string content_type() const;
  std::string cookie(std::string_view name) const;
};

struct Response {
  int status = 200;
  std::string type;  ///< Text is always UTF-8, and the header will say so.
  std::string body;
  bool gzipped = false;
  std::string cache = "no-store";
  Strings vary;
  /// Makes it conditional: a client that holds the same fingerprint gets a 304.
  std::string fingerprint;
  Headers headers;
  /// For a body that comes in pieces: waits for the next, which is empty at the end.
  std::function<Task<std::string>()> more;
  /// For such a body, if its length is known beforehand.
  std::optional<uint64_t> length;
  /// For such a body with no end of its own: called, on the same strand, if the client leaves.
  std::function<void()> on_hang_up;
};

Response json_response(const Value& value, int status = 200);

/// `{error: {code, message}}`
Response error_response(int status, const Error& error);

Response redirect_response(int status, std::string_view location);

}  // namespace decant
