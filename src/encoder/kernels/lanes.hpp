// Vectors of floats for a kernel's source, in the compiler's own vector types.
#pragma once

#include <cstddef>
#include <cstdint>

namespace decant::bert {

using Floats4 [[gnu::vector_size(16)]] = float;
using Floats8 [[gnu::vector_size(32)]] = float;
using Floats16 [[gnu::vector_size(64)]] = float;

/// Every template of the kernels takes `Isa`, a type private to one source file. The linker then
/// never swaps one file's copy for another's, which this processor might be unable to run.
template <class Isa, class Floats>
struct Lanes {
  using Ints = decltype(Floats{} < Floats{});
  static constexpr size_t kCount = sizeof(Floats) / sizeof(float);

  static Floats load(const float* from) {
    Floats loaded;
    __builtin_memcpy(&loaded, from, sizeof loaded);
    return loaded;
  }
  static void store(void* to, auto vector) { __builtin_memcpy(to, &vector, sizeof vector); }
  static Floats all(float value) { return value - Floats{}; }
  static Floats max(Floats a, Floats b) { return a > b ? a : b; }
  static Floats abs(Floats x) { return Floats(Ints(x) & INT32_MAX); }

  /// Combines the lanes, and leaves the result in each of them.
  template <class Vector>
  static Vector fold(Vector x, auto combine) {
    if constexpr (kCount == 8) {
      x = combine(x, __builtin_shufflevector(x, x, 4, 5, 6, 7, 0, 1, 2, 3));
      x = combine(x, __builtin_shufflevector(x, x, 2, 3, 0, 1, 6, 7, 4, 5));
      return combine(x, __builtin_shufflevector(x, x, 1, 0, 3, 2, 5, 4, 7, 6));
    } else {
      x = combine(x, __builtin_shufflevector(x, x, 2, 3, 0, 1));
      return combine(x, __builtin_shufflevector(x, x, 1, 0, 3, 2));
    }
  }
  static auto sum(auto x) {
    return fold(x, [](auto a, auto b) { return a + b; })[0];
  }
  static float largest(Floats x) {
    return fold(x, [](Floats a, Floats b) { return max(a, b); })[0];
  }

  /// To the nearest integer, for magnitudes below 2^22: adding 1.5 * 2^23 drops the fraction.
  static Ints round(Floats x) {
    const Floats shift = all(12582912.0F);
    return Ints(x + shift) - Ints(shift);
  }

  /// For x <= 0, as 2^n times a Taylor series of the rest. The relative error is below 4e-6.
  static Floats exp(Floats x) {
    x = max(x, all(-60));
    const Ints n = round(x * 1.44269504F);
    const Floats r = x - __builtin_convertvector(n, Floats) * 0.69314718F;
    const Floats series =
        1 + r * (1 + r * (0.5F + r * (1.0F / 6 + r * (1.0F / 24 + r * (1.0F / 120)))));
    return series * Floats((n + 127) << 23);
  }
};

}  // namespace decant::bert
