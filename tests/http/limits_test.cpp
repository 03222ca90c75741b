#include <latch>
#include <list>
#include <thread>

#include "encoder/queue.hpp"
#include "tests/http/served.hpp"

namespace decant {
namespace {

using testing::AllOf;

const HttpClient::Headers kAsPage{{"Accept", "text/html,*/*;q=0.8"}};

/// Asks until it is refused, which takes longer on a slow machine, where the rate keeps up.
Fetched until_refused(const std::function<Fetched()>& ask) {
  Fetched fetched = ask();
  for (int tries = 0; fetched.status < 400 && tries < 500; ++tries) {
    fetched = ask();
  }
  return fetched;
}

bool comes_true(const std::function<bool()>& holds) {
  // Less than an event stream's heartbeat, which would also find that a client has gone.
  for (const Deadline end(std::chrono::seconds(15)); !end.passed();) {
    if (holds()) {
      return true;
    }
    std::this_thread::sleep_for(Millis(10));
  }
  return false;
}

std::string metrics_of(Browser& browser) {
  return browser.get("/-/metrics").body;
}

TEST(Limits, AVisitorPastTheRateIsToldWhenToReturnAndOthersGoOn) {
  Hosted site(museum_folder(), {.dev = true, .rate_limit = 10});
  Browser ann(site);
  const Fetched turn = until_refused([&] { return ann.post("/-/utter", {{"area", "hall"}}); });
  EXPECT_EQ(turn.status, 429);
  EXPECT_EQ(turn.header("retry-after"), "1");
  EXPECT_EQ(json_of(turn)["error"]["code"], Value("rate_limited"));

  const Fetched page = until_refused([&] { return ann.get("/hall", kAsPage); });
  EXPECT_EQ(page.status, 429);
  EXPECT_EQ(page.header("cache-control"), "no-store");
  EXPECT_THAT(page.body,
              AllOf(HasSubstr("<html"), HasSubstr("Too many requests have come from you")));
  EXPECT_EQ(ann.get("/-/assets/decant.css").status, 200);
  EXPECT_EQ(Browser(site).get("/hall").status, 200);
  EXPECT_THAT(metrics_of(ann), HasSubstr(R"(decant_refusals_total{code="rate_limited"} 2)"));
  EXPECT_TRUE(comes_true([&] { return ann.get("/hall").status == 200; }));
}

TEST(Limits, AForwardedAddressCountsOnlyFromATrustedProxy) {
  for (const bool trusted : {false, true}) {
    const auto server = must(Server::start(
        *museum(), {.port = 0, .rate_limit = 1, .trusted_proxies = trusted ? "127.0.0.1" : ""}));
    Browser proxy(server->url());
    const auto ask_for = [&](const std::string& client) {
      return proxy.get("/robots.txt", {{"X-Forwarded-For", client}});
    };
    EXPECT_THAT(until_refused([&] { return ask_for("192.0.2.1"); }).body, HasSubstr("IP address"));
    int answered = 0;
    for (int client = 2; client < 10; ++client) {
      answered += ask_for("192.0.2." + std::to_string(client)).status == 200 ? 1 : 0;
    }
    EXPECT_EQ(answered == 8, trusted);
    EXPECT_EQ(proxy.get("/-/health").status, 200);
  }
}

TEST(Limits, AConnectionTooManyIsToldSoUntilAnotherCloses) {
  Hosted site(museum_folder(), {.max_connections = 2});
  std::list<Wire> held;
  held.emplace_back(site.port());
  held.emplace_back(site.port());
  const Fetched turn = Browser(site).post("/-/utter", {{"area", "hall"}});
  EXPECT_EQ(turn.status, 503);
  EXPECT_EQ(turn.header("retry-after"), "5");
  EXPECT_EQ(json_of(turn)["error"]["code"], Value("too_busy"));
  EXPECT_THAT(Browser(site).get("/", kAsPage).body,
              AllOf(HasSubstr("<html"), HasSubstr("too many visitors")));

  while (held.size() < 2 + kMostDeclining + 10) {
    held.emplace_back(site.port());
  }
  held.front().send("GET /-/health HTTP/1.1\r\n\r\n");
  EXPECT_THAT(held.front().read_until("}"), HasSubstr("200 OK"));
  held.clear();
  EXPECT_TRUE(comes_true([&] { return Browser(site).get("/").status == 200; }));
}

TEST(Limits, EventStreamsLeaveRoomForPagesAndEndWithTheirClients) {
  Hosted site(museum_folder(), {.dev = true, .max_connections = 10});
  Browser browser(site);
  browser.utter({{"area", "hall"}});
  std::list<Wire> streams;
  const auto open = [&] {
    streams.emplace_back(site.port())
        .send("GET /-/events HTTP/1.1\r\nCookie: " + browser.cookie + "\r\n\r\n");
    return streams.back().read_until("\r\n");
  };
  for (int stream = 0; stream < 8; ++stream) {
    EXPECT_THAT(open(), StartsWith("HTTP/1.1 200"));
  }
  EXPECT_THAT(open(), StartsWith("HTTP/1.1 503"));
  EXPECT_THAT(metrics_of(browser), HasSubstr("decant_event_streams 8\n"));
  streams.clear();
  EXPECT_TRUE(comes_true([&] {
    return testing::Value(metrics_of(browser), AllOf(HasSubstr("decant_event_streams 0\n"),
                                                     HasSubstr("decant_connections 1\n")));
  }));
}

TEST(Limits, ARequestThatDripsIsCutOffAndAnIdleConnectionClosed) {
  Hosted site(museum_folder(), {.patience = Millis(300)});
  Wire idle(site.port());
  Wire slow(site.port());
  slow.send("POST /-/utter HTTP/1.1\r\nContent-Length: 100000\r\n\r\n");
  const std::jthread dripping([&](const std::stop_token& stop) {
    for (; !stop.stop_requested(); std::this_thread::sleep_for(Millis(20))) {
      slow.send(" ");
    }
  });
  EXPECT_THAT(slow.read_all(), AllOf(StartsWith("HTTP/1.1 408"), HasSubstr("too_slow")));
  EXPECT_EQ(idle.read_all(), "");
}

TEST(Limits, AClientThatStopsReadingCannotHoldUpAStop) {
  const Scratch folder;
  write_spec(folder, R"("shapes": {"hello": {"asks": "Hello", "say": "Hello."}})");
  constexpr size_t kMoreThanSocketsHold = 24 << 20;
  folder.write("static/film.mp4", std::string(kMoreThanSocketsHold, 'x'));
  Hosted site(folder.path(), {.patience = Millis(300)});
  Wire stalled(site.port());
  stalled.send("GET /static/film.mp4 HTTP/1.1\r\n\r\n");
  stalled.read_until("200 OK");
  site.server().stop();
  EXPECT_LT(stalled.read_all().size(), kMoreThanSocketsHold);
}

TEST(Limits, ALargeFileComesInPiecesWithItsLengthRangesAndTag) {
  const Scratch folder;
  write_spec(folder, R"("shapes": {"hello": {"asks": "Hello", "say": "Hello."}})");
  std::string film;
  for (int frame = 0; frame < 100'000; ++frame) {
    film += std::to_string(frame);
  }
  folder.write("static/film.mp4", film);
  Hosted site(folder.path());
  Browser browser(site);
  const Fetched whole = browser.get("/static/film.mp4");
  EXPECT_EQ(whole.header("content-length"), std::to_string(film.size()));
  EXPECT_TRUE(whole.body == film);
  EXPECT_TRUE(browser.get("/static/film.mp4", {{"Range", "bytes=7-"}}).body == film.substr(7));
  const HttpClient::Headers held{{"If-None-Match", std::string(whole.header("etag"))}};
  EXPECT_EQ(browser.get("/static/film.mp4", held).status, 304);
  EXPECT_EQ(browser.get("/static/film.mp4").status, 200);
}

TEST(Limits, ABrowserThatSendsTooMuchGetsAPage) {
  for (const std::string& rest : Strings{"Content-Length: 9999999\r\n\r\n",
                                         "Cookie: " + std::string(20'000, 'a') + "\r\n\r\n"}) {
    Wire wire(museum().port());
    wire.send("POST /-/utter HTTP/1.1\r\nAccept: text/html\r\n" + rest);
    EXPECT_THAT(wire.read_all(),
                AllOf(StartsWith("HTTP/1.1 4"), HasSubstr("<html"), HasSubstr(" over ")));
  }
}

TEST(Limits, WithTheEncoderSwampedSentencesAreAskedAgainAndTheRestAnswers) {
  Hosted site(museum_folder());
  const auto held = std::make_shared<std::latch>(1);
  EncoderQueue& queue = site->services().encoders;
  while (queue.submit(EncoderQueue::Lane::visitor, [held] { held->wait(); })) {
  }
  Browser browser(site);
  EXPECT_EQ(browser.utter({{"text", "list the exhibits"}})["kind"], Value("ask"));
  EXPECT_EQ(browser.utter({{"shape", "exhibits"}})["kind"], Value("answer"));
  EXPECT_THAT(browser.get("/hall").body, HasSubstr("Blue Vase"));
  EXPECT_EQ(browser.get("/-/health").status, 200);
  held->count_down();
  EXPECT_TRUE(comes_true(
      [&] { return browser.utter({{"text", "list the exhibits"}})["kind"] == Value("answer"); }));
}

TEST(Health, IsNotReadyWhileTheDatabaseHangsOrFails) {
  Hosted site(museum_folder());
  Store& store = site->services().store;
  Browser browser(site);
  const auto held = std::make_shared<std::latch>(1);
  store.write([held](Transaction&) { return held->wait(), Result<>(); }, [](const Result<>&) {});
  const Fetched hung = browser.get("/-/health");
  held->count_down();
  EXPECT_EQ(hung.status, 503);
  EXPECT_EQ(json_of(hung)["error"]["code"], Value("unavailable"));
  EXPECT_EQ(browser.get("/-/health").status, 200);

  must(store.write([](Transaction& transaction) -> Result<> {
    TRY(transaction.execute("ALTER TABLE visitors RENAME TO lost"));
    return {};
  }));
  EXPECT_EQ(browser.get("/-/health").status, 503);
  EXPECT_THAT(browser.get("/hall", kAsPage).body,
              AllOf(HasSubstr("<html"), HasSubstr("try again")));
}

}  // namespace
}  // namespace decant
