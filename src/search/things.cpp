#include "search/things.hpp"

#include <numeric>

#include "base/text.hpp"
#include "encoder/encoder.hpp"

namespace decant {

Thingness::Thingness(const Encoder& encoder) : axis_(encoder.width()) {
  const auto add = [&](std::string_view list, float sign) {
    const std::vector<std::string> words = split(list, ' ');
    for (const Embedding& word : encoder.embed_all(words, 1)) {
      for (size_t at = 0; at < axis_.size(); ++at) {
        axis_[at] += sign * word[at] / static_cast<float>(words.size());
      }
    }
  };
  add("furniture garment tools utensils appliance jewelry instrument gadget container accessories "
      "footwear vehicle hammer chairs",
      1);
  add("evening journey weather celebration friend illness exercise holiday comfort trouble elbows "
      "wildlife outdoors autumn",
      -1);
}

float Thingness::of(const Embedding& word) const {
  return dot(axis_, word);
}

float dot(const Embedding& a, const Embedding& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0F);
}

}  // namespace decant
