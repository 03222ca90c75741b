// The steps of a layer that work in floats, written once for every instruction set.
#pragma once

#include "encoder/kernels/kernel.hpp"
#include "encoder/kernels/lanes.hpp"

namespace decant::bert {

template <class Isa, class Floats>
class FloatSteps {
 public:
  static void quantize(const float* values, size_t count, InputBlock* out) {
    // In two passes, each short enough for the processor to overlap several blocks.
    for (size_t block = 0; block < count / kBlock; ++block) {
      out[block].scale = block_scale(values + block * kBlock);
    }
    for (size_t block = 0; block < count / kBlock; ++block) {
      round_block(values + block * kBlock, out[block]);
    }
  }

  /// With erf from Abramowitz and Stegun 7.1.28, its coefficients divided by powers of root 2.
  static void gelu(float* values, size_t count) {
    for (size_t i = 0; i < count; i += kLanes) {
      const Floats x = L::load(values + i);
      const Floats a = L::max(-L::abs(x), L::all(-8)) * -1;
      Floats p = 3.80036e-5F + a * (4.88906e-5F + a * 5.383e-6F);
      p = 1 + a * (0.049867347F + a * (0.0211410061F + a * (0.0032776263F + a * p)));
      p *= p;
      p *= p;
      p *= p;
      L::store(values + i, L::max(x, Floats{}) - 0.5F * a / (p * p));
    }
  }

  static void add_and_normalize(const Norm& norm, const float* addend, size_t tokens,
                                float* values) {
    const size_t width = norm.width;
    for (size_t token = 0; token < tokens; ++token, values += width, addend += width) {
      Floats total{};
      for (size_t i = 0; i < width; i += kLanes) {
        const Floats x = L::load(values + i) + L::load(addend + i);
        L::store(values + i, x);
        total += x;
      }
      const float mean = L::sum(total) / static_cast<float>(width);
      Floats squares{};
      for (size_t i = 0; i < width; i += kLanes) {
        const Floats x = L::load(values + i) - mean;
        squares += x * x;
      }
      const float factor =
          1 / __builtin_sqrtf(L::sum(squares) / static_cast<float>(width) + norm.epsilon);
      for (size_t i = 0; i < width; i += kLanes) {
        const Floats x = (L::load(values + i) - mean) * factor;
        L::store(values + i, x * L::load(norm.gains + i) + L::load(norm.biases + i));
      }
    }
  }

  static void attend(const Attention& attention, float* out) {
    const auto [tokens, width, heads, projected, scratch] = attention;
    const size_t size = width / heads;
    const size_t stride = 3 * width;
    const size_t padded = (tokens + kLanes - 1) / kLanes * kLanes;
    float* const keys = scratch;  // Transposed, so that a lane is a token.
    float* const shares = scratch + size * padded;
    __builtin_memset(keys, 0, size * padded * sizeof(float));
    for (size_t head = 0; head < width; head += size) {
      for (size_t token = 0; token < tokens; ++token) {
        for (size_t i = 0; i < size; ++i) {
          keys[i * padded + token] = projected[token * stride + width + head + i];
        }
      }
      for (size_t token = 0; token < tokens; ++token) {
        score(projected + token * stride + head, keys, size, padded, shares);
        const float total = exponentiate(shares, tokens, padded);
        for (size_t i = head; i < head + size; i += kChains * kLanes) {
          blend(shares, total, tokens, projected + 2 * width + i, stride, out + token * width + i);
        }
      }
    }
  }

 private:
  using L = Lanes<Isa, Floats>;
  using Ints = typename L::Ints;
  static constexpr size_t kLanes = L::kCount;
  static constexpr size_t kChains = 4;  // Separate sums, so that none waits for the last addition.

