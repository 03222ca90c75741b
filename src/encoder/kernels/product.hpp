// The int8 matrix product, tiled once for every instruction set, and a Kernel made from it.
#pragma once

#include "encoder/kernels/float_steps.hpp"

namespace decant::bert {

/// `Isa` gives the shape of a tile, `kTokens` by `kVectors` of `Floats` with a row in each lane,
/// and the integer arithmetic of a block:
///   start(block)               the sums before the first step
///   weights(bytes)             one step of a vector of rows
///   inputs(step)               one step of a token, for every row
///   add(sums, weights, inputs) the sums after that step
///   finish(sums)               each row's exact product with the block, as floats
template <class Isa>
class Product {
 public:
  static void multiply(const Matrix& matrix, const InputBlock* inputs, size_t tokens, float* out) {
    const size_t blocks = matrix.columns / kBlock;
    for (size_t row = 0; row < matrix.rows; row += kRows) {
      for (size_t token = 0; token < tokens; token += Isa::kTokens) {
        tile<Isa::kTokens>(matrix, row, token / Isa::kTokens, tokens - token,
                           inputs + token * blocks, out + token * matrix.rows + row);
      }
    }
  }

 private:
  using Floats = typename Isa::Floats;
  using L = Lanes<Isa, Floats>;
  static constexpr size_t kVectors = Isa::kVectors;
  static constexpr size_t kRows = kVectors * L::kCount;
  static constexpr size_t kLine = kPanel * 4;
  static constexpr size_t kFetchingPasses = Isa::kTokens > 4 ? 2 : 4;
  static_assert(kRows % kPanel == 0 && kBlock % kRows == 0);

  /// `pass` counts the tiles that have gone over these rows already.
  template <size_t Tokens>
  static void tile(const Matrix& matrix, size_t row, size_t pass, size_t tokens_left,
                   const InputBlock* inputs, float* out) {
    if constexpr (Tokens > 1) {
      if (tokens_left < Tokens) {
        return tile<Tokens - 1>(matrix, row, pass, tokens_left, inputs, out);
      }
    }
    const size_t columns = matrix.columns;
    const uint8_t* weights = matrix.weights + row * columns;
    // The weights outgrow the inner caches, so the first few passes each fetch a share of the next
    // rows while they compute.
    constexpr size_t kShare = kRows / kFetchingPasses;
    const uint8_t* ahead = weights + (kRows + pass % kFetchingPasses * kShare) * columns;
    Floats totals[Tokens][kVectors]{};
    for (size_t block = 0; block < columns / kBlock; ++block) {
      for (size_t line = 0; line < kShare * kBlock; line += kLine, ahead += kLine) {
        __builtin_prefetch(ahead, 0, 2);
      }
      add_block(weights + block * kBlock * kPanel, columns, inputs + block, totals);
    }
#pragma GCC unroll 8
    for (size_t token = 0; token < Tokens; ++token) {
#pragma GCC unroll 8
      for (size_t v = 0; v < kVectors; ++v) {
        const size_t first = row + v * L::kCount;
        L::store(
            out + token * matrix.rows + v * L::kCount,
            totals[token][v] * L::load(matrix.scales + first) + L::load(matrix.biases + first));
      }
    }
  }

  template <size_t Tokens>
  [[gnu::always_inline]] static void add_block(const uint8_t* weights, size_t columns,
                                               const InputBlock* inputs,
                                               Floats (&totals)[Tokens][kVectors]) {
    const size_t blocks = columns / kBlock;
    decltype(Isa::start(*inputs)) sums[Tokens][kVectors];
#pragma GCC unroll 32
    for (size_t i = 0; i < Tokens * kVectors; ++i) {
      sums[i / kVectors][i % kVectors] = Isa::start(inputs[i / kVectors * blocks]);
    }
#pragma GCC unroll 8
    for (size_t step = 0; step < kSteps; ++step) {
#pragma GCC unroll 32
      for (size_t i = 0; i < Tokens * kVectors; ++i) {
        const size_t row = i % kVectors * L::kCount;
        const size_t at = row / kPanel * kPanel * columns + step * kLine + row % kPanel * 4;
        auto& sum = sums[i / kVectors][i % kVectors];
        sum = Isa::add(sum, Isa::weights(weights + at),
                       Isa::inputs(inputs[i / kVectors * blocks].steps[step]));
      }
    }
#pragma GCC unroll 32
    for (size_t i = 0; i < Tokens * kVectors; ++i) {
      totals[i / kVectors][i % kVectors] +=
          Isa::finish(sums[i / kVectors][i % kVectors]) * inputs[i / kVectors * blocks].scale;
    }
  }
};

template <class Isa, class Floats = typename Isa::Floats>
consteval Kernel make_kernel(const char* name) {
  using Steps = FloatSteps<Isa, Floats>;
  return {name,        Steps::quantize,          Product<Isa>::multiply,
          Steps::gelu, Steps::add_and_normalize, Steps::attend};
}

}  // namespace decant::bert
