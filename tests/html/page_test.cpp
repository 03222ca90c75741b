#include <set>

#include "html/views.hpp"
#include "tests/html/pages.hpp"

namespace decant {
namespace {

/// One of each type of part, with `text` in every string and `url` in every URL.
std::vector<Part::Body> every_body(const std::string& text, const std::string& url) {
  const std::vector<Fact> facts{{text, text}};
  const Chip chip{text, text, {{text, text}}, url};
  const Item item{text, "", text, text, text, url, url, text, text, text, facts, {chip}};
  Form::Input input{text, text, "string", true, false, text, text, text, text, text};
  Form::Input choice = input;
  choice.options = {{text, text}};
  return {List{{item}, text, {item}, facts, 2, 3, chip, chip},
          Card{item},
          Detail{item, {item}},
          Compare{{item}, {{text, {text}}}},
          Timeline{item, {{text, text, text}}},
          Note{text, facts},
          Receipt{text, facts},
          Form{text, text, text, {input, choice}},
          ConfirmWrite{text, text, text, text, facts},
          Pending{},
          Failed{text}};
}

TEST_F(Pages, MarkupStaysTextInEveryTypeOfPart) {
  const std::string markup = "\"'><x-mark {{phrase}}";
  std::set<size_t> types;
  for (const Part::Body& body : every_body(markup, "/" + markup)) {
    Reply reply = reply_of(body);
    reply.pour.phrase = reply.pour.said = reply.pour.parts[0].verify.reason = markup;
    reply.pour.understood = Understood{markup, {{"text", markup}}};
    const std::string text = page(reply, "/outer/terms").text;
    EXPECT_THAT(text, Not(HasSubstr("<x-mark"))) << kPartTypes.at(body.index());
    const std::string part =
        text.substr(text.find("<section"), text.find("</section>") - text.find("<section"));
    EXPECT_THAT(part, HasSubstr(std::holds_alternative<Pending>(body) ? "Loading"
                                                                      : "&lt;x-mark {{phrase}}"));
    types.insert(body.index());
  }
  EXPECT_EQ(types.size(), kPartTypes.size());
}

TEST_F(Pages, AScriptUrlNeverReachesThePage) {
  for (const Part::Body& body : every_body("text", "javascript:void(0)")) {
    EXPECT_THAT(page(reply_of(body), "/outer/terms").text, Not(HasSubstr("javascript:")));
  }
}

TEST(SafeUrl, KeepsOnlyPathsAndKnownSchemes) {
  for (const char* url :
       {"/a/b?c=d:e", "https://a.example/b.png", "HTTP://a.example", "mailto:a@a.example"}) {
    EXPECT_EQ(safe_url(url), url);
  }
  for (const char* url : {"javascript:x", " JaVaScRiPt:x", "java\nscript:x", "data:text/html,x",
                          "vbscript:x", "//a.example", "/\\a.example", "/\t/a.example", "plain"}) {
    EXPECT_EQ(safe_url(url), "") << url;
  }
}

TEST_F(Pages, NavigationListsOnlyTheAreasThatThePersonaMayUse) {
  EXPECT_THAT(html(Note{"Hi"}), HasSubstr("href=\"/outer\""));
  EXPECT_THAT(html(Note{"Hi"}), HasSubstr("href=\"/outer/terms\""));
  EXPECT_THAT(html(Note{"Hi"}), Not(HasSubstr("/club")));
  identity.persona = "member";
  EXPECT_THAT(html(Note{"Hi"}), HasSubstr("href=\"/club\""));
}

TEST_F(Pages, TheVerifyStripIsFoldedAndItsTimingsLeaveTheFingerprintAlone) {
  Reply reply = reply_of(Note{"Hi"});
  const Html before = page(reply);
  reply.pour.parts[0].verify.ms = 12.5;
  reply.pour.parts[0].verify.calls = {"thing.list"};
  const Html after = page(reply);
  EXPECT_THAT(after.text, HasSubstr("<details id=\"verify\" class=\"verify\">"));
  EXPECT_THAT(after.text, HasSubstr("<td>12.5 ms</td>"));
  EXPECT_THAT(after.text, HasSubstr("<td>thing.list</td>"));
  EXPECT_EQ(before.fingerprint, after.fingerprint);
  EXPECT_NE(before.fingerprint, page(reply_of(Note{"Bye"})).fingerprint);
}

TEST_F(Pages, SuggestionsAreLabelledAsSuch) {
  const std::string text = html(List{.text = "No rugs.", .suggestions = {{.title = "Mug"}}});
  EXPECT_THAT(text, testing::ContainsRegex("No rugs.*Not what you asked for.*Mug"));
}

TEST_F(Pages, OnlyAPageWithACanonicalPathIsIndexed) {
  const Reply reply = reply_of(Note{"Be kind."});
  EXPECT_THAT(page(reply).text, HasSubstr("noindex"));
  const std::string text = page(reply, "/outer/terms").text;
  EXPECT_THAT(text, Not(HasSubstr("noindex")));
  EXPECT_THAT(text, HasSubstr("<link rel=\"canonical\" href=\"https://a.example/outer/terms\">"));
  EXPECT_THAT(text, HasSubstr("<meta name=\"description\" content=\"Be kind.\">"));
}

}  // namespace
}  // namespace decant
