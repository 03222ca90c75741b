// Looking a text up in a locale's translations.
#include "base/locale.hpp"
#include "base/text.hpp"

namespace decant {

const std::string* Translations::message(std::string_view name) const {
  const auto found = messages.find(name);
  return found != messages.end() ? &found->second : fallback ? fallback->message(name) : nullptr;
}

const std::string* Translations::text(std::string_view source) const {
  const auto found = texts.find(trim(source));
  return found != texts.end() ? &found->second : fallback ? fallback->text(source) : nullptr;
}

std::string Locale::translate(std::string_view text) const {
  if (translations_->empty()) {
    return std::string(text);
  }
  if (const std::string* found = translations_->text(text)) {
    return *found;
  }
  const std::string small = lower(text);
  const std::string* found = capitalise(small) == text ? translations_->text(small) : nullptr;
  return found ? capitalise(*found) : std::string(text);
}

std::string Locale::translate_name(std::string_view name) const {
  constexpr size_t kLongestName = 200;

  if (translations_->empty() || name.size() > kLongestName || translations_->text(name)) {
    return translate(name);
  }
  for (const std::string_view joint : kNameJoints) {
    if (const size_t at = name.find(joint); at != std::string_view::npos) {
      return translate_name(name.substr(0, at)).append(joint) +
             translate_name(name.substr(at + joint.size()));
    }
  }
  const size_t space = name.rfind(' ');
  const bool is_numbered = space != std::string_view::npos && parse_integer(name.substr(space + 1));
  return is_numbered ? translate(name.substr(0, space)).append(name.substr(space))
                     : translate(name);
}

}  // namespace decant
