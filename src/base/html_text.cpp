#include "base/html_text.hpp"

#include "base/text.hpp"
#include "base/value.hpp"

namespace decant {

std::string escape_html(std::string_view text) {
  std::string escaped(text);
  replace_each(escaped, "&", "&amp;");
  replace_each(escaped, "<", "&lt;");
  replace_each(escaped, ">", "&gt;");
  replace_each(escaped, "\"", "&quot;");
  return escaped;
}

std::string safe_url(const std::string& url) {
  // Browsers drop tabs and newlines from a URL, and read a backslash as a slash.
  if (url != printable(url) || has(url, '\\')) {
    return {};
  }
  const std::string start = lower(url.substr(0, url.find(':') + 1));
  const bool is_path = url.starts_with('/') && !url.starts_with("//");
  return is_path || has(Strings{"https:", "http:", "mailto:", "tel:"}, start) ? url : "";
}

}  // namespace decant
