// AVX-512 VNNI: Intel's servers since Cascade Lake, AMD since Zen 4.
#include <immintrin.h>

#include "encoder/kernels/product.hpp"

namespace decant::bert {

namespace {

struct Vnni {
  using Floats = Floats16;
  static constexpr size_t kTokens = 6;
  static constexpr size_t kVectors = 2;

  static __m512i start(const InputBlock& block) { return _mm512_set1_epi32(block.offset); }
  static __m512i weights(const uint8_t* bytes) { return _mm512_loadu_si512(bytes); }
  static __m512i inputs(uint32_t step) { return _mm512_set1_epi32(static_cast<int>(step)); }
  static __m512i add(__m512i sums, __m512i weights, __m512i inputs) {
    return _mm512_dpbusd_epi32(sums, weights, inputs);
  }
  static Floats finish(__m512i sums) {
    return __builtin_convertvector(Lanes<Vnni, Floats>::Ints(sums), Floats);
  }
};

}  // namespace

// A sentence of eleven tokens would leave wider float steps half empty.
constinit const Kernel kVnniKernel = make_kernel<Vnni, Floats8>("avx512-vnni");

}  // namespace decant::bert
