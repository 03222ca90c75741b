#include "net/http_client.hpp"

#include <gmock/gmock.h>

#include <future>
#include <latch>

#include "net/url.hpp"
#include "tests/support/mock_http.hpp"
#include "tests/support/scratch.hpp"

namespace decant {
namespace {

using testing::HasSubstr;
using testing::Not;
using Reply = Result<HttpClient::Response>;

std::future<Reply> start(HttpClient& client, const HttpClient::Request& request) {
  auto promise = std::make_shared<std::promise<Reply>>();
  client.send(request, [promise](Reply reply) { promise->set_value(std::move(reply)); });
  return promise->get_future();
}

Reply fetch(const HttpClient::Request& request) {
  HttpClient client;
  return start(client, request).get();
}

MockHttp::Answer always(const std::string& reply) {
  return [reply](const MockHttp::Request&) { return reply; };
}

TEST(HttpClient, CarriesMethodHeadersAndBodyBothWays) {
  const MockHttp server(always(http_reply(418, "no coffee", "X-Kind:  Teapot \r\n")));
  const std::string body = std::string("a\0b", 3) + std::string(2'000'000, 'x');
  const auto response = must(fetch({"PUT", server.url("/pot?n=1"), {{"X-Key", "k"}}, body}));
  EXPECT_EQ(response.status, 418);
  EXPECT_EQ(response.body, "no coffee");
  EXPECT_EQ(response.header("x-kind"), "Teapot");
  EXPECT_EQ(response.header("x-absent"), "");
  const MockHttp::Request seen = server.requests().at(0);
  EXPECT_EQ(seen.method + seen.target, "PUT/pot?n=1");
  EXPECT_THAT(seen.head, HasSubstr("X-Key: k\r\n"));
  EXPECT_TRUE(seen.body == body);
}

TEST(HttpClient, LeavesARedirectToTheCaller) {
  const MockHttp server(always(http_reply(302, "", "Location: /next\r\n")));
  EXPECT_EQ(must(fetch({.url = server.url("/")})).header("location"), "/next");
  EXPECT_EQ(server.requests().size(), 1);
}

TEST(HttpClient, RunsRequestsSideBySide) {
  constexpr int kCount = 20;
  std::latch all_here(kCount);
  const MockHttp server([&](const MockHttp::Request& request) {
    all_here.arrive_and_wait();
    return http_reply(200, request.target);
  });
  HttpClient client;
  std::vector<std::future<Reply>> replies(kCount);
  for (int i = 0; i < kCount; ++i) {
    replies[i] = start(client, {.url = server.url("/" + std::to_string(i))});
  }
  for (int i = 0; i < kCount; ++i) {
    EXPECT_EQ(must(replies[i].get()).body, "/" + std::to_string(i));
  }
}

TEST(HttpClient, GivesUpAtTheDeadline) {
  const MockHttp silent(always(""));
  for (const int budget : {0, 50}) {
    const Reply reply = fetch({.url = silent.url("/"), .deadline = Deadline(Millis(budget))});
    EXPECT_EQ(reply.error().code, "timeout");
  }
}

TEST(HttpClient, StopsReadingPastTheLimit) {
  const MockHttp server(always(http_reply(200, std::string(100, 'x'))));
  EXPECT_TRUE(fetch({.url = server.url("/"), .max_bytes = 100}));
  EXPECT_EQ(fetch({.url = server.url("/"), .max_bytes = 99}).error().code, "too_large");
}

TEST(HttpClient, NamesTheHostButNoSecretWhenTheAnswerIsCut) {
  const MockHttp server(always(http_reply(200, std::string(100, 'x')).substr(0, 90)));
  const Error error = fetch({.url = server.url("/?key=hunter2")}).error();
  EXPECT_EQ(error.code, "unreachable");
  EXPECT_THAT(error.message, AllOf(HasSubstr("127.0.0.1"), Not(HasSubstr("hunter2"))));
}

TEST(HttpClient, RefusesWhatItCannotSendAsMeant) {
  const MockHttp server(always(http_reply(200, "")));
  const Scratch scratch;
  const std::vector<HttpClient::Request> requests{
      {.url = "file://" + scratch.write("private", "x").string()},
      {.url = "ftp" + server.url("/").substr(4)},
      {.url = server.url("/a\r\nX: y")},
      {.url = ""},
      {.method = "GET / HTTP/1.1\r\nX:", .url = server.url("/")},
      {.url = server.url("/"), .headers = {{"X-Note", "a\r\nX-Admin: yes"}}},
      {.url = server.url("/"), .headers = {{"X: y", "z"}}}};
  for (const HttpClient::Request& request : requests) {
    EXPECT_EQ(fetch(request).error().code, "bad_request") << request.url;
  }
  EXPECT_TRUE(server.requests().empty());
}

TEST(HttpClient, CancelsWhatIsUnderWayWhenDestroyed) {
  const MockHttp silent(always(""));
  std::future<Reply> reply;
  {
    HttpClient client;
    reply = start(client, {.url = silent.url("/")});
  }
  EXPECT_EQ(reply.get().error().code, "cancelled");
}

TEST(Url, HasTheOriginThatWouldBeFetched) {
  EXPECT_EQ(must(origin_of("HTTPS://API.Example.com/a")),
            (UrlOrigin{"https", "api.example.com", 443}));
  EXPECT_EQ(must(origin_of("http://good.example@bad.example:81/")),
            (UrlOrigin{"http", "bad.example", 81, true}));
  EXPECT_EQ(origin_of("example.com/a").error().code, "bad_url");
}

TEST(Url, KnowsLoopback) {
  for (const std::string host : {"localhost", "127.0.0.1", "127.9.9.9", "[::1]"}) {
    EXPECT_TRUE(must(origin_of("http://" + host)).loopback()) << host;
  }
  for (const std::string host : {"127.0.0.1.example.com", "localhost.example", "192.0.2.1"}) {
    EXPECT_FALSE(must(origin_of("http://" + host)).loopback()) << host;
  }
}

TEST(Url, ResolvesReferences) {
  const std::string base = "https://a.example/x/y?q=1";
  EXPECT_EQ(must(resolve_url(base, "z")), "https://a.example/x/z");
  EXPECT_EQ(must(resolve_url(base, "../z?r=2")), "https://a.example/z?r=2");
  EXPECT_EQ(must(resolve_url(base, "//b.example/z")), "https://b.example/z");
  EXPECT_EQ(must(resolve_url(base, "")), base);
}

}  // namespace
}  // namespace decant
