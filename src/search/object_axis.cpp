#include "search/object_axis.hpp"

#include "encoder/encoder.hpp"
#include "language/words_literal.hpp"
#include "search/word_meanings.hpp"

namespace decant {

ObjectAxis::ObjectAxis(const Encoder& encoder) : axis_(encoder.width()) {
  const auto add = [&](const Strings& words, float sign) {
    for (const Embedding& word : encoder.embed_all(words, 1)) {
      for (size_t at = 0; at < axis_.size(); ++at) {
        axis_[at] += sign * word[at] / static_cast<float>(words.size());
      }
    }
  };
  add("search.objects"_words.entries(), 1);
  add("search.occasions"_words.entries(), -1);
}

float ObjectAxis::of(const Embedding& word) const {
  return dot(axis_, word);
}

}  // namespace decant
