#include "spec/page_file.hpp"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <array>

#include "base/text.hpp"
#include "language/words.hpp"
#include "spec/type.hpp"

namespace decant {
namespace {

constexpr size_t kLargestPage = 1 << 20;

constexpr std::array<std::string_view, 4> kKeys{"title", "description", "footer", "pin"};

/// Takes what stands between two lines of dashes off the top.
Result<std::string, Fault> take_front_matter(std::string& source, const std::string& file) {
  const Strings lines = split(source, '\n');
  const auto is_fence = [](const std::string& line) { return trim(line) == "---"; };
  const auto is_blank = [](const std::string& line) { return trim(line).empty(); };
  const auto opening = std::ranges::find_if_not(lines, is_blank);
  const auto first =
      opening == lines.end() ? opening : std::find_if_not(opening + 1, lines.end(), is_blank);
  if (first == lines.end() || !is_fence(*opening)) {
    return std::string();
  }
  const bool has_key = has(kKeys, lower(trim(split(*first, ':').front()))) && has(*first, ':');
  const auto closing = std::find_if(first, lines.end(), is_fence);
  if (closing == lines.end() && has_key) {
    return Fault{file, 1, "bad_page", "the lines after the dashes are not closed",
                 "put a line of three dashes under the last of them"};
  }
  if (closing == lines.end() || (first != opening + 1 && !has_key)) {
    return std::string();  // It is a rule across the page.
  }
  source = join(Strings(closing + 1, lines.end()), "\n");
  return join(Strings(lines.begin(), closing), "\n");
}

/// The key that this one is a slip for. Empty if it is one itself, or like none.
std::string_view key_meant(const std::string& given) {
  const auto meant = std::ranges::find_if(kKeys, [&](std::string_view key) {
    return given != key && (edit_distance(lower(given), key) <= 1 ||
                            std::ranges::is_permutation(lower(given), key));
  });
  return meant == kKeys.end() ? "" : *meant;
}

/// Other keys are left alone, since the file may come from another program.
Result<void, Fault> read_front_matter(const std::string& matter, PageFile& page) {
  try {
    const YAML::Node keys = YAML::Load(matter);
    if (keys.IsNull()) {
      return {};
    }
    for (const auto& entry : keys) {
      const auto key = entry.first.as<std::string>();
      if (const std::string_view meant = key_meant(key); !meant.empty()) {
        return Fault{page.file, entry.first.Mark().line + 1, "unknown_key",
                     fmt::format("unknown key \"{}\"", key),
                     fmt::format("did you mean \"{}\"?", meant)};
      }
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
  const std::string whole = body;
  TRY(read_front_matter(TRY(take_front_matter(body, file)), page));
  page.front_matter = whole.ends_with(body) ? whole.substr(0, whole.size() - body.size()) : "";
  page.source = body;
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
