#include "base/markdown_text.hpp"

#include <cmark-gfm.h>
#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "base/text.hpp"

namespace decant {
namespace {

class PlainReader {
 public:
  explicit PlainReader(bool keeps_breaks) : keeps_breaks_(keeps_breaks) {}

  void enter(cmark_node* node, std::string_view type) {
    read_.is_plain = read_.is_plain && has(kPlainTypes, type);
    if (type == "text" || type == "code") {
      block_.text += unread_ > 0 ? "" : cmark_node_get_literal(node);
    } else if (type == "softbreak" || type == "linebreak") {
      block_.text += keeps_breaks_ || type == "linebreak" ? '\n' : ' ';
    } else if (type == "code_block") {
      block_.text = trim(cmark_node_get_literal(node));
      end_block(TextBlock::Kind::paragraph);
    } else if (type == "image" || type == "strikethrough") {
      ++unread_;
    } else if (type == "link") {
      link_begin_ = block_.text.size();
    } else if (type == "list") {
      block_.opens_list = numbers_.empty();
      numbers_.push_back(cmark_node_get_list_type(node) == CMARK_ORDERED_LIST
                             ? cmark_node_get_list_start(node)
                             : -1);
    } else if (type == "item") {
      marker_ = numbers_.back() < 0 ? "• " : fmt::format("{}. ", numbers_.back()++);
    } else if (type == "table_header") {
      columns_.clear();
      in_header_ = true;
    } else if (type == "table_cell" && !in_header_) {
      begin_cell(node);
    }
  }

  void leave(cmark_node* node, std::string_view type) {
    if (type == "paragraph") {
      end_block(!numbers_.empty() ? TextBlock::Kind::line
                : is_bold(node)   ? TextBlock::Kind::heading
                                  : TextBlock::Kind::paragraph);
    } else if (type == "heading") {
      end_block(TextBlock::Kind::heading);
    } else if (type == "image" || type == "strikethrough") {
      --unread_;
    } else if (type == "link" && link_begin_ < block_.text.size()) {
      block_.links.push_back({link_begin_, block_.text.size(), cmark_node_get_url(node)});
      link_begin_ = block_.text.size();
    } else if (type == "list") {
      numbers_.pop_back();
    } else if (type == "table_cell" && in_header_) {
      columns_.push_back(std::exchange(block_, {}).text);
    } else if (type == "table_header" || type == "table_row") {
      in_header_ = false;
      column_ = 0;
      end_block(TextBlock::Kind::line);
    }
  }

  Markdown finish() && { return std::move(read_); }

 private:
  static constexpr std::array<std::string_view, 4> kPlainTypes{"document", "paragraph", "text",
                                                               "softbreak"};

  /// Many people write a heading so.
  static bool is_bold(cmark_node* paragraph) {
    cmark_node* only = cmark_node_first_child(paragraph);
    const char* words = cmark_node_get_literal(cmark_node_last_child(only));
    return cmark_node_get_type(only) == CMARK_NODE_STRONG && !cmark_node_next(only) && words &&
           cmark_node_next(paragraph) && !std::string_view(words).ends_with('.');
  }

  /// "Monday: closed", or with more columns "Monday: Opens 9, Closes 5".
  void begin_cell(cmark_node* cell) {
    const size_t column = column_++;
    if (column == 0 || !cmark_node_first_child(cell)) {
      return;
    }
    block_.text += block_.text.empty() ? "" : column == 1 ? ": " : ", ";
    if (columns_.size() > 2 && column < columns_.size() && !columns_[column].empty()) {
      block_.text += columns_[column] + " ";
    }
  }

  void end_block(TextBlock::Kind kind) {
    TextBlock block = std::exchange(block_, {});
    if (trim(block.text).empty()) {
      return;
    }
    block.kind = kind;
    const bool in_run =
        kind == TextBlock::Kind::line && !read_.blocks.empty() && read_.blocks.back().kind == kind;
    read_.text += read_.blocks.empty() ? "" : in_run ? "\n" : "\n\n";
    block.marker = std::exchange(marker_, "");
    read_.text += block.marker + with_urls(block);
    read_.blocks.push_back(std::move(block));
  }

  bool keeps_breaks_;
  Markdown read_;
  TextBlock block_;
  size_t link_begin_ = 0;
  int unread_ = 0;                ///< The pictures and struck-out words that are open.
  std::vector<int64_t> numbers_;  ///< Each open list's next one, or -1 if it has bullets.
  std::string marker_;
  Strings columns_;
  size_t column_ = 0;
  bool in_header_ = false;
};

}  // namespace

Markdown read_plainly(cmark_node* root, bool keeps_breaks) {
  PlainReader reader(keeps_breaks);
  const std::unique_ptr<cmark_iter, decltype(&cmark_iter_free)> walk(cmark_iter_new(root),
                                                                     cmark_iter_free);
  while (cmark_iter_next(walk.get()) != CMARK_EVENT_DONE) {
    cmark_node* node = cmark_iter_get_node(walk.get());
    if (cmark_iter_get_event_type(walk.get()) == CMARK_EVENT_ENTER) {
      reader.enter(node, cmark_node_get_type_string(node));
    } else {
      reader.leave(node, cmark_node_get_type_string(node));
    }
  }
  return std::move(reader).finish();
}

std::string with_urls(const TextBlock& block) {
  std::string text;
  size_t at = 0;
  for (const TextLink& link : block.links) {
    text += block.text.substr(at, link.end - at);
    at = link.end;
    const bool is_spelled = link.url.ends_with(block.text.substr(link.begin, at - link.begin));
    text += is_spelled ? "" : " (" + link.url + ")";
  }
  return text + block.text.substr(at);
}

}  // namespace decant
