#include "import/markup.hpp"

#include <libxml/HTMLparser.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <memory>
#include <set>

#include "base/text.hpp"

namespace decant {

namespace {

using Tags = std::set<std::string_view>;

const Tags kUnreadTags{"script",   "style", "iframe", "noscript",
                       "template", "title", "svg",    "object"};
const Tags kBlockTags{"p",          "div",     "h1",         "h2",     "h3", "h4", "h5",
                      "h6",         "ul",      "ol",         "li",     "dl", "dt", "dd",
                      "blockquote", "section", "figure",     "pre",    "tr", "br", "hr",
                      "table",      "article", "figcaption", "caption"};

std::string_view view_of(const xmlChar* text) {
  return text ? reinterpret_cast<const char*>(text) : "";
}

/// Holds back each gap until text follows it, so that none is doubled or left at an end.
class Prose {
 public:
  explicit Prose(bool keeps_lines) : keeps_lines_(keeps_lines) {}

  void enter(std::string_view tag) {
    leave(tag);
    if (tag == "li") {
      bullet_ = true;
    } else if ((tag == "td" || tag == "th") && gap_ != "\n") {
      gap_ = " | ";
    }
  }

  void leave(std::string_view tag) {
    if (kBlockTags.contains(tag)) {
      gap_ = "\n";
    }
  }

  void add(std::string_view words) {
    const auto text = icu::UnicodeString::fromUTF8(words);
    for (int32_t at = 0; at < text.length(); at = text.moveIndex32(at, 1)) {
      const UChar32 character = text.char32At(at);
      if (character == 0x2028 || character == 0x2029 || (keeps_lines_ && character == '\n')) {
        gap_ = "\n";
      } else if (u_isUWhiteSpace(character)) {
        gap_ = gap_.empty() ? " " : gap_;
      } else if (character != 0xFEFF && character != 0x200B && !u_isISOControl(character)) {
        add_gap();
        text_.append(character);
      }
    }
  }

  std::string text() const {
    std::string bytes;
    return text_.toUTF8String(bytes);
  }

 private:
  void add_gap() {
    if (!gap_.empty() && !text_.isEmpty()) {
      text_.append(icu::UnicodeString::fromUTF8(gap_));
    }
    if (bullet_) {
      text_.append(u"• ", 2);
    }
    gap_ = "";
    bullet_ = false;
  }

  bool keeps_lines_;
  icu::UnicodeString text_;
  std::string_view gap_;
  bool bullet_ = false;
};

/// Without recursion, since tags that are never closed nest without end.
void read_nodes(const xmlNode* node, Prose& prose) {
  while (node) {
    if (node->type == XML_TEXT_NODE) {
      prose.add(view_of(node->content));
    } else if (node->type == XML_ELEMENT_NODE && !kUnreadTags.contains(view_of(node->name))) {
      prose.enter(view_of(node->name));
      if (node->children) {
        node = node->children;
        continue;
      }
    }
    while (!node->next && node->parent->type == XML_ELEMENT_NODE) {
      node = node->parent;
      prose.leave(view_of(node->name));
    }
    node = node->next;
  }
}

/// The parser would drop the rest of "under <5 kg" as a tag. Browsers keep it.
std::string with_stray_brackets_escaped(std::string_view html, bool all) {
  std::string escaped;
  for (size_t at = 0; at < html.size(); ++at) {
    const auto next = static_cast<unsigned char>(at + 1 < html.size() ? html[at + 1] : ' ');
    const bool opens_tag = std::isalpha(next) != 0 || next == '/' || next == '!' || next == '?';
    escaped += html[at] == '<' && (all || !opens_tag) ? "&lt;" : html.substr(at, 1);
  }
  return escaped;
}

std::string read_html(const std::string& html, bool keeps_lines) {
  Prose prose(keeps_lines || !has(html, '<'));
  if (html.find_first_of("<&") == std::string::npos) {
    prose.add(html);
    return prose.text();
  }
  const std::string page = "<body>" + html;
  constexpr int kOptions = HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING | HTML_PARSE_NONET |
                           HTML_PARSE_IGNORE_ENC | int{XML_PARSE_HUGE};
  const std::unique_ptr<xmlDoc, decltype(&xmlFreeDoc)> document(
      htmlReadMemory(page.data(), static_cast<int>(page.size()), nullptr, "UTF-8", kOptions),
      xmlFreeDoc);
  read_nodes(document ? document->children : nullptr, prose);
  return prose.text();
}

}  // namespace

std::string text_of_html(std::string_view html, LineBreaks breaks) {
  return read_html(with_stray_brackets_escaped(html, false), breaks == LineBreaks::as_typed);
}

std::string decode_entities(std::string_view text) {
  return read_html(with_stray_brackets_escaped(text, true), true);
}

std::string slug_of(std::string_view name) {
  const auto text = icu::UnicodeString::fromUTF8(fold(name));
  icu::UnicodeString slug;
  bool apart = false;
  for (int32_t at = 0; at < text.length(); at = text.moveIndex32(at, 1)) {
    const UChar32 character = text.char32At(at);
    if (u_isalnum(character)) {
      slug.append(u"-", apart && !slug.isEmpty() ? 1 : 0).append(character);
      apart = false;
    } else if (character != '\'' && character != u'’') {
      apart = true;
    }
  }
  std::string bytes;
  return slug.toUTF8String(bytes);
}

}  // namespace decant
