#include "base/log.hpp"

#include <gmock/gmock.h>

namespace decant {
namespace {

TEST(Log, HidesPasswordsAndKeepsTheRest) {
  for (const auto& [text, shown] : std::vector<std::pair<std::string, std::string>>{
           {"cannot open postgres://ann:s3cret@db/shop: no",
            "cannot open postgres://***@db/shop: no"},
           {"smtp://ann:a@b/c@host and smtps://bo:x@y", "smtp://***@host and smtps://***@y"},
           {"postgres://db/shop?password=s3cret&port=1", "postgres://db/shop?password=***&port=1"},
           {"host=db password='two words' port=1", "host=db password=*** port=1"},
           {"password='unclosed", "password=***"},
           {"https://shop.example for ann@example.com", "https://shop.example for ann@example.com"},
           {"://", "://"}}) {
    EXPECT_EQ(without_passwords(text), shown);
  }
}

TEST(Log, WritesOneLineWithNoPassword) {
  testing::internal::CaptureStderr();
  log_error("failed", {{"reason", "postgres://ann:s3cret@db\nlevel=info"}, {"attempt", 2}});
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              testing::EndsWith(R"(event="failed" reason="postgres://***@db\nlevel=info" attempt=2)"
                                "\n"));
}

}  // namespace
}  // namespace decant
