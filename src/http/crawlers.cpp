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

std::string url_in_xml(const std::string& origin, const std::string& path) {
  return origin + join(split(path, '&'), "&amp;");
}

Response sitemap_of(std::string_view list, const std::string& entries,
                    bool has_alternates = false) {
  return for_crawlers(
      "application/xml",
      fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                  "<{0} xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\"{2}>\n{1}</{0}>\n",
                  list, entries,
                  has_alternates ? R"( xmlns:xhtml="http://www.w3.org/1999/xhtml")" : ""));
}

/// One for each language, which names them all.
std::string entries_for(const Spec& spec, const std::string& origin, const std::string& path) {
  if (spec.languages.size() < 2) {
    return fmt::format("<url><loc>{}</loc></url>\n", url_in_xml(origin, path));
  }
  const auto url_in = [&](const Language& language) {
    return url_in_xml(origin, spec.root_of(language.code) + path);
  };
  std::string alternates;
  for (const Language& language : spec.languages) {
    alternates += fmt::format(R"(<xhtml:link rel="alternate" hreflang="{}" href="{}"/>)",
                              language.code, url_in(language));
  }
  std::string entries;
  for (const Language& language : spec.languages) {
    entries += fmt::format("<url><loc>{}</loc>{}</url>\n", url_in(language), alternates);
  }
  return entries;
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
  const Spec& spec = exchange.spec();
  // Each entry names every language, and a file may hold 50 MB.
  const int64_t languages = std::max<int64_t>(1, std::ssize(spec.languages));
  const int64_t most = kMostInSitemap / (languages * languages);
  Result<Sitemap> found = Sitemap{};
  if (number > 0) {
    found = co_await exchange.engine().sitemap(exchange.edition, (number - 1) * most, most);
  }
  if (!found) {
    co_return co_await fail(exchange, found.error());
  }
  if (found->paths.empty()) {
    const Error error = not_found();
    co_return co_await refuse(exchange, 404, error);
  }
  std::string entries;
  if (!is_main || found->total <= most) {
    for (const std::string& path : found->paths) {
      entries += entries_for(spec, exchange.site.origin, path);
    }
    co_return sitemap_of("urlset", entries, languages > 1);
  }
  for (int64_t file = 0; file * most < found->total; ++file) {
    entries += fmt::format("<sitemap><loc>{}{}</loc></sitemap>\n", exchange.site.origin,
                           sitemap_path(file + 1));
  }
  co_return sitemap_of("sitemapindex", entries);
}

/// Guarded areas are not listed: a crawler must be let in to see their `noindex`.
Task<Response> get_robots(const Exchange& exchange) {
  co_return for_crawlers(
      "text/plain",
      fmt::format("User-agent: *\nAllow: {}\nDisallow: /-/\n{}\nSitemap: {}/sitemap.xml\n",
                  kAssetsPath, exchange.spec().languages.size() > 1 ? "Disallow: /*/-/\n" : "",
                  exchange.site.origin));
}

}  // namespace decant