  /// The finest scale that keeps the block within the bounds of kernel.hpp.
  static float block_scale(const float* values) {
    Floats pairs{};
    Floats squares[2]{};
    for (size_t half = 0; half < 2; ++half) {
      for (size_t i = 0; i < kSteps; i += kLanes) {
        const Floats a = L::load(values + half * kHalf + i);
        const Floats b = L::load(values + half * kHalf + kSteps + i);
        pairs = L::max(L::max(pairs, L::abs(a + b)), L::max(L::abs(a), L::abs(b)));
        squares[half] += a * a + b * b;
      }
    }
    const float length = __builtin_sqrtf(larger(L::sum(squares[0]), L::sum(squares[1])));
    return larger(L::largest(pairs) * (1.0F / INT8_MAX),
                  length * (1.0F / (kInputLength - kRoundingLength)) + 1e-15F);
  }

  static float larger(float a, float b) { return a > b ? a : b; }

  static void round_block(const float* values, InputBlock& block) {
    const float factor = 1 / block.scale;
    Ints sums{};  // Of the first half in the low 16 bits, and of the second in the high.
    for (size_t i = 0; i < kSteps; i += kLanes) {
      const Ints a = L::round(L::load(values + i) * factor);
      const Ints b = L::round(L::load(values + i + kSteps) * factor);
      const Ints c = L::round(L::load(values + i + 2 * kSteps) * factor);
      const Ints d = L::round(L::load(values + i + 3 * kSteps) * factor);
      L::store(block.steps + i, (a & 255) | (b & 255) << 8 | (c & 255) << 16 | d << 24);
      sums += a + b + ((c + d) << 16);
    }
    const int32_t both = L::sum(sums);
    const int32_t first = static_cast<int16_t>(both);
    const int32_t second = (both - first) >> 16;
    block.offset = -kWeightZero * (first + second);
    block.half_offsets = (-kWeightZero * first & 0xFFFF) | -kWeightZero * second << 16;
  }

  static void score(const float* query, const float* keys, size_t size, size_t padded, float* out) {
    const float factor = 1 / __builtin_sqrtf(static_cast<float>(size));
    for (size_t token = 0; token < padded; token += kLanes) {
      Floats sums[kChains]{};
      for (size_t i = 0; i < size; i += kChains) {
        for (size_t chain = 0; chain < kChains; ++chain) {
          sums[chain] += query[i + chain] * L::load(keys + (i + chain) * padded + token);
        }
      }
      L::store(out + token, ((sums[0] + sums[1]) + (sums[2] + sums[3])) * factor);
    }
  }

  /// Softmax but for the division: returns the divisor.
  static float exponentiate(float* scores, size_t tokens, size_t padded) {
    Floats lane{};
    for (size_t i = 0; i < kLanes; ++i) {
      lane[i] = static_cast<float>(i);
    }
    const Floats lowest = L::all(-1e30F);
    float* const last = scores + padded - kLanes;
    L::store(last, lane < static_cast<float>(tokens + kLanes - padded) ? L::load(last) : lowest);
    Floats highest = lowest;
    for (size_t i = 0; i < padded; i += kLanes) {
      highest = L::max(highest, L::load(scores + i));
    }
    const float top = L::largest(highest);
    Floats total{};
    for (size_t i = 0; i < padded; i += kLanes) {
      const Floats share = L::exp(L::load(scores + i) - top);
      L::store(scores + i, share);
      total += share;
    }
    return L::sum(total);
  }

  static void blend(const float* shares, float total, size_t tokens, const float* values,
                    size_t stride, float* out) {
    Floats sums[kChains]{};
    for (size_t token = 0; token < tokens; ++token) {
      for (size_t chain = 0; chain < kChains; ++chain) {
        sums[chain] += shares[token] * L::load(values + token * stride + chain * kLanes);
      }
    }
    for (size_t chain = 0; chain < kChains; ++chain) {
      L::store(out + chain * kLanes, sums[chain] * (1 / total));
    }
  }
};

}  // namespace decant::bert
