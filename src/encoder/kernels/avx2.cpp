// AVX2 and FMA: Intel since 2013, AMD since 2015.
#include <immintrin.h>

#include "encoder/kernels/product.hpp"

namespace decant::bert {

namespace {

struct Avx2 {
  using Floats = Floats8;
  static constexpr size_t kTokens = 3;
  static constexpr size_t kVectors = 2;

  static __m256i start(const InputBlock& block) { return inputs(block.half_offsets); }
  static __m256i weights(const uint8_t* bytes) {
    return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(bytes));
  }
  static __m256i inputs(uint32_t step) { return _mm256_set1_epi32(static_cast<int>(step)); }
  static __m256i add(__m256i sums, __m256i weights, __m256i inputs) {
    sums = _mm256_add_epi16(sums, _mm256_maddubs_epi16(weights, inputs));
    // Or GCC makes all the products first, and runs out of registers for them.
    asm("" : "+x"(sums));
    return sums;
  }
  static Floats finish(__m256i sums) {
    return _mm256_cvtepi32_ps(_mm256_madd_epi16(sums, _mm256_set1_epi16(1)));
  }
};

}  // namespace

constinit const Kernel kAvx2Kernel = make_kernel<Avx2>("avx2");

}  // namespace decant::bert
