// A page's front matter and Markdown, and the passages that are cut from it.
#include "base/text.hpp"
#include "quote/quotation.hpp"
#include "spec/page_file.hpp"
#include "tests/fuzz/targets.hpp"

namespace decant::fuzz {

void pages(std::string_view input) {
  const auto page = parse_page(input, "pages/help/page.md", "/help/page");
  if (!page) {
    return;
  }
  const auto is_safe = [](const std::string& html) {
    return html.find("<script") == std::string::npos &&
           html.find("=\"javascript:") == std::string::npos;
  };
  require(is_safe(page->html), "a page holds no script");
  const TextSource source{.passages = page->passages};
  for (const Passage& passage : source.passages) {
    require(!trim(passage.text).empty(), "a passage has words");
    require(is_safe(quotation_of(source, passage, {}).html), "a quotation holds no script");
  }
}

}  // namespace decant::fuzz
