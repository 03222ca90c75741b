#include "spec/page_file.hpp"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include "base/text.hpp"
#include "language/words.hpp"
#include "spec/type.hpp"

namespace decant {
namespace {

constexpr size_t kLargestPage = 1 << 20;

/// Takes what stands between two lines of dashes off the top.
std::string take_front_matter(std::string& source) {
  const size_t end = source.starts_with("---\n") ? source.find("\n---", 3) : std::string::npos;
  if (end == std::string::npos || source[4] == '\n') {
    return {};
  }
  std::string matter = source.substr(0, end);
  source.erase(0, source.find('\n', end + 1));
  return matter;
}

/// Other keys are left alone, since the file may come from another program.
Result<void, Fault> read_front_matter(const std::string& matter, PageFile& page) {
  try {
    const YAML::Node keys = YAML::Load(matter);
    if (keys.IsNull()) {
      return {};
    }
    page.title = keys["title"].as<std::string>("");
    page.description = keys["description"].as<std::string>("");
    page.footer = keys["footer"] && keys["footer"].as<bool>();
    if (const YAML::Node pin = keys["pin"]) {
      page.pins = pin.IsScalar() ? split(pin.as<std::string>(), ',') : pin.as<Strings>();
    }
  } catch (const YAML::Exception& error) {
    return Fault{page.file, std::max(error.mark.line, 0) + 1, "bad_page",
                 "the lines between the dashes cannot be read: " + error.msg,
                 "write each as `title: Returns`, with quotes around a value that holds a colon"};
  }
  if (std::ranges::any_of(page.pins, [](const std::string& pin) {
        return among(lower(trim(pin)), "true false yes no") || trim(pin).empty();
      })) {
    return Fault{page.file, 1, "bad_page", "\"pin\" does not say what a visitor would",
                 "list their words: `pin: [a gas leak, I smell smoke]`"};
  }
  return {};
}

}  // namespace

bool is_page_file(const Path& path) {
  return among(lower(path.extension().string()), ".md .markdown") &&
         !path.filename().string().starts_with('.');
}

Result<PageFile, Fault> parse_page(std::string_view source, const std::string& file,
                                   const std::string& path) {
  if (source.size() > kLargestPage) {
    return Fault{file, 1, "bad_page", "a page may hold at most 1 MB", "split it into several"};
  }
  std::string body(source);
  replace_each(body, "\r\n", "\n");
  replace_each(body, "\r", "\n");
  PageFile page{file};
  TRY(read_front_matter(take_front_matter(body), page));
  Markdown markdown = render_markdown(body, {.path = path, .takes_title = true});
  if (page.title.empty()) {
    page.title = markdown.title.empty() ? capitalise(name_as_words(Path(path).filename().string()))
                                        : markdown.title;
  }
  page.title = one_line(page.title);
  page.html = std::move(markdown.html);
  page.text = std::move(markdown.text);
  page.passages = passages_of(markdown.blocks);
  return page;
}

}  // namespace decant
