// URLs, read exactly as the client that fetches them will. To escape, see base/text.hpp.
#pragma once

#include <string>

#include "base/result.hpp"

namespace decant {

struct UrlOrigin {
  std::string scheme;
  std::string host;  ///< In lower case; an IPv6 address keeps its brackets.
  int port = 0;      ///< The scheme's own when the URL gives none.
  bool has_credentials = false;

  /// `localhost`, 127.x.x.x or [::1].
  bool loopback() const;

  bool operator==(const UrlOrigin&) const = default;
};

/// The error is `bad_url`, and does not repeat the URL.
Result<UrlOrigin> origin_of(const std::string& url);

/// As a browser would spell it in an Origin header. The error is `bad_url`, for anything but
/// http or https with a host, and perhaps a port.
Result<std::string> spelled_origin(const std::string& url);

/// Where `reference`, such as a Location header, leads from `base`.
Result<std::string> resolve_url(const std::string& base, const std::string& reference);

}  // namespace decant
