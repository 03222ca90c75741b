// robots.txt and the sitemap.
#include <fmt/core.h>

#include "base/ids.hpp"
#include "base/text.hpp"
#include "html/assets.hpp"
#include "http/pages.hpp"
#include "http/routes.hpp"

namespace decant {

namespace {

constexpr int64_t kMostInSitemap = 50'000;

Response for_crawlers(std::string type, std::string body) {
  const std::string fingerprint = sha256(body);
  return {.type = std::move(type),
          .body = std::move(body),
          .cache = "public, max-age=600",
          .fingerprint = fingerprint};
}

Response sitemap_of(std::string_view list, std::string_view entry, const std::string& origin,
                    const Strings& paths) {
  std::string xml = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<{} xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n",
      list);
  for (const std::string& path : paths) {
    xml += fmt::format("<{0}><loc>{1}{2}</loc></{0}>\n", entry, origin,
                       join(split(path, '&'), "&amp;"));
  }
  return for_crawlers("application/xml", xml + fmt::format("</{}>\n", list));
}

std::string sitemap_path(int64_t number) {
  return fmt::format("/sitemap.{}.xml", number);
}

/// The N of /sitemap.N.xml, or 0.
int64_t sitemap_number(std::string_view path) {
  const int64_t number = parse_integer(split(path, '.')[1]).value_or(0);
  return number > 0 && number <= kMostInSitemap && path == sitemap_path(number) ? number : 0;
}

}  // namespace

Task<Response> get_sitemap(const Exchange& exchange) {
  const bool is_main = exchange.request.path() == "/sitemap.xml";
  const int64_t number = is_main ? 1 : sitemap_number(exchange.request.path());
  Result<Sitemap> found = Sitemap{};
  if (number > 0) {
    found = co_await exchange.engine().sitemap(exchange.edition, (number - 1) * kMostInSitemap,
                                               kMostInSitemap);
  }
  if (!found) {
    co_return co_await fail(exchange, found.error());
  }
  if (found->paths.empty()) {
    const Error error = not_found();
    co_return co_await refuse(exchange, 404, error);
  }
  if (!is_main || found->total <= kMostInSitemap) {
    co_return sitemap_of("urlset", "url", exchange.site.origin, found->paths);
  }
  Strings files;
  for (int64_t listed = 0; listed < found->total; listed += kMostInSitemap) {
    files.push_back(sitemap_path(std::ssize(files) + 1));
  }
  co_return sitemap_of("sitemapindex", "sitemap", exchange.site.origin, files);
}

/// Guarded areas are not listed: a crawler must be let in to see their `noindex`.
Task<Response> get_robots(const Exchange& exchange) {
  co_return for_crawlers(
      "text/plain",
      fmt::format("User-agent: *\nAllow: {}\nDisallow: /-/\n\nSitemap: {}/sitemap.xml\n",
                  kAssetsPath, exchange.site.origin));
}

}  // namespace decant
