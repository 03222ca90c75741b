#include "base/markdown.hpp"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>
#include <fmt/format.h>

#include <cctype>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <mutex>
#include <set>

#include "base/html_text.hpp"
#include "base/markdown_text.hpp"
#include "base/text.hpp"

namespace decant {
namespace {

/// Two characters for private use, around a value's index.
constexpr std::string_view kValueOpens = "\uE000";
constexpr std::string_view kValueCloses = "\uE001";

std::string with_values(std::string_view text, const Strings& values) {
  std::string whole;
  for (size_t opens = 0; (opens = text.find(kValueOpens)) != std::string_view::npos;) {
    whole += text.substr(0, opens);
    text.remove_prefix(opens + kValueOpens.size());
    const size_t closes = text.find(kValueCloses);
    const auto index = parse_integer(text.substr(0, closes)).value_or(-1);
    if (closes != std::string_view::npos && index >= 0 && index < std::ssize(values)) {
      whole += values[static_cast<size_t>(index)];
      text.remove_prefix(closes + kValueCloses.size());
    }
  }
  return whole.append(text);
}

std::string resolved_url(const std::string& url, const std::string& from) {
  const size_t rest = std::min(url.find_first_of("?#"), url.size());
  if (url.starts_with('/') || url.find(':') < std::min(url.find('/'), rest)) {
    return url;
  }
  std::filesystem::path path = from;
  if (rest > 0) {
    path = (path.parent_path() / url.substr(0, rest)).lexically_normal();
  }
  return (path.extension() == ".md" ? path.replace_extension() : path).string() + url.substr(rest);
}

cmark_node* text_node(const std::string& text) {
  cmark_node* node = cmark_node_new(CMARK_NODE_TEXT);
  cmark_node_set_literal(node, text.c_str());
  return node;
}

void replace_node(cmark_node* old, cmark_node* fresh) {
  cmark_node_replace(old, fresh);
  cmark_node_free(old);
}

void make_link_safe(cmark_node* link, const MarkdownOptions& options) {
  const std::string given = with_values(cmark_node_get_url(link), options.values);
  if (const std::string url = safe_url(resolved_url(given, options.path)); !url.empty()) {
    cmark_node_set_url(link, url.c_str());
    cmark_node_set_title(link, with_values(cmark_node_get_title(link), options.values).c_str());
    return;
  }
  while (cmark_node* child = cmark_node_first_child(link)) {
    cmark_node_insert_before(link, child);
  }
  replace_node(link, text_node(" (" + given + ")"));
}

/// A writer expects that nobody will read a comment.
std::string without_comments(std::string html) {
  for (size_t opens = 0; (opens = html.find("<!--", opens)) != std::string::npos;) {
    const size_t closes = html.find("-->", opens + 2);
    html.erase(opens, closes == std::string::npos ? closes : closes + 3 - opens);
  }
  return html;
}

void make_safe(cmark_node* node, const MarkdownOptions& options) {
  const cmark_node_type type = cmark_node_get_type(node);
  const char* literal = cmark_node_get_literal(node);
  const bool is_html = type == CMARK_NODE_HTML_INLINE || type == CMARK_NODE_HTML_BLOCK;
  const std::string text =
      literal ? with_values(is_html ? without_comments(literal) : literal, options.values) : "";
  if (is_html && trim(text).empty()) {
    cmark_node_free(node);
  } else if (type == CMARK_NODE_HTML_INLINE) {
    replace_node(node, text_node(text));
  } else if (type == CMARK_NODE_HTML_BLOCK) {
    cmark_node* paragraph = cmark_node_new(CMARK_NODE_PARAGRAPH);
    cmark_node_append_child(paragraph, text_node(std::string(trim(text))));
    replace_node(node, paragraph);
  } else if (literal) {
    cmark_node_set_literal(node, text.c_str());
  } else if (type == CMARK_NODE_LINK || type == CMARK_NODE_IMAGE) {
    make_link_safe(node, options);
  } else if (cmark_node_get_heading_level(node) == 1) {
    cmark_node_set_heading_level(node, 2);  // The page around it has the first.
  }
}

/// Each after its children, so that it can be replaced.
std::vector<cmark_node*> nodes_under(cmark_node* root) {
  std::vector<cmark_node*> nodes;
  for (std::vector<cmark_node*> waiting{root}; !waiting.empty();) {
    cmark_node* parent = nodes.emplace_back(waiting.back());
    waiting.pop_back();
    for (cmark_node* child = cmark_node_first_child(parent); child;
         child = cmark_node_next(child)) {
      waiting.push_back(child);
    }
  }
  return {nodes.rbegin(), nodes.rend()};
}

std::string anchor_for(std::string_view heading) {
  std::string id;
  char closing = 0;  // Of the tag or entity that is being passed over.
  for (const char letter : lower(heading)) {
    if (closing != 0 || letter == '<' || letter == '&') {
      closing = letter == closing ? '\0' : closing != 0 ? closing : letter == '<' ? '>' : ';';
    } else if (const auto byte = static_cast<unsigned char>(letter);
               std::isalnum(byte) != 0 || isascii(byte) == 0 || letter == '-' || letter == ' ') {
      id += letter == ' ' ? '-' : letter;
    }
  }
  return id;
}

/// Gives each heading the id that GitHub would, for links to it.
std::string with_anchors(std::string_view html) {
  std::string out;
  std::set<std::string> taken;
  for (size_t opens = 0; (opens = html.find("<h")) != std::string_view::npos;) {
    const size_t tag = html.find('>', opens);
    out += html.substr(0, tag);
    const bool is_heading = tag == opens + 3 && html[opens + 2] != 'r';
    html.remove_prefix(tag);
    const std::string id = is_heading ? anchor_for(html.substr(1, html.find("</h") - 1)) : "";
    out += !id.empty() && taken.insert(id).second ? fmt::format(R"( id="{}")", id) : "";
  }
  return out.append(html);
}

}  // namespace

Markdown render_markdown(std::string_view source, const MarkdownOptions& options) {
  // While it parses, the library keeps its extensions' characters in a global table.
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  cmark_gfm_core_extensions_ensure_registered();
  const std::unique_ptr<cmark_parser, decltype(&cmark_parser_free)> parser(
      cmark_parser_new(CMARK_OPT_VALIDATE_UTF8 | CMARK_OPT_STRIKETHROUGH_DOUBLE_TILDE),
      cmark_parser_free);
  for (const char* extension : {"table", "autolink", "strikethrough"}) {
    cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension(extension));
  }
  cmark_parser_feed(parser.get(), source.data(), source.size());
  const std::unique_ptr<cmark_node, decltype(&cmark_node_free)> root(
      cmark_parser_finish(parser.get()), cmark_node_free);

  std::string title;
  if (cmark_node* first = cmark_node_first_child(root.get());
      options.takes_title && cmark_node_get_heading_level(first) == 1) {
    title = trim(read_plainly(first, false).text);
    cmark_node_free(first);
  }
  for (cmark_node* node : nodes_under(root.get())) {
    make_safe(node, options);
  }
  Markdown markdown = read_plainly(root.get(), options.keeps_breaks);
  const std::unique_ptr<char, decltype(&std::free)> html(
      cmark_render_html(root.get(), options.keeps_breaks ? CMARK_OPT_HARDBREAKS : CMARK_OPT_DEFAULT,
                        cmark_parser_get_syntax_extensions(parser.get())),
      std::free);
  markdown.title = std::move(title);
  markdown.html = options.takes_title ? with_anchors(html.get()) : html.get();
  // A wide table scrolls, by keyboard too.
  replace_each(markdown.html, "<table>", R"(<div class="scrolls" tabindex="0"><table>)");
  replace_each(markdown.html, "</table>", "</table></div>");
  return markdown;
}

std::string placeholder(size_t index) {
  return fmt::format("{}{}{}", kValueOpens, index, kValueCloses);
}

}  // namespace decant
