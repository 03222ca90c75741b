#include "net/mail.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cstdio>

#include "base/json.hpp"
#include "net/smtp_dialogue.hpp"
#include "tests/support/mock_http.hpp"
#include "tests/support/scratch.hpp"

namespace decant {
namespace {

/// libcurl takes this name to 127.0.0.1 by itself, while Decant treats it as another machine.
constexpr std::string_view kRemote = "mail.localhost";

class SmtpServer {
 public:
  explicit SmtpServer(std::string_view arguments)
      : process_(popen(fmt::format("/usr/bin/python3 '{}/tests/net/smtp_server.py' '{}' {}",
                                   DECANT_SOURCE_DIR, folder_.path().string(), arguments)
                           .c_str(),
                       "re")) {
    std::array<char, 16> line{};
    if (!fgets(line.data(), line.size(), process_)) {
      throw std::runtime_error("the SMTP server did not start; install python3-aiosmtpd");
    }
    port_ = std::stoi(line.data());
  }
  ~SmtpServer() { pclose(process_); }

  Result<> send(std::string_view start, const Mail& mail = {"ann@example.com", "Hi", "Hello"},
                const std::string& from = "shop@example.com") const {
    return send_mail({fmt::format("{}:{}", start, port_), from}, mail, Deadline(Millis(20'000)));
  }

  Path file(const Path& name) const { return folder_.path() / name; }
  Value last_mail() const { return must(parse_json(must(read_text(file("mail.json"))))); }

 private:
  Scratch folder_;
  FILE* process_;
  int port_ = 0;
};

TEST(Mail, ArrivesAsItWasWritten) {
  const SmtpServer server("plain");
  std::string long_subject;
  for (int i = 0; i < 40; ++i) {
    long_subject += "é注🙂";
  }
  const std::vector<Mail> mails{
      {"ann@example.com", "Your code", "It is 123456.\n.\n..dots\nRCPT TO:<x@example.com>\n"},
      {"ann+shop@example.com", "Café order ✓", "Grüße\n\n注文 🙂\n"},
      {"ann@example.com", long_subject, std::string(5000, 'x') + "\n"},
      {"ann@example.com", "=?UTF-8?B?SGk=?=", "x\n"}};
  for (const Mail& mail : mails) {
    must(server.send("smtp://127.0.0.1", mail, "Café, \"Nord\" <shop@example.com>"));
    const Value seen = server.last_mail();
    EXPECT_EQ(seen["sender"], "shop@example.com");
    EXPECT_EQ(seen["name"], "Café, \"Nord\"");
    EXPECT_EQ(seen["recipients"].strings(), Strings{mail.to});
    EXPECT_EQ(seen["headers"]["Subject"], mail.subject);
    EXPECT_EQ(seen["text"], mail.text);
    EXPECT_TRUE(seen["dated"].truthy());
  }
}

TEST(Mail, LetsNoTextAddAHeaderOrARecipient) {
  const SmtpServer server("plain");
  must(server.send("smtp://127.0.0.1", {"ann@example.com", "Hi\r\nBcc: eve@example.com", "x"}));
  EXPECT_TRUE(server.last_mail()["headers"]["Bcc"].is_null());
  for (const char* to : {"ann@example.com\r\nBcc: eve", "ann@example.com, eve@example.com",
                         "ann@example.com> NOTIFY=NEVER", "ann", "@example.com", ""}) {
    EXPECT_EQ(server.send("smtp://127.0.0.1", {to, "Hi", "x"}).error().code, "bad_mail") << to;
  }
  EXPECT_EQ(server.send("smtp://127.0.0.1", {"ann@example.com", "\xff", "x"}).error().code,
            "bad_mail");
}

TEST(Mail, FailsForGoodOnlyForARefusedRecipientAndQuotesTheServer) {
  const SmtpServer server("plain");
  struct Case {
    std::string to, code, words;
    std::string from = "shop@example.com";
  };
  for (const Case& given :
       std::vector<Case>{{"unknown", "mail_refused", "550 No such user"},
                         {"gone", "mail_refused", "does not exist. 550 5.1.1 Check the spelling"},
                         {"busy", "mail_failed", "451 Try later"},
                         {"quota", "mail_failed", "Daily sending quota exceeded"},
                         {"plainquota", "mail_failed", "Daily quota exceeded"},
                         {"sender", "mail_failed", "Sender address rejected"},
                         {"relay", "mail_failed", "Relay access denied"},
                         {"spam", "mail_failed", "554 Message rejected"},
                         {"ann", "mail_failed", "550 Not yours to use", "forged@example.com"}}) {
    const std::string to = given.to + "@example.com";
    const Error error = server.send("smtp://127.0.0.1", {to, "Hi", "x"}, given.from).error();
    EXPECT_EQ(error.code, given.code) << to;
    EXPECT_THAT(error.message, testing::HasSubstr(given.words));
    EXPECT_THAT(error.message, testing::Not(testing::HasSubstr(to)));
  }
}

TEST(Mail, TakesARefusingGreetingAsPassingAndRepeatsNoLogin) {
  SmtpDialogue greeted;
  greeted.received("554 5.1.1 No service\r\n");
  EXPECT_FALSE(greeted.refused_recipient());
  EXPECT_EQ(greeted.objection(), "554 5.1.1 No service");

  SmtpDialogue login;
  login.sent("AUTH PLAIN\r\n");
  login.received("334 \r\n");
  login.sent("AHUAcA==\r\n");
  login.received("535 AHUAcA== is wrong\r\n");
  EXPECT_EQ(login.objection(), "535 … is wrong");
}

TEST(Mail, SendsCredentialsInTheClearOnlyOnLoopback) {
  const SmtpServer server("plain s3cret");
  EXPECT_FALSE(server.send(fmt::format("smtp://shop:s3cret@{}", kRemote)));
  EXPECT_FALSE(exists(server.file("login")));
  must(server.send("smtp://shop:s3cret@127.0.0.1"));
  EXPECT_TRUE(exists(server.file("login")));

  const Error error = server.send("smtp://shop:mistyped@127.0.0.1").error();
  EXPECT_EQ(error.code, "mail_failed");
  EXPECT_THAT(error.message, testing::Not(testing::HasSubstr("mistyped")));
}

TEST(Mail, LogsInOverTlsOnlyToAServerThatItTrusts) {
  for (const auto& [scheme, mode] : {std::pair{"smtp", "starttls"}, {"smtps", "smtps"}}) {
    const SmtpServer server(fmt::format("{} p@ss", mode));
    const std::string start = fmt::format("{}://shop:p%40ss@{}", scheme, kRemote);
    EXPECT_THAT(server.send(start).error().message, testing::HasSubstr("certificate"));
    EXPECT_FALSE(exists(server.file("login")));
    const ScopedVariable trusted("REQUESTS_CA_BUNDLE", server.file("cert.pem"));
    must(server.send(start));
    EXPECT_TRUE(server.last_mail()["encrypted"].truthy());
  }
}

TEST(Mail, AcceptsTheOwnCertificateOfARelayOnLoopback) {
  const SmtpServer server("starttls");
  must(server.send("smtp://localhost"));
  EXPECT_TRUE(server.last_mail()["encrypted"].truthy());
}

TEST(Mail, GivesUpOnASilentServer) {
  const MockHttp silent([](const MockHttp::Request&) { return ""; });
  const MailSettings settings{fmt::format("smtp://127.0.0.1:{}", silent.port()), "a@example.com"};
  EXPECT_EQ(send_mail(settings, {"b@example.com"}, Deadline(Millis(50))).error().code, "timeout");
}

TEST(Mail, NamesTheSettingAtFault) {
  EXPECT_TRUE(check_mail_settings({"smtps://u:p@mail.example.com", "Shop <shop@example.com>"}));
  EXPECT_EQ(check_mail_settings({"https://example.com", "shop@example.com"}).error().field, "url");
  EXPECT_EQ(check_mail_settings({"smtp://mail.example.com", "Shop"}).error().field, "from");
}

}  // namespace
}  // namespace decant
