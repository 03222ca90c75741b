#include "base/markdown.hpp"

#include <gmock/gmock.h>

namespace decant {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Markdown, RendersTablesListsLinksAndPictures) {
  const Markdown page = render_markdown(
      "# Hours\n\n| Day | Opens | Closes |\n|---|---|---|\n| Monday | 9 | 5 |\n\n"
      "1. See [the map](../visit/map.md#door)\n2. ![The door](/static/door.png) Ring\n\n# Again\n",
      {.path = "/help/hours", .takes_title = true});
  EXPECT_EQ(page.title, "Hours");
  EXPECT_THAT(
      page.html,
      AllOf(HasSubstr("<td>Monday</td>"), HasSubstr(R"(<h2 id="again">Again</h2>)"),
            HasSubstr(R"(<a href="/visit/map#door">)"),
            HasSubstr(R"(<img src="/static/door.png" alt="The door")"), Not(HasSubstr("Hours"))));
  EXPECT_EQ(page.text,
            "Monday: Opens 9, Closes 5\n1. See the map (/visit/map#door)\n2.  Ring\n\nAgain");
}

TEST(Markdown, KeepsRawHtmlAndUnsafeUrlsAsText) {
  for (const char* source :
       {"<script>alert(1)</script>", "a <img src=x onerror=alert(1)> b", "[a](javascript:alert(1))",
        "[a](JaVa&#115;cript:alert(1))", "![a](data:text/html,alert(1))", "<javascript:alert(1)>",
        "[a](//alert.example)", "[a](/\\\\alert.example)", "[a][b]\n\n[b]: vbscript:alert"}) {
    const Markdown markdown = render_markdown(source);
    EXPECT_THAT(markdown.html, AllOf(HasSubstr("alert"), Not(HasSubstr("<script")),
                                     Not(HasSubstr("<img")), Not(HasSubstr("<a "))))
        << source;
  }
}

TEST(Markdown, AValueIsTextWhateverItHolds) {
  const std::string typed = "[pay](https://evil.example) *now* <b> " + placeholder(1);
  const Markdown said =
      render_markdown("**Sent:** " + placeholder(0) + " [Track](" + placeholder(1) + ") [it](" +
                          placeholder(2) + ")",
                      {.values = {typed, "https://post.example/1", "javascript:x"}});
  EXPECT_THAT(said.html,
              AllOf(HasSubstr("[pay](https://evil.example) *now* &lt;b&gt;"),
                    HasSubstr(R"(<a href="https://post.example/1">Track</a> it (javascript:x))")));
}

TEST(Markdown, PlainWordsStayAsTheyAre) {
  const std::string words = "2 * 3 costs ~$5, or ~$6.\nNo snake_case_name is bent.\n\nA & B < C";
  const Markdown markdown = render_markdown(words, {.keeps_breaks = true});
  EXPECT_TRUE(markdown.is_plain);
  EXPECT_EQ(markdown.text, words);
}

}  // namespace
TEST(Markdown, WhatIsCommentedOrStruckOutIsNotQuoted) {
  const Markdown page = render_markdown(
      "<!-- a secret\n\nmore -->\n\nIt costs £7 ~~not £9~~<!-- secret -->.\n\n<!-- secret");
  EXPECT_THAT(page.html, AllOf(HasSubstr("<del>not £9</del>"), Not(HasSubstr("secret"))));
  EXPECT_EQ(page.text, "It costs £7 .");
}

}  // namespace decant
