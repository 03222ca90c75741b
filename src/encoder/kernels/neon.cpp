// NEON, as every 64-bit Arm processor has it. Empty elsewhere, so that any machine can lint it.
#if defined(__aarch64__)

#include <arm_neon.h>

#include "encoder/kernels/product.hpp"

namespace decant::bert {

namespace {

struct Neon {
  using Floats = Floats4;
  static constexpr size_t kTokens = 2;
  static constexpr size_t kVectors = 4;

  /// Two rows in each. A lane sums half of a half, so it cannot overflow either.
  struct Sums {
    int16x8_t low;
    int16x8_t high;
  };

  static Sums start(const InputBlock& /*block*/) { return {vdupq_n_s16(0), vdupq_n_s16(0)}; }
  static int8x16_t weights(const uint8_t* bytes) {
    return vreinterpretq_s8_u8(vsubq_u8(vld1q_u8(bytes), vdupq_n_u8(kWeightZero)));
  }
  static int8x16_t inputs(uint32_t step) { return vreinterpretq_s8_u32(vdupq_n_u32(step)); }
  static Sums add(Sums sums, int8x16_t weights, int8x16_t inputs) {
    return {vmlal_s8(sums.low, vget_low_s8(weights), vget_low_s8(inputs)),
            vmlal_high_s8(sums.high, weights, inputs)};
  }
  static Floats finish(Sums sums) {
    return vcvtq_f32_s32(vpaddq_s32(vpaddlq_s16(sums.low), vpaddlq_s16(sums.high)));
  }
};

}  // namespace

constinit const Kernel kNeonKernel = make_kernel<Neon>("neon");

}  // namespace decant::bert

#endif
