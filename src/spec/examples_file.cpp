#include "spec/examples_file.hpp"

#include <fmt/core.h>

#include <cctype>

#include "base/json.hpp"
#include "base/text.hpp"

namespace decant {

namespace {

/// Empty unless the line is a heading. A sentence may start with `#` too, as "#1001 is late" does.
std::string_view heading_of(std::string_view line) {
  const std::string_view name =
      trim(line.substr(std::min(line.find_first_not_of('#'), line.size())));
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == '-';
  };
  return line.starts_with('#') && std::ranges::all_of(name, is_plain) && !parse_integer(name) ? name
                                                                                              : "";
}

}  // namespace

JsonText read_examples(std::string_view text) {
  JsonText root{.token = "{"};
  int number = 0;
  for (const std::string& whole : split(text, '\n')) {
    const std::string_view line = trim(whole);
    const std::string heading(heading_of(line));
    ++number;
    if (line.empty() || line.starts_with("//")) {
      continue;
    }
    if (!heading.empty() || root.children.empty()) {
      root.children.push_back(
          {.name = heading, .head = to_json(heading) + ":", .token = "[", .line = number});
    }
    if (heading.empty()) {
      root.children.back().children.push_back({.token = to_json(line), .line = number});
    }
  }
  return root;
}

std::string append_example(std::string_view text, const std::string& heading,
                           std::string_view sentence) {
  const bool returns = text.find("\r\n") != std::string_view::npos;
  const char* end = returns ? "\r\n" : "\n";
  // What would read as a heading or a comment is taught without its first marks.
  if (!heading_of(sentence).empty() || sentence.starts_with("//")) {
    sentence.remove_prefix(std::min(sentence.find_first_not_of("#/ "), sentence.size()));
  }
  std::string whole =
      text.empty() || text.ends_with('\n') ? std::string(text) : std::string(text) + end;
  const JsonText sections = read_examples(whole);
  const JsonText* section = named(sections.children, heading);
  if (!section) {
    return fmt::format("{0}{1}# {2}{3}{4}{3}", whole, whole.empty() ? "" : end, heading, end,
                       sentence);
  }
  size_t at = 0;
  for (int line = (section->children.empty() ? *section : section->children.back()).line; line > 0;
       --line) {
    at = whole.find('\n', at) + 1;
  }
  return whole.insert(at, std::string(sentence) + end);
}

}  // namespace decant
