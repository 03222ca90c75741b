#include "net/url.hpp"

#include <arpa/inet.h>
#include <curl/curl.h>

#include <memory>

#include "base/text.hpp"

namespace decant {

namespace {

class ParsedUrl {
 public:
  /// A second text is read relative to the first.
  Result<> read(const std::string& text) {
    const CURLUcode fault = text.find('\0') == std::string::npos
                                ? curl_url_set(url_.get(), CURLUPART_URL, text.c_str(), 0)
                                : CURLUE_MALFORMED_INPUT;
    if (fault != CURLUE_OK) {
      return Error{"bad_url", std::string("not a valid URL: ") + curl_url_strerror(fault)};
    }
    return {};
  }

  std::string part(CURLUPart which, unsigned flags = 0) const {
    char* text = nullptr;
    curl_url_get(url_.get(), which, &text, flags);
    const std::unique_ptr<char, void (*)(void*)> owned(text, curl_free);
    return text ? text : "";
  }

 private:
  std::unique_ptr<CURLU, void (*)(CURLU*)> url_{curl_url(), curl_url_cleanup};
};

}  // namespace

bool UrlOrigin::loopback() const {
  in_addr address{};
  const bool numeric = inet_pton(AF_INET, host.c_str(), &address) == 1;
  return numeric ? host.starts_with("127.") : host == "localhost" || host == "[::1]";
}

Result<UrlOrigin> origin_of(const std::string& url) {
  ParsedUrl parsed;
  TRY(parsed.read(url));
  const int64_t port = parse_integer(parsed.part(CURLUPART_PORT, CURLU_DEFAULT_PORT)).value_or(0);
  return UrlOrigin{
      parsed.part(CURLUPART_SCHEME), lower(parsed.part(CURLUPART_HOST)), static_cast<int>(port),
      !parsed.part(CURLUPART_USER).empty() || !parsed.part(CURLUPART_PASSWORD).empty()};
}

Result<std::string> spelled_origin(const std::string& url) {
  const UrlOrigin origin = TRY(origin_of(url));
  const std::string rest =
      url.substr(std::min(url.find_first_of("/?#", url.find("://") + 3), url.size()));
  if (origin.has_credentials || (origin.scheme != "http" && origin.scheme != "https") ||
      origin.host.find_first_of("*;,' ") != std::string::npos || (!rest.empty() && rest != "/")) {
    return Error{"bad_url", "an origin is a scheme and a host, with no path"};
  }
  const bool usual = origin.port == (origin.scheme == "https" ? 443 : 80);
  return origin.scheme + "://" + origin.host + (usual ? "" : ":" + std::to_string(origin.port));
}

Result<std::string> resolve_url(const std::string& base, const std::string& reference) {
  ParsedUrl parsed;
  TRY(parsed.read(base));
  if (!reference.empty()) {
    TRY(parsed.read(reference));
  }
  return parsed.part(CURLUPART_URL);
}

}  // namespace decant
