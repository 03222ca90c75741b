#include <gmock/gmock.h>

#include "tests/support/apps.hpp"

namespace decant {
namespace {

class PageFiles : public testing::Test {
 protected:
  PageFiles() {
    write_spec(folder_, R"("personas": {"staff": {"when": "identity.staff"}}, "shapes": {
      "help": {"asks": "Help", "shapes": {
        "terms": {"asks": "The terms", "address": "terms"},
        "hello": {"asks": "Hello", "address": "hello", "say": "Hello"},
        "office": {"asks": "The office", "allow": ["staff"], "shapes": {"in": {"asks": "In"}}}}}})");
  }

  std::string fault_of(const Path& file, std::string_view bytes) const {
    const Path written = folder_.write(file, bytes);
    const auto spec = load_spec(folder_.path());
    remove(written);
    return spec ? "" : spec.error()[0].code;
  }

  Scratch folder_;
};

TEST_F(PageFiles, LiveUnderTheTopAreaWithTheirOwnAreasGuard) {
  folder_.write("pages/office/Alarm Code.MD", "\xEF\xBB\xBFIt is under the mat.\r\n");
  folder_.write("pages/office/.#Alarm Code.md", "An editor's lock");
  const auto spec = must_load(folder_.path());
  ASSERT_EQ(spec->pages.size(), 1);
  const Shape* page = spec->page("/help/alarm-code");
  ASSERT_EQ(page, spec->shape("office-alarm-code"));
  EXPECT_EQ(page->allow, Strings{"staff"});
  EXPECT_EQ(page->label, "Alarm code");
  EXPECT_EQ(page->page->text, "It is under the mat.");
}

TEST_F(PageFiles, AreTheTextOfTheShapeWithTheirAddress) {
  folder_.write("pages/help/terms.md",
                "--- \r\nlayout: post\r\ndescription: In short\r\npin: [a, b]\r\nfooter: "
                "true\r\n---\r\n# Our terms\r\nFair.");
  const auto spec = must_load(folder_.path());
  const Shape& terms = *spec->shape("terms");
  EXPECT_TRUE(spec->pages.empty());
  EXPECT_TRUE(terms.footer);
  EXPECT_EQ(terms.phrase, "Our terms");
  EXPECT_EQ(terms.page->description, "In short");
  EXPECT_EQ(terms.page->pins, (Strings{"a", "b"}));
  EXPECT_EQ(terms.page->html, "<p>Fair.</p>\n");
}

TEST_F(PageFiles, ThatCannotBeServedAreFaults) {
  EXPECT_EQ(fault_of("pages/hlep/a.md", "A"), "unknown_area");
  EXPECT_EQ(fault_of("pages/a.md", "A"), "unknown_area");
  EXPECT_EQ(fault_of("pages/help/hello.md", "A"), "bad_address");
  EXPECT_EQ(fault_of("pages/help/a.md", "---\ntitle: a: b\n---\nA"), "bad_page");
  EXPECT_EQ(fault_of("pages/help/a.md", "---\npins: [a fire]\n---\nA"), "unknown_key");
  EXPECT_EQ(fault_of("pages/help/a.md", "---\npin: [a fire]\n# A"), "bad_page");
  EXPECT_EQ(fault_of("pages/help/a.md", "---\npin: true\n---\nA"), "bad_page");
  EXPECT_EQ(fault_of("pages/help/a.md", std::string(2 << 20, 'a')), "bad_page");
  folder_.write("pages/help/a.md", "A");
  EXPECT_EQ(fault_of("pages/office/a.md", "A"), "bad_address");
}

}  // namespace
}  // namespace decant
