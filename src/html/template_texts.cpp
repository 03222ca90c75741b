#include "html/template_texts.hpp"

#include "base/html_text.hpp"
#include "base/text.hpp"
#include "spec/translation/texts.hpp"

namespace decant {

std::string translate_template(std::string_view source, const Locale& locale, Strings& texts) {
  constexpr std::string_view kOpen = "{{#t}}";
  constexpr std::string_view kClose = "{{/t}}";
  std::string made;
  for (size_t open = source.find(kOpen); open != std::string_view::npos;
       open = source.find(kOpen)) {
    const size_t close = source.find(kClose, open);
    if (close == std::string_view::npos) {
      break;
    }
    const std::string text(trim(source.substr(open + kOpen.size(), close - open - kOpen.size())));
    const std::string translation = locale.translate(text);
    made += source.substr(0, open);
    made +=
        translation == text || !keeps_names(text, translation) ? text : escape_html(translation);
    texts.insert(texts.end(), has(texts, text) ? 0 : 1, text);
    source.remove_prefix(close + kClose.size());
  }
  return made.append(source);
}

}  // namespace decant
