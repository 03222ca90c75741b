#include "search/word_meanings.hpp"

#include <numeric>

#include "encoder/encoder.hpp"

namespace decant {

namespace {

constexpr size_t kMeaningsRemembered = 2048;

}  // namespace

WordMeanings::WordMeanings(const Encoder& encoder)
    : encoder_(encoder), known_(kMeaningsRemembered) {}

Embedding WordMeanings::of(const std::string& words) {
  return known_.of(words, [&] { return encoder_.embed(words); });
}

float WordMeanings::cosine(const std::string& first, const std::string& second) {
  return dot(of(first), of(second));
}

float dot(const Embedding& a, const Embedding& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0F);
}

}  // namespace decant
