#include "tests/http/served.hpp"

namespace decant {
namespace {

TEST(Server, SaysWhyItCannotStart) {
  const auto error_of = [](const ServerOptions& options) {
    return Server::start(*museum(), options).error();
  };
  const Error taken = error_of({.port = static_cast<uint16_t>(museum().port())});
  EXPECT_EQ(taken.code, "cannot_listen");
  EXPECT_THAT(taken.message, HasSubstr("in use"));
  for (const char* url : {"shop.example", "ftp://shop.example", "https://shop.example/sub"}) {
    EXPECT_EQ(error_of({.port = 0, .public_url = url}).code, "bad_public_url") << url;
  }
}

TEST(Server, InDevelopmentShowsATemplateAsItIsSaved) {
  const Scratch folder;
  write_spec(folder, R"("shapes": {"hello": {"asks": "Hello", "say": "Hello."}})");
  Hosted site(folder.path(), {.dev = true});
  folder.write("vessels/note.mustache", "Saved just now");
  EXPECT_THAT(Browser(site).get("/").body, HasSubstr("Saved just now"));
  folder.write("vessels/note.mustache", "{{#open}}");
  EXPECT_THAT(Browser(site).get("/").body, HasSubstr("note.mustache:1"));
  EXPECT_EQ(Server::start(*site, {.port = 0}).error().code, "bad_template");
}

TEST(Server, StoppingFinishesWhatIsUnderWayAndClosesTheRest) {
  Hosted site(museum_folder());
  Browser browser(site);
  browser.utter({{"area", "hall"}});
  Wire idle(site.port());
  Wire events(site.port());
  Wire busy(site.port());
  events.send("GET /-/events HTTP/1.1\r\nCookie: " + browser.cookie + "\r\n\r\n");
  events.read_until("retry:");
  busy.post("/-/stream", R"({"shape": "tour"})");
  busy.read_until("Blue Vase");

  site.server().stop();
  EXPECT_THAT(busy.read_all(), HasSubstr(R"("/state/done","value":true)"));
  EXPECT_THAT(events.read_all(), testing::EndsWith("0\r\n\r\n"));
  EXPECT_EQ(idle.read_all(), "");
}

TEST(Server, TurnsAwayWhatIsNotHttpOrIsTooLarge) {
  const std::string chunked = "POST /-/utter HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n";
  for (const auto& [bytes, status] : std::vector<std::pair<std::string, std::string>>{
           {"hello there\r\n\r\n", "400"},
           {"GET / HTTP/1.1\r\nCookie: " + std::string(20'000, 'a') + "\r\n\r\n", "431"},
           {chunked + "100000\r\n" + std::string(100, ' '), "413"}}) {
    Wire wire(museum().port());
    wire.send(bytes);
    EXPECT_THAT(wire.read_all(),
                testing::AllOf(StartsWith("HTTP/1.1 " + status), HasSubstr("{\"error\":")));
  }
}

TEST(Server, AnswersPipelinedRequestsAndInvitesABody) {
  Wire wire(museum().port());
  wire.send(
      "GET /-/health HTTP/1.1\r\n\r\nPOST /-/utter HTTP/1.1\r\nExpect: 100-continue\r\n"
      "Content-Type: application/json\r\nConnection: close\r\nContent-Length: 15\r\n\r\n");
  EXPECT_THAT(wire.read_until("100 Continue"), HasSubstr(R"({"status":"ok"})"));
  wire.send(R"({"area":"hall"})");
  EXPECT_THAT(wire.read_all(), HasSubstr("Blue Vase"));
}

TEST(Server, MetricsNeedTheTokenExceptInDevelopmentWithoutOne) {
  const auto status = [](ServerOptions options, const std::string& authorization) {
    options.port = 0;
    const auto server = must(Server::start(*museum(), options));
    return Browser(server->url()).get("/-/metrics", {{"Authorization", authorization}}).status;
  };
  EXPECT_EQ(status({}, ""), 401);
  EXPECT_EQ(status({}, "Bearer "), 401);
  EXPECT_EQ(status({.dev = true}, ""), 200);
  EXPECT_EQ(status({.dev = true, .metrics_token = "sesame"}, ""), 401);
  EXPECT_EQ(status({.metrics_token = "sesame"}, "Bearer sesam"), 401);
  EXPECT_EQ(status({.metrics_token = "sesame"}, "bearer sesame"), 200);
}

TEST(Server, CountsByRouteAndNeverByPath) {
  Hosted site(museum_folder(), {.metrics_token = "sesame"});
  Browser browser(site);
  browser.get("/made-up");
  browser.utter({{"area", "hall"}});
  const std::string metrics = browser.get("/-/metrics", {{"Authorization", "Bearer sesame"}}).body;
  EXPECT_THAT(metrics, HasSubstr(R"(decant_requests_total{route="*",status="404"} 1)"));
  EXPECT_THAT(metrics, HasSubstr(R"(decant_turns_total{kind="answer"} 1)"));
  EXPECT_THAT(metrics, Not(HasSubstr("made-up")));
}

}  // namespace
}  // namespace decant
