#include "present/wording.hpp"

#include "base/markdown.hpp"
#include "spec/expression.hpp"

namespace decant {

Note note_of(const std::string& say, const Record& scope, const Locale& locale) {
  MarkdownOptions options{.keeps_breaks = true};
  const std::string source =
      substitute(say, scope, [&](std::string_view /*path*/, const Value& value) {
        options.values.push_back(locale.display(value));
        return placeholder(options.values.size() - 1);
      });
  Markdown markdown = render_markdown(source, options);
  return {.text = std::move(markdown.text),
          .html = markdown.is_plain ? "" : std::move(markdown.html)};
}

}  // namespace decant
