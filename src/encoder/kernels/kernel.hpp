// The encoder's arithmetic, once for each instruction set, and the int8 layout that all share.
//
// AVX2 multiplies bytes twice as fast as it can widen the products, so its sums stay in 16 bits for
// sixteen terms. Quantising makes that exact. By Cauchy-Schwarz, sixteen weights and sixteen inputs
// whose lengths are at most kWeightLength and kInputLength have a product that fits; and a pair of
// inputs of at most 128 between them cannot saturate when multiplied by unsigned bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace decant::bert {

inline constexpr size_t kBlock = 32;  ///< Columns that share one scale of the input.
inline constexpr size_t kHalf = 16;   ///< Columns whose products are summed in 16 bits.
inline constexpr size_t kSteps = 8;   ///< Step i of a block holds columns i, i+8, i+16 and i+24.
inline constexpr size_t kPanel = 16;  ///< Rows stored together: one step of them is a cache line.
inline constexpr int kWeightZero = 128;

inline constexpr int kWeightLength = 208;
inline constexpr int kInputLength = INT16_MAX / kWeightLength;
inline constexpr int kRoundingLength = 2;  ///< The most that rounding adds to the length of a half.

/// A block of one token's input.
struct InputBlock {
  uint32_t steps[kSteps];  ///< Four signed bytes each.
  float scale;
  int32_t offset;         ///< Undoes kWeightZero for the whole block.
  uint32_t half_offsets;  ///< The same for each half, modulo 2^16.
};

/// A linear layer. Both sizes are multiples of kBlock.
struct Matrix {
  size_t rows = 0;
  size_t columns = 0;
  const uint8_t* weights = nullptr;  ///< By panel, block, step, row; plus kWeightZero.
  const float* scales = nullptr;     ///< By row.
  const float* biases = nullptr;
};

/// Quantises row number `row` into its place among `weights`, and returns its scale.
float pack_row(const float* values, size_t columns, size_t row, uint8_t* weights);

struct Norm {
  size_t width = 0;
  float epsilon = 0;
  const float* gains = nullptr;
  const float* biases = nullptr;
};

/// One sentence's self-attention. `width / heads` is a multiple of kBlock.
struct Attention {
  size_t tokens = 0;
  size_t width = 0;
  size_t heads = 0;
  const float* projected = nullptr;  ///< By token: its query, key and value.
  float* scratch = nullptr;          ///< (width / heads + 1) * (tokens + kBlock) floats.
};

/// Arrays are by token, and every `count` is a multiple of kBlock.
struct Kernel {
  const char* name;
  void (*quantize)(const float* values, size_t count, InputBlock* out);
  void (*multiply)(const Matrix& matrix, const InputBlock* inputs, size_t tokens, float* out);
  void (*gelu)(float* values, size_t count);
  void (*add_and_normalize)(const Norm& norm, const float* addend, size_t tokens, float* values);
  void (*attend)(const Attention& attention, float* out);
};

extern const Kernel kPortableKernel;
extern const Kernel kAvx2Kernel;
extern const Kernel kVnniKernel;
extern const Kernel kNeonKernel;

/// Those that this processor can run, quickest first.
std::vector<const Kernel*> kernels_here();

}  // namespace decant::bert
