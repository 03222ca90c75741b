#include "quote/quotation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/html_text.hpp"
#include "base/text.hpp"

namespace decant {
namespace {

/// A passage may be longer, but nothing is added to it past this.
constexpr size_t kLongestQuotation = 280;

/// What follows a sentence often qualifies it, and what comes before says what "it" is.
std::vector<const Passage*> neighbours_of(const TextSource& source, const Passage& best) {
  std::vector<const Passage*> near;
  const std::ptrdiff_t at = &best - source.passages.data();
  std::array<bool, 2> goes_on{true, true};
  size_t length = count_characters(best.text);
  for (std::ptrdiff_t distance = 1; goes_on[0] || goes_on[1]; ++distance) {
    for (const size_t side : {0, 1}) {
      const std::ptrdiff_t place = side == 0 ? at + distance : at - distance;
      const Passage* other =
          place >= 0 && place < std::ssize(source.passages) ? &best + (place - at) : nullptr;
      goes_on.at(side) = goes_on.at(side) && other && other->section == best.section &&
                         length + count_characters(other->text) < kLongestQuotation;
      if (goes_on.at(side)) {
        length += count_characters(other->text) + 1;
        near.push_back(other);
      }
    }
  }
  return near;
}

std::string html_of(const Passage& passage) {
  const std::string_view text = passage.text;
  std::string html;
  size_t at = 0;
  for (const TextLink& link : passage.links) {
    html += fmt::format(R"({}<a href="{}">{}</a>)", escape_html(text.substr(at, link.begin - at)),
                        escape_html(link.url),
                        escape_html(text.substr(link.begin, link.end - link.begin)));
    at = link.end;
  }
  return html + escape_html(text.substr(at));
}

}  // namespace

Quotation quotation_of(const TextSource& source, const Passage& best,
                       std::vector<const Passage*> others) {
  size_t length = count_characters(best.text);
  std::erase_if(others, [&](const Passage* other) {
    length += count_characters(other->text) + 1;
    return length >= kLongestQuotation;
  });
  std::vector<const Passage*> shown = source.is_page ? neighbours_of(source, best) : others;
  shown.push_back(&best);
  // An item means nothing without what leads to its list.
  const auto lead = std::ranges::find(source.passages, best.section, &Passage::section);
  if (!best.lead.empty() && !has(shown, &*lead)) {
    shown.push_back(&*lead);
  }
  std::ranges::sort(shown);

  Quotation quotation{source.shape, source.row, source.title, best.heading, best};
  for (const Passage* passage : shown) {
    if (passage != shown.front()) {
      quotation.text += passage->opens_block ? "\n" : " ";
      quotation.html += passage->opens_block ? "</p><p>" : " ";
    }
    quotation.html += passage->marker;
    quotation.text += passage->marker + with_urls({.text = passage->text, .links = passage->links});
    quotation.html += (passage == &best || passage->text == best.lead) && shown.size() > 1
                          ? "<mark>" + html_of(*passage) + "</mark>"
                          : html_of(*passage);
  }
  quotation.html = "<blockquote><p>" + quotation.html + "</p></blockquote>";
  return quotation;
}

}  // namespace decant
