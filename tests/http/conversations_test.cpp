#include "pour/encoding.hpp"
#include "tests/http/served.hpp"
#include "tools/test/conversation.hpp"

namespace decant {
namespace {

Result<Reply> reply_in(const Fetched& fetched) {
  if (fetched.status == 301) {
    return Error{"moved", std::string(fetched.header("location"))};
  }
  const Value body = json_of(fetched);
  if (fetched.status != 200) {
    return Error{body["error"]["code"].text(), body["error"]["message"].text()};
  }
  return decode_reply(body);
}

Stage over_http(Application& application) {
  const std::shared_ptr<Server> server = must(Server::start(application, {.port = 0}));
  const auto browsers = std::make_shared<std::map<std::string, Browser>>();
  const auto browser = [server, browsers](const std::string& name) -> Browser& {
    return browsers->try_emplace(name, server->url()).first->second;
  };
  return {[browser](const std::string& name, const Value& body) {
            return reply_in(browser(name).post("/-/utter", body.record()));
          },
          [browser](const std::string& name, const std::string& path) {
            return reply_in(browser(name).get(path, {{"Accept", "application/json"}}));
          }};
}

TEST(Conversations, TheShopsGoTheSameOverHttp) {
  const auto spec = must_load(shop_folder());
  const auto conversations = read_conversations(shop_folder());
  ASSERT_TRUE(conversations && !conversations->empty());
  for (const Conversation& conversation : *conversations) {
    const Result<> played = replay(conversation, spec, test_models(), "", over_http);
    EXPECT_TRUE(played) << played.error().message;
  }
}

}  // namespace
}  // namespace decant
