#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <thread>

#include "base/text.hpp"
#include "tests/http/served.hpp"

namespace decant {
namespace {

/// Applies the lines with an RFC 6902 implementation that is not ours.
nlohmann::json patched(nlohmann::json pour, const std::string& lines) {
  for (const std::string& line : split(trim(lines), '\n')) {
    pour.patch_inplace(nlohmann::json::array({nlohmann::json::parse(line)}));
  }
  return pour;
}

nlohmann::json empty_pour() {
  return nlohmann::json::parse(R"({"root": "", "elements": {}, "state": {}})");
}

nlohmann::json without_timings(nlohmann::json pour) {
  for (auto& line : pour["state"]["verify"]) {
    line.erase("ms");
  }
  if (pour["state"]["understood"].is_object()) {
    pour["state"]["understood"].erase("ms");
  }
  return pour;
}

nlohmann::json uttered_pour(const Record& input) {
  return without_timings(nlohmann::json::parse(to_json(Browser(shop()).utter(input)["pour"])));
}

/// nginx as it comes, with nothing but a `proxy_pass`. It listens on a socket file of its own.
class Nginx {
 public:
  explicit Nginx(const std::string& upstream) {
    const std::string config =
        folder_.write("nginx.conf", fmt::format(R"(
      daemon off; master_process off; pid nginx.pid; events {{}}
      http {{
        access_log off; client_body_temp_path t; proxy_temp_path t;
        fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
        server {{ listen unix:{}; location / {{ proxy_pass {}; }} }}
      }})",
                                                socket().string(), upstream));
    const std::string prefix = folder_.path();
    std::array arguments{"nginx",        "-e", "stderr",       "-p",
                         prefix.c_str(), "-c", config.c_str(), static_cast<const char*>(nullptr)};
    if (posix_spawn(&pid_, DECANT_NGINX, nullptr, nullptr, const_cast<char**>(arguments.data()),
                    environ) != 0) {
      throw std::runtime_error("cannot run nginx");
    }
    for (const Deadline limit(std::chrono::seconds(20));
         !Wire(socket()).connected() && !limit.passed();) {
      std::this_thread::sleep_for(Millis(10));
    }
  }
  ~Nginx() {
    kill(pid_, SIGTERM);
    waitpid(pid_, nullptr, 0);
  }

  Path socket() const { return folder_.path() / "nginx.sock"; }

 private:
  Scratch folder_;
  pid_t pid_ = 0;
};

TEST(Stream, ThePatchesAddUpToThePourOfUtter) {
  for (const Record& input : std::vector<Record>{
           {{"area", "browse"}},
           {{"shape", "showProduct"}, {"args", Record{{"product", "ridge-fleece"}}}},
           {{"shape", "addToCart"}, {"args", Record{{"product", "ridge-fleece"}}}},
           {{"shape", "spend"}},
           {{"text", "something warm for a hike under $80"}}}) {
    Browser browser(shop());
    const Fetched streamed = browser.post("/-/stream", input);
    EXPECT_EQ(without_timings(patched(empty_pour(), streamed.body)), uttered_pour(input)) << input;
    EXPECT_THAT(browser.get("/-/trail").body,
                HasSubstr(std::string(streamed.header("decant-turn"))));
  }
}

TEST(Stream, TakesJsonRendersBodyAndPatchesWhatItHolds) {
  const nlohmann::json held = uttered_pour({{"area", "browse"}});
  const Fetched streamed = Browser(shop()).post(
      "/-/stream",
      {{"prompt", "how do I get a refund"}, {"currentSpec", must(parse_json(held.dump()))}});
  EXPECT_EQ(without_timings(patched(held, streamed.body)),
            uttered_pour({{"text", "how do I get a refund"}}));
}

TEST(Stream, BehindADefaultNginxTheQuickPartsArriveWhileOneIsStillRunning) {
  const Nginx nginx(museum().url());
  const int64_t turns = museum().count_rows("turns");
  Wire wire(nginx.socket());
  wire.post("/-/stream", R"({"shape": "tour"})");
  EXPECT_THAT(wire.read_until("Blue Vase"), Not(HasSubstr("\"failed\"")));
  EXPECT_EQ(museum().count_rows("turns"), turns);
  EXPECT_THAT(wire.read_all(), testing::ContainsRegex(R"("failed".*"/state/done","value":true)"));
}

TEST(Stream, ATurnIsKeptThoughTheClientLeaves) {
  Hosted site(museum_folder());
  {
    Wire wire(site.port());
    wire.post("/-/stream", R"({"shape": "tour"})");
    wire.read_until("Blue Vase");
  }
  site.server().stop();
  EXPECT_EQ(site.count_rows("turns"), 1);
}

void listen_as(Wire& wire, const Browser& browser) {
  wire.send("GET /-/events HTTP/1.1\r\nConnection: close\r\nCookie: " + browser.cookie +
            "\r\n\r\n");
  ASSERT_THAT(wire.read_until("retry:"), HasSubstr("text/event-stream"));
}

TEST(Events, ANotificationReachesItsVisitorAloneAndWaitsUntilTheySpeak) {
  Hosted site(museum_folder());
  Browser browser(site);
  Browser other(site);
  const Value proposed = browser.utter({{"shape", "ring"}});
  other.utter({{"area", "hall"}});
  Wire ours(site.port());
  Wire theirs(site.port());
  listen_as(ours, browser);
  listen_as(theirs, other);
  browser.utter({{"confirm", proposed.at("pour.elements.ring.props.token")}});
  site.wait();
  EXPECT_THAT(ours.read_until("is coming"), HasSubstr("event: notification\ndata: {"));

  Wire later(site.port());
  listen_as(later, browser);
  EXPECT_THAT(later.read_until("is coming"), HasSubstr("is coming"));
  EXPECT_THAT(browser.get("/hall").body, HasSubstr("A &lt;guide&gt; is coming."));
  browser.utter({{"area", "hall"}});
  EXPECT_THAT(browser.get("/hall").body, Not(HasSubstr("is coming")));
  site.server().stop();
  EXPECT_THAT(theirs.read_all(), Not(HasSubstr("notification")));
}

TEST(Events, SigningOutEndsTheStream) {
  Browser browser(shop());
  EXPECT_EQ(browser.get("/-/events").status, 204);
  browser.sign_in(shop(), "events@example.com");
  Wire wire(shop().port());
  listen_as(wire, browser);
  browser.utter({{"shape", "signOut"}});
  EXPECT_THAT(wire.read_all(), HasSubstr("event: signed_out"));
}

}  // namespace
}  // namespace decant
