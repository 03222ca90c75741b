// What is written, in one language.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <string>

namespace decant {

/// A name is translated piece by piece between these.
inline constexpr std::array<std::string_view, 5> kNameJoints{" (", ")", " – ", " / ", ", "};

struct Translations {
  using Texts = std::map<std::string, std::string, std::less<>>;

  Texts messages;  ///< Decant's own, by "heading.key".
  Texts texts;     ///< By the text as its author wrote it, without space at either end.

  std::shared_ptr<const Translations> fallback;  ///< For what these lack. May be null.

  bool empty() const { return texts.empty() && !fallback; }
  /// Null if neither these nor the fallback have it.
  const std::string* message(std::string_view name) const;
  const std::string* text(std::string_view source) const;
};

}  // namespace decant
