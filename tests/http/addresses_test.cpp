#include <fmt/core.h>

#include "base/text.hpp"
#include "tests/http/served.hpp"

namespace decant {
namespace {

/// Each stretch of `text` that lies between `open` and `close`.
Strings between(const std::string& text, const std::string& open, const std::string& close) {
  Strings found;
  for (size_t at = text.find(open); at != text.npos; at = text.find(open, at)) {
    at += open.size();
    found.push_back(text.substr(at, text.find(close, at) - at));
  }
  return found;
}

Array linked_data_in(const std::string& page) {
  Array things;
  for (const std::string& json : between(page, "application/ld+json\">", "</script>")) {
    things.push_back(must(parse_json(json)));
  }
  return things;
}

TEST(Addresses, AMadeUpOneIsATrue404) {
  Browser browser(shop());
  for (const char* path : {"/product/no-such-thing", "/nowhere", "/browse/all?page=999", "/%FF",
                           "/purchase/checkout", "/static/none.svg", "/sitemap.2.xml"}) {
    const Fetched page = browser.get(path);
    EXPECT_EQ(page.status, 404) << path;
    EXPECT_THAT(page.body, HasSubstr("noindex"));
    EXPECT_EQ(browser.get_json(path)["error"]["code"], Value("not_found"));
  }
}

TEST(Addresses, NegotiationFollowsQualityAndSaysSo) {
  Browser browser(shop());
  for (const auto& [accept, type] : std::vector<std::pair<std::string, std::string>>{
           {"*/*", "text/html"},
           {"text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8", "text/html"},
           {"application/json", "application/json"},
           {"application/json, text/plain, */*", "application/json"},
           {"text/html;q=0.4, Application/JSON; q=0.5", "application/json"},
           {"application/json;q=0.1, text/*", "text/html"},
           {"text/html;q=05001, application/json;q=1", "text/html"},
           {"text/html;q=1, application/json;q=inf", "text/html"},
           {"text/html;q=nan, application/json;q=0.1", "application/json"},
           {"text/html;q=0, */*", "application/json"}}) {
    const Fetched fetched = browser.get("/browse", {{"Accept", accept}});
    EXPECT_EQ(fetched.header("content-type"), type + "; charset=utf-8") << accept;
    EXPECT_EQ(fetched.header("vary"), "Accept, Cookie, Accept-Encoding");
  }
  EXPECT_EQ(browser.get("/browse", {{"Accept", "image/png"}}).status, 406);
}

TEST(Addresses, HeadEtagAndGzipWork) {
  Browser browser(shop());
  const Fetched page = browser.get("/product/ridge-fleece");
  EXPECT_EQ(page.header("content-encoding"), "gzip");
  EXPECT_THAT(page.body, HasSubstr("</html>"));
  const std::string tag(page.header("etag"));
  EXPECT_EQ(browser.get("/product/ridge-fleece", {{"If-None-Match", tag}}).status, 304);
  EXPECT_EQ(browser.get("/product/hearth-mug", {{"If-None-Match", tag}}).status, 200);

  HttpClient::Headers as_json{{"Accept", "application/json"}, {"If-None-Match", tag}};
  const Fetched json = browser.get("/product/ridge-fleece", as_json);
  EXPECT_EQ(json.status, 200);
  as_json[1].second = json.header("etag");
  EXPECT_EQ(browser.get("/product/ridge-fleece", as_json).status, 304);

  Wire wire(shop().port());
  wire.send(
      "HEAD /product/ridge-fleece HTTP/1.1\r\nAccept-Encoding: gzip;q=0\r\nConnection: "
      "close\r\n\r\n");
  EXPECT_THAT(wire.read_all(),
              testing::AllOf(StartsWith("HTTP/1.1 200"), HasSubstr(tag), Not(HasSubstr("gzip")),
                             testing::EndsWith("\r\n\r\n")));
}

TEST(Addresses, ACrawlFindsEveryPageAndStoresNothing) {
  Hosted& site = shop();
  Browser crawler(site);
  const auto stored = [&] { return site.count_rows("visitors") + site.count_rows("turns"); };
  const int64_t before = stored();
  EXPECT_THAT(crawler.get("/robots.txt").body,
              HasSubstr("Sitemap: " + site.url() + "/sitemap.xml"));
  const Strings paths = between(crawler.get("/sitemap.xml").body, "<loc>" + site.url(), "</loc>");
  EXPECT_THAT(paths,
              testing::IsSupersetOf({"/", "/browse", "/product/ridge-fleece", "/support/terms"}));
  EXPECT_THAT(paths, Not(testing::Contains("/orders")));
  for (const std::string& path : paths) {
    const Fetched page = crawler.get(path);
    EXPECT_EQ(page.status, 200) << path;
    EXPECT_EQ(page.header("cache-control"), "public, no-cache");
    EXPECT_EQ(between(page.body, "rel=\"canonical\" href=\"", "\""), Strings{site.url() + path});
  }
  EXPECT_EQ(crawler.cookie, "");
  EXPECT_EQ(stored(), before);
}

TEST(Addresses, AProductDescribesItselfToSearchEngines) {
  const std::string page = Browser(shop()).get("/product/ridge-fleece").body;
  EXPECT_THAT(page, HasSubstr("<title>Ridge Fleece · Larch &amp; Ember</title>"));
  EXPECT_THAT(page, HasSubstr("og:image\" content=\"" + shop().url() +
                              "/static/products/ridge-fleece.svg"));
  const Value things = linked_data_in(page);
  EXPECT_EQ(things.at("0.@type"), Value("ProductGroup"));
  EXPECT_EQ(things.at("0.hasVariant.0.offers.price"), Value("68.00"));
  EXPECT_EQ(things.at("0.hasVariant.0.offers.priceCurrency"), Value("USD"));
  EXPECT_EQ(things.at("0.hasVariant.0.offers.availability"), Value("https://schema.org/InStock"));
  EXPECT_EQ(things.at("1.itemListElement.2.item"), Value(shop().url() + "/product/ridge-fleece"));
}

TEST(Addresses, MarkupInLinkedDataStaysText) {
  const std::string page = Browser(museum()).get("/hall/a%26b%20%C3%A9").body;
  EXPECT_EQ(Value(linked_data_in(page)).at("0.name"),
            Value("</script><b id=\"bold\">Bold</b> & {{title}}"));
  EXPECT_THAT(page, Not(HasSubstr("<!--")));
}

TEST(Addresses, PagesOfAListLinkToEachOther) {
  const std::string page = Browser(shop()).get("/browse/all?page=2&utm_source=x").body;
  EXPECT_EQ(between(page, "rel=\"canonical\" href=\"" + shop().url(), "\""),
            Strings{"/browse/all?page=2"});
  EXPECT_EQ(between(page, "rel=\"prev\" href=\"" + shop().url(), "\""), Strings{"/browse/all"});
  EXPECT_THAT(page, HasSubstr("href=\"/browse/all?page=3\">Next"));
}

TEST(Addresses, OldNamesRedirect) {
  for (const auto& [from, to] : {std::pair{"/hall/old-vase", "/hall/blue-vase"},
                                 {"/old-hall", "/hall"},
                                 {"/hall/", "/hall"}}) {
    const Fetched fetched = Browser(museum()).get(from);
    EXPECT_EQ(fetched.status, 301);
    EXPECT_EQ(fetched.header("location"), to);
  }
}

TEST(Addresses, APageWhoseEveryPartFailedAsksCrawlersToComeBack) {
  EXPECT_EQ(Browser(museum()).get("/hall/broken").status, 503);
}

TEST(Addresses, AGuardedAreaShowsItsGateAndIsNotIndexed) {
  Browser browser(shop());
  EXPECT_EQ(browser.get_json("/orders")["kind"], Value("gate"));
  EXPECT_THAT(browser.get("/orders").body, HasSubstr("<meta name=\"robots\" content=\"noindex\">"));
  browser.sign_in(shop(), "gate@example.com");
  EXPECT_EQ(browser.get_json("/orders")["kind"], Value("composite"));
  EXPECT_EQ(browser.get("/orders").header("cache-control"), "private, no-store");
}

TEST(Addresses, TwoPeopleGetTheSamePlaceAndTheirOwnConversations) {
  Browser one(shop());
  Browser other(shop());
  one.utter({{"text", "a teapot for my aunt"}});
  other.utter({{"text", "socks for my uncle"}});
  EXPECT_EQ(one.get_json("/browse").at("pour.elements.categories"),
            other.get_json("/browse").at("pour.elements.categories"));
  const Fetched page = one.get("/browse");
  EXPECT_THAT(page.body, testing::AllOf(HasSubstr("my aunt"), Not(HasSubstr("my uncle"))));
  EXPECT_EQ(page.header("cache-control"), "private, no-cache");
  EXPECT_EQ(one.get("/").header("cache-control"), "private, no-store");
}

TEST(Addresses, TheSitemapIsSplitAtFiftyThousand) {
  const Scratch folder;
  write_spec(folder, R"(
    "entities": {"note": {"unique": ["slug"], "fields": {"slug": "string"}}},
    "shapes": {"notes": {"asks": "Notes", "data": {"read": ["note"]}, "shapes": {
      "show": {"asks": "Show a note", "address": "$note.slug", "input": {"note": "note"}}}}})");
  std::string rows = "id,slug\n";
  for (int i = 0; i < 50'000; ++i) {
    rows += fmt::format("n{0},n{0}\n", i);
  }
  folder.write("seed/note.csv", rows);
  Hosted site(folder.path());
  Browser crawler(site);
  const auto listed = [&](const char* path) {
    return between(crawler.get(path).body, "<loc>" + site.url(), "</loc>");
  };
  EXPECT_EQ(listed("/sitemap.xml"), (Strings{"/sitemap.1.xml", "/sitemap.2.xml"}));
  const Strings first = listed("/sitemap.1.xml");
  const Strings second = listed("/sitemap.2.xml");
  EXPECT_EQ(first.size(), 50'000);
  ASSERT_EQ(second.size(), 2);
  EXPECT_FALSE(has(first, second[0]));
}

TEST(Files, OnlyPlainFilesInsideStaticAreServed) {
  const Scratch folder;
  write_spec(folder, R"("shapes": {"hello": {"asks": "Hello", "say": "Hello."}})");
  folder.write("static/pictures/a b.SVG", "<svg/>");
  folder.write("static/.env", "hidden");
  folder.write("static-not/file.txt", "outside");
  create_symlink(folder.path() / "static-not/file.txt", folder.path() / "static/link.txt");
  Hosted site(folder.path());
  const Fetched picture = Browser(site).get("/static/pictures/a%20b.SVG");
  EXPECT_EQ(picture.body, "<svg/>");
  EXPECT_THAT(std::string(picture.header("content-type")), StartsWith("image/svg+xml"));
  for (const char* name : {"../spec.json", "%2e%2e%2fspec.json", "/spec.json", ".env", "link.txt",
                           "pictures", "", "pictures/a%20b.SVG%00"}) {
    Wire wire(site.port());
    wire.send(fmt::format("GET /static/{} HTTP/1.0\r\n\r\n", name));
    EXPECT_THAT(wire.read_all(), StartsWith("HTTP/1.1 404")) << name;
  }
}

TEST(Files, ARangeOfAFileIsSentAsItIs) {
  const Scratch folder;
  write_spec(folder, R"("shapes": {"hello": {"asks": "Hello", "say": "Hello."}})");
  const std::string whole = "abc" + std::string(994, '.') + "xyz";
  folder.write("static/notes.txt", whole);
  Hosted site(folder.path());
  Browser browser(site);
  const std::vector<std::tuple<std::string, int, std::string, std::string>> cases{
      {"bytes=0-1", 206, "bytes 0-1/1000", "ab"},
      {"bytes=1-", 206, "bytes 1-999/1000", whole.substr(1)},
      {"bytes=998-18446744073709551615", 206, "bytes 998-999/1000", "yz"},
      {"bytes=-3", 206, "bytes 997-999/1000", "xyz"},
      {"bytes=-5000", 206, "bytes 0-999/1000", whole},
      {"bytes=2-1", 200, "", whole},
      {"bytes=0-1,4-5", 200, "", whole},
      {"bytes=-", 200, "", whole},
      {"lines=0-1", 200, "", whole}};
  for (const auto& [range, status, told, body] : cases) {
    const Fetched got = browser.get("/static/notes.txt", {{"Range", range}});
    EXPECT_EQ(got.status, status) << range;
    EXPECT_EQ(got.header("content-range"), told) << range;
    EXPECT_EQ(got.header("content-encoding"), status == 200 ? "gzip" : "") << range;
    EXPECT_EQ(got.body, body) << range;
  }
  const Fetched past = browser.get("/static/notes.txt", {{"Range", "bytes=1000-"}});
  EXPECT_EQ(past.status, 416);
  EXPECT_EQ(past.header("content-range"), "bytes */1000");

  const std::string tag(browser.get("/static/notes.txt").header("etag"));
  EXPECT_EQ(browser.get("/static/notes.txt", {{"If-None-Match", tag}}).status, 304);
  folder.write("static/notes.txt", "new");
  EXPECT_EQ(browser.get("/static/notes.txt", {{"If-None-Match", tag}}).body, "new");
  EXPECT_EQ(browser.get("/static/notes.txt", {{"Range", "bytes=1-"}, {"If-Range", tag}}).body,
            "new");
}

TEST(Files, AVersionedAssetMayBeKeptForGood) {
  Browser browser(museum());
  const Strings sheets = between(browser.get("/hall").body, "stylesheet\" href=\"", "\"");
  ASSERT_EQ(sheets.size(), 2);
  for (const std::string& sheet : sheets) {
    EXPECT_EQ(browser.get(sheet).header("cache-control"), "public, max-age=31536000, immutable");
    EXPECT_EQ(browser.get(sheet + "0").header("cache-control"), "public, max-age=3600");
  }
}

}  // namespace
}  // namespace decant
