// The pages that must win, such as what to do in an emergency, and the words that call for each.
#pragma once

#include "encoder/encoding.hpp"
#include "quote/source.hpp"

namespace decant {

class Encoder;

class Pins {
 public:
  Pins(const std::vector<TextSource>& sources, const Encoder& encoder);

  /// The page, of those that the persona may open, with a pin whose words the text has, or that
  /// means much the same. Null if there is none.
  const Shape* find(std::string_view text, const Embedding& embedding,
                    std::string_view persona) const;

 private:
  struct Pin {
    const Shape* page = nullptr;
    std::string words;  ///< Folded.
    bool is_question = false;
    Strings stems;
    Embedding embedding;
  };
  std::vector<Pin> pins_;
};

}  // namespace decant
