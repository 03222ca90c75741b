#include "http/body.hpp"
#include "tests/http/served.hpp"

namespace decant {
namespace {

TEST(Utter, StartsAVisitorWithACookieThatScriptsCannotRead) {
  Browser browser(shop());
  const Fetched first = browser.post("/-/utter", {{"area", "browse"}});
  EXPECT_THAT(std::string(first.header("set-cookie")),
              testing::EndsWith("; HttpOnly; SameSite=Lax"));
  EXPECT_EQ(first.header("cache-control"), "no-store");
  EXPECT_EQ(browser.post("/-/utter", {{"shape", "help"}}).header("set-cookie"), "");
  EXPECT_THAT(browser.get("/-/trail").body, HasSubstr(json_of(first)["turn"].text()));
  EXPECT_THAT(Browser(shop()).get("/-/trail").body, Not(HasSubstr(json_of(first)["turn"].text())));
}

TEST(Utter, AMalformedRequestIsA4xxThatNamesTheCause) {
  struct Case {
    std::string body;
    std::string code;
    int status = 400;
    std::string type = "application/json";
  };
  Browser browser(shop());
  for (const Case& bad :
       std::vector<Case>{{"{", "invalid_json"},
                         {std::string(5000, '['), "invalid_json"},
                         {"[]", "bad_input"},
                         {R"({"text": "a", "cancel": true})", "bad_input"},
                         {R"({"text": " "})", "empty_text"},
                         {"{\"text\": \"\xFF\"}", "invalid_utf8"},
                         {R"({"text": ")" + std::string(1001, 'a') + "\"}", "text_too_long"},
                         {R"({"shape": "fly"})", "unknown_shape"},
                         {R"({"rewind": "t_none"})", "unknown_turn", 404},
                         {std::string(2 << 20, ' '), "too_large", 413},
                         {R"({"text": "hi"})", "unsupported_type", 415, "text/plain"},
                         {"text=%FF", "invalid_utf8", 400, "application/x-www-form-urlencoded"}}) {
    for (const char* route : {"/-/utter", "/-/stream"}) {
      const Fetched fetched = browser.send("POST", route, {{"Content-Type", bad.type}}, bad.body);
      EXPECT_EQ(fetched.status, bad.status) << bad.code;
      EXPECT_EQ(json_of(fetched)["error"]["code"], Value(bad.code));
      EXPECT_TRUE(json_of(fetched)["error"]["message"].truthy());
    }
  }
  EXPECT_EQ(browser.cookie, "");
  EXPECT_EQ(browser.get("/-/utter").header("allow"), "POST");
  EXPECT_EQ(browser.post("/browse", {}).status, 405);
}

TEST(Utter, APostFromAnotherSiteIsRefused) {
  const auto status = [](Hosted& site, const std::string& origin) {
    return Browser(site).post("/-/utter", {{"area", "hall"}}, {{"Origin", origin}}).status;
  };
  EXPECT_EQ(status(museum(), museum().url()), 200);
  for (const char* origin : {"https://other.example", "http://127.0.0.1:1", "null"}) {
    EXPECT_EQ(status(museum(), origin), 403) << origin;
  }
  Hosted proxied(museum_folder(), {.public_url = "https://museum.example/"});
  EXPECT_EQ(status(proxied, "https://museum.example"), 200);
  EXPECT_EQ(status(proxied, "http://museum.example"), 403);
  EXPECT_EQ(status(proxied, proxied.url()), 403);
}

TEST(Utter, ThePublicUrlDecidesLinksAndSecureCookies) {
  Hosted proxied(museum_folder(), {.public_url = "https://Museum.example:443"});
  Browser browser(proxied);
  EXPECT_THAT(browser.get("/hall", {{"X-Forwarded-Host", "other.example"}}).body,
              HasSubstr("rel=\"canonical\" href=\"https://museum.example/hall\""));
  EXPECT_THAT(std::string(browser.post("/-/utter", {{"area", "hall"}}).header("set-cookie")),
              testing::EndsWith("; Secure"));
}

TEST(Forms, APostRedirectsToTheTurnThatItMade) {
  Browser browser(shop());
  const Fetched posted =
      browser.post_form("after=%2Fbrowse&shape=addToCart&args.product=diner-mug&args.qty=2");
  EXPECT_EQ(posted.status, 303);
  EXPECT_EQ(posted.header("location"), "/");
  EXPECT_EQ(browser.get_json("/")["args"]["qty"], Value(2));
}

TEST(Forms, AMistakeIsExplainedOnAPage) {
  const Fetched page = Browser(shop()).post_form("text=+");
  EXPECT_EQ(page.status, 400);
  EXPECT_THAT(page.body, HasSubstr("The text is empty."));
}

TEST(Forms, ReadAsTheJsonThatMeansTheSame) {
  const Value read = must(read_form(
      "shape=plan&args.note=a+b%0D%0Ac%2B&args.stay.from=2027-03-04&args.stay.to=&args.none.from="
      "&args.wings[]=&args.wings[]=east&args.wings[]=west%0Anorth&args.raw{}=[1]&args.n=1"
      "&args=%7B%22n%22%3A2%7D"));
  EXPECT_EQ(read, must(parse_json(R"({"shape": "plan", "args": {
    "note": "a b\nc+", "stay": {"from": "2027-03-04"}, "none": "",
    "wings": ["east", "west", "north"], "raw": [1], "n": 2}})")));
}

}  // namespace
}  // namespace decant
