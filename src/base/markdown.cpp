#include "base/markdown.hpp"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>
#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>
#include <memory>
#include <mutex>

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

void make_safe(cmark_node* node, const MarkdownOptions& options) {
  const cmark_node_type type = cmark_node_get_type(node);
  const char* literal = cmark_node_get_literal(node);
  const std::string text = literal ? with_values(literal, options.values) : "";
  if (type == CMARK_NODE_HTML_INLINE) {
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
  markdown.html = html.get();
  return markdown;
}

std::string placeholder(size_t index) {
  return fmt::format("{}{}{}", kValueOpens, index, kValueCloses);
}

}  // namespace decant
