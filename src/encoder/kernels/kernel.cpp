#include "encoder/kernels/kernel.hpp"

#include <algorithm>
#include <cmath>

namespace decant::bert {

float pack_row(const float* values, size_t columns, size_t row, uint8_t* weights) {
  float scale = 1e-30F;
  for (size_t half = 0; half < columns; half += kHalf) {
    float largest = 0;
    float squares = 0;
    for (size_t i = half; i < half + kHalf; ++i) {
      largest = std::max(largest, std::abs(values[i]));
      squares += values[i] * values[i];
    }
    scale = std::max(
        {scale, largest / INT8_MAX, std::sqrt(squares) / (kWeightLength - kRoundingLength)});
  }
  uint8_t* panel = weights + row / kPanel * kPanel * columns;
  for (size_t i = 0; i < columns; ++i) {
    const size_t step = i / kBlock * kSteps + i % kSteps;
    panel[(step * kPanel + row % kPanel) * 4 + i % kBlock / kSteps] =
        static_cast<uint8_t>(std::lrint(values[i] / scale) + kWeightZero);
  }
  return scale;
}

std::vector<const Kernel*> kernels_here() {
  std::vector<const Kernel*> kernels;
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx512vnni") && __builtin_cpu_supports("avx512vl") &&
      __builtin_cpu_supports("avx512bw")) {
    kernels.push_back(&kVnniKernel);
  }
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    kernels.push_back(&kAvx2Kernel);
  }
#elif defined(__aarch64__)
  kernels.push_back(&kNeonKernel);
#endif
  kernels.push_back(&kPortableKernel);
  return kernels;
}

}  // namespace decant::bert
