#include "quote/pins.hpp"

#include <algorithm>

#include "encoder/encoder.hpp"
#include "interpret/learning/points.hpp"
#include "quote/page_index.hpp"

namespace decant {
namespace {

constexpr float kMuchTheSame = 0.62F;

}  // namespace

Pins::Pins(const std::vector<TextSource>& sources, const Encoder& encoder) {
  for (const TextSource& source : sources) {
    for (const std::string& words : source.shape->page ? source.shape->page->pins : Strings()) {
      pins_.push_back({source.shape, content_stems(words), encoder.embed(words)});
    }
  }
}

const Shape* Pins::find(std::string_view text, const Embedding& embedding,
                        std::string_view persona) const {
  const Strings said = pins_.empty() ? Strings() : content_stems(text);
  const Shape* found = nullptr;
  float best = kMuchTheSame;
  for (const Pin& pin : pins_) {
    const bool is_said = !pin.stems.empty() && std::ranges::includes(said, pin.stems);
    const float nearness = dot_product(pin.embedding, embedding) + (is_said ? 1.0F : 0.0F);
    if (nearness > best && pin.page->allows(persona)) {
      best = nearness;
      found = pin.page;
    }
  }
  return found;
}

}  // namespace decant
