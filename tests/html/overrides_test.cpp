#include "tests/html/pages.hpp"

namespace decant {
namespace {

using Overrides = Pages;

TEST_F(Overrides, ReplaceAVesselForTheApplicationOrOneArea) {
  folder.write("vessels/note.mustache", "<p>Everywhere: {{text}}</p>");
  folder.write("vessels/inner/note.mustache", "\xEF\xBB\xBF<p>Inside: {{text}}</p>\r\n");
  EXPECT_THAT(html(Note{"Hi"}, "outer"), HasSubstr("<p>Everywhere: Hi</p>"));
  EXPECT_THAT(html(Note{"Hi"}, "inner"), HasSubstr("<p>Inside: Hi</p>"));
  EXPECT_THAT(html(Note{"Hi"}, "inner"), Not(HasSubstr("Everywhere")));
}

TEST_F(Overrides, WrapWhatTheyOverride) {
  folder.write("vessels/failed.mustache", "[app {{> failed}}]");
  folder.write("vessels/outer/failed.mustache", "[outer {{> failed}}]");
  folder.write("vessels/inner/failed.mustache", "[inner {{> failed}}]");
  EXPECT_THAT(html(Failed{"Oops"}, "inner"),
              testing::ContainsRegex(R"(\[inner \[outer \[app <p[^>]*>Oops</p>\]\]\])"));
}

TEST_F(Overrides, OfASmallPieceReachIntoEveryTemplateThatIncludesIt) {
  folder.write("vessels/list.mustache", "<div>Mine {{> list}}</div>");
  folder.write("vessels/outer/amount.mustache", "{{> tag}}");
  folder.write("vessels/tag.mustache", "<b>{{amount}} or {{data.weekly}} a week</b>");
  const List list{{{.title = "Tent", .amount = "$90.00", .data = {{"weekly", Money{750}}}}}};
  EXPECT_THAT(html(list, "inner"), testing::ContainsRegex(R"(Mine.*<b>\$90.00 or \$7.50 a week)"));
  EXPECT_THAT(html(list, "club"), Not(HasSubstr("a week")));
}

TEST_F(Overrides, AConnectorBringsItsOwnWhichTheOwnerCanWrap) {
  write_spec(folder, R"("shapes": {"outer": {"asks": "Outer", "say": "Hi"},
                                   "depot": {"connector": "store"}})");
  folder.write("connectors/store/connector.json", R"({"asks": "Depot", "shapes": {
    "shelf": {"asks": "Shelf", "shapes": {"count": {"asks": "Count", "say": "Two."}}}}})");
  folder.write("vessels/note.mustache", "[app {{text}}]");
  folder.write("connectors/store/vessels/note.mustache", "[connector {{> note}}]");
  folder.write("vessels/depot/note.mustache", "[owner {{> note}}]");
  EXPECT_THAT(html(Note{"Hi"}, "shelf"), HasSubstr("[owner [connector [app Hi]]]"));
  EXPECT_THAT(html(Note{"Hi"}, ""), Not(HasSubstr("[connector")));
}

TEST_F(Overrides, AThemeIsLinkedByItsContent) {
  EXPECT_THAT(html(Note{"Hi"}), Not(HasSubstr("theme.css")));
  folder.write("static/theme.css", ":root { --accent: red }");
  const std::string red = html(Note{"Hi"});
  EXPECT_THAT(red, testing::ContainsRegex(R"(decant\.css.*/static/theme\.css\?v=)"));
  folder.write("static/theme.css", ":root { --accent: blue }");
  EXPECT_NE(html(Note{"Hi"}), red);
}

TEST_F(Overrides, EveryFaultIsReportedWhenLoading) {
  folder.write("vessels/card.mustache", "<p>\n{{#item}}\n{{title}}");
  folder.write("vessels/detail.mustache", "\n\n{{> missing}}");
  folder.write("vessels/item.mustache", "{{> list}}");
  folder.write("vessels/lsit.mustache", "");
  folder.write("vessels/outr/note.mustache", "");
  const auto templates = Templates::load(*must_load(folder.path()));
  ASSERT_FALSE(templates);
  const auto fault = [](const char* file, int line, const char* code, const char* fix = "") {
    return testing::FieldsAre(file, line, code, testing::_, HasSubstr(fix));
  };
  EXPECT_THAT(
      templates.error(),
      testing::IsSupersetOf({fault("vessels/card.mustache", 2, "bad_template"),
                             fault("vessels/detail.mustache", 3, "unknown_template"),
                             fault("vessels/item.mustache", 1, "template_cycle"),
                             fault("vessels/lsit.mustache", 1, "unknown_template", "list"),
                             fault("vessels/outr/note.mustache", 1, "unknown_area", "outer")}));
}

}  // namespace
}  // namespace decant
