// Any little-endian processor, in whatever vectors the compiler finds for it.
#include "encoder/kernels/product.hpp"

namespace decant::bert {

namespace {

struct Portable {
  using Floats = Floats4;
  static constexpr size_t kTokens = 2;
  static constexpr size_t kVectors = 4;

  using Words [[gnu::vector_size(16)]] = uint16_t;
  using SignedWords [[gnu::vector_size(16)]] = int16_t;
  using Ints = Lanes<Portable, Floats>::Ints;

  /// The two bytes of each word, widened.
  struct Pairs {
    Words first;
    Words second;
  };

  static Words repeat(uint32_t value) { return Words(Ints{} + static_cast<int32_t>(value)); }

  static Words start(const InputBlock& block) { return repeat(block.half_offsets); }
  static Pairs weights(const uint8_t* bytes) {
    Words words;
    __builtin_memcpy(&words, bytes, sizeof words);
    return {words & 255, words >> 8};
  }
  static Pairs inputs(uint32_t step) {
    const Words words = repeat(step);
    return {Words(SignedWords(words << 8) >> 8), Words(SignedWords(words) >> 8)};
  }
  static Words add(Words sums, Pairs weights, Pairs inputs) {
    return sums + weights.first * inputs.first + weights.second * inputs.second;
  }
  static Floats finish(Words sums) {
    return __builtin_convertvector((Ints(sums) << 16 >> 16) + (Ints(sums) >> 16), Floats);
  }
};

}  // namespace

constinit const Kernel kPortableKernel = make_kernel<Portable>("portable");

}  // namespace decant::bert
