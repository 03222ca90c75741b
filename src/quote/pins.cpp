#include "quote/pins.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "encoder/encoder.hpp"
#include "interpret/learning/points.hpp"
#include "language/assent.hpp"
#include "language/sentence.hpp"
#include "language/words.hpp"
#include "language/words_literal.hpp"
#include "quote/page_index.hpp"

namespace decant {
namespace {

constexpr float kMuchTheSame = 0.62F;
/// A question is nearer in meaning to its subject than to an alarm about it.
constexpr float kDiscountOfQuestion = 0.15F;

/// One word of a pin is often part of another request: "is there a fire pit?".
bool tells_of(const Sentence& sentence, const std::string& key) {
  for (size_t at = 0; at < sentence.size(); ++at) {
    if (stem(sentence[at]) == key && !sentence.is_content(at + 1)) {
      return true;
    }
  }
  return false;
}

bool opens_as_question(const Sentence& sentence) {
  return sentence.is(skip_preamble(sentence), "requests.auxiliary"_words) ||
         sentence.is(skip_preamble(sentence), "requests.question word"_words);
}

}  // namespace

Pins::Pins(const std::vector<TextSource>& sources, const Encoder& encoder) {
  for (const TextSource& source : sources) {
    for (const std::string& pin : source.shape->page ? source.shape->page->pins : Strings()) {
      const std::string words = source.in_english(pin);
      pins_.push_back({source.shape, fold(words), opens_as_question(Sentence(words)),
                       content_stems(words), encoder.embed(words)});
    }
  }
}

const Shape* Pins::find(std::string_view text, const Embedding& embedding,
                        std::string_view persona) const {
  if (pins_.empty()) {
    return nullptr;
  }
  const Sentence sentence(text);
  const Strings said = content_stems(text);
  const std::string folded = fold(trim(text));
  const bool is_question = opens_as_question(sentence);
  const Shape* found = nullptr;
  float best = kMuchTheSame;
  for (const Pin& pin : pins_) {
    const bool has_words = !pin.stems.empty() && std::ranges::includes(said, pin.stems);
    const bool only_asks = is_question && !pin.is_question;
    // Beside the pin's one word, a question may hold two others: "what do I do in a fire?".
    const bool is_said =
        has_words && (pin.stems.size() > 1 || folded.starts_with(pin.words) ||
                      (tells_of(sentence, pin.stems[0]) && (!only_asks || said.size() <= 3)));
    const float nearness =
        dot_product(pin.embedding, embedding) + (is_said     ? 1.0F
                                                 : only_asks ? -kDiscountOfQuestion
                                                             : 0.0F);
    if (nearness > best && pin.page->allows(persona)) {
      best = nearness;
      found = pin.page;
    }
  }
  return found;
}

}  // namespace decant
