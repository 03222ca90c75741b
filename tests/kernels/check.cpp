// Holds kernels to plain loops in double precision. It needs no library but the standard one, so
// that it can be cross-compiled and run under an emulator.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <numeric>
#include <random>
#include <vector>

#include "encoder/kernels/kernel.hpp"

namespace decant::bert {
namespace {

using Values = std::vector<float>;

/// Level and paired values press on the two bounds of the 16-bit sums.
enum class Spread { normal, outliers, level, paired, zero };

class Check {
 public:
  explicit Check(const Kernel& kernel) : kernel_(kernel) {}

  bool passes() {
    for (size_t tokens = 1; tokens <= 18; ++tokens) {
      for (const Spread weights : {Spread::normal, Spread::level, Spread::paired, Spread::zero}) {
        for (const Spread inputs :
             {Spread::normal, Spread::outliers, Spread::level, Spread::paired, Spread::zero}) {
          product(tokens, weights, inputs);
        }
      }
      attention(tokens, 32);
      attention(tokens, 64);
    }
    gelu();
    normalization();
    std::printf("%s: %zu of %zu values wrong\n", kernel_.name, wrong_, compared_);
    return wrong_ == 0;
  }

 private:
  Values draw(size_t count, Spread spread = Spread::normal) {
    Values values(count);
    const float sign = random_() % 2 == 0 ? 1 : -1;
    for (size_t i = 0; i < count && spread != Spread::zero; ++i) {
      if (spread == Spread::level || spread == Spread::paired) {
        values[i] = spread == Spread::level || i % kSteps == 0 ? sign : 0;
      } else {
        values[i] = normal_(random_) * (spread == Spread::outliers && i % 41 == 0 ? 50.0F : 1.0F);
      }
    }
    return values;
  }

  void expect(const char* what, double got, double wanted, double tolerance) {
    ++compared_;
    if (!(std::abs(got - wanted) <= tolerance) && ++wrong_ <= 10) {
      std::printf("%s: %s gave %.7g, not %.7g\n", kernel_.name, what, got, wanted);
    }
  }

  /// The values that the blocks stand for, each of which must be within half a step of its source.
  std::vector<double> read_back(const std::vector<InputBlock>& blocks, const Values& source) {
    std::vector<double> values(source.size());
    for (size_t i = 0; i < source.size(); ++i) {
      const InputBlock& block = blocks[i / kBlock];
      const auto byte = static_cast<int8_t>(block.steps[i % kSteps] >> (i % kBlock / kSteps * 8));
      values[i] = static_cast<double>(block.scale) * byte;
      expect("quantize", values[i], source[i], 0.501 * block.scale);
    }
    return values;
  }

  void product(size_t tokens, Spread weight_spread, Spread input_spread) {
    constexpr size_t kRows = 64;
    constexpr size_t kColumns = 96;
    const Values weights = draw(kRows * kColumns, weight_spread);
    const Values biases = draw(kRows);
    std::vector<uint8_t> packed(weights.size());
    Values scales(kRows);
    for (size_t row = 0; row < kRows; ++row) {
      scales[row] = pack_row(&weights[row * kColumns], kColumns, row, packed.data());
    }
    const Values source = draw(tokens * kColumns, input_spread);
    std::vector<InputBlock> blocks(source.size() / kBlock);
    kernel_.quantize(source.data(), source.size(), blocks.data());
    const std::vector<double> inputs = read_back(blocks, source);
    Values out(tokens * kRows);
    kernel_.multiply({kRows, kColumns, packed.data(), scales.data(), biases.data()}, blocks.data(),
                     tokens, out.data());
    for (size_t at = 0; at < out.size(); ++at) {
      const size_t row = at % kRows;
      double sum = biases[row];
      double magnitude = std::abs(sum);
      for (size_t i = 0; i < kColumns; ++i) {
        const double term = std::rint(weights[row * kColumns + i] / scales[row]) * scales[row] *
                            inputs[at / kRows * kColumns + i];
        sum += term;
        magnitude += std::abs(term);
      }
      expect("multiply", out[at], sum, 1e-6 * magnitude);
    }
  }

  void attention(size_t tokens, size_t size) {
    const size_t width = 2 * size;
    const Values projected = draw(tokens * 3 * width, Spread::outliers);
    Values scratch((size + 1) * (tokens + kBlock), NAN);
    Values out(tokens * width);
    kernel_.attend({tokens, width, 2, projected.data(), scratch.data()}, out.data());
    for (size_t at = 0; at < out.size(); at += size) {
      const float* query = &projected[at / width * 3 * width + at % width];
      std::vector<double> scores(tokens);
      for (size_t other = 0; other < tokens; ++other) {
        const float* key = &projected[(other * 3 + 1) * width + at % width];
        scores[other] = std::inner_product(query, query + size, key, 0.0) / std::sqrt(size);
      }
      const double top = std::ranges::max(scores);
      for (size_t i = 0; i < size; ++i) {
        double total = 0;
        double sum = 0;
        for (size_t other = 0; other < tokens; ++other) {
          const double share = std::exp(scores[other] - top);
          total += share;
          sum += share * projected[(other * 3 + 2) * width + at % width + i];
        }
        expect("attend", out[at + i], sum / total, 1e-3);
      }
    }
  }

  void gelu() {
    const Values source = draw(100 * kBlock, Spread::outliers);
    Values out = source;
    kernel_.gelu(out.data(), out.size());
    for (size_t i = 0; i < out.size(); ++i) {
      const double x = source[i];
      expect("gelu", out[i], x / 2 * (1 + std::erf(x / std::sqrt(2))), 1e-5);
    }
  }

  void normalization() {
    constexpr size_t kWidth = 96;
    const Values gains = draw(kWidth);
    const Values biases = draw(kWidth);
    const Values addend = draw(3 * kWidth, Spread::outliers);
    const Values source = draw(3 * kWidth);
    Values out = source;
    kernel_.add_and_normalize({kWidth, 0.01F, gains.data(), biases.data()}, addend.data(), 3,
                              out.data());
    for (size_t first = 0; first < out.size(); first += kWidth) {
      const auto x = [&](size_t i) -> double { return source[first + i] + addend[first + i]; };
      double mean = 0;
      double square = 0;
      for (size_t i = 0; i < kWidth; ++i) {
        mean += x(i) / kWidth;
        square += x(i) * x(i) / kWidth;
      }
      const double deviation = std::sqrt(square - mean * mean + 0.01);
      for (size_t i = 0; i < kWidth; ++i) {
        expect("normalize", out[first + i], (x(i) - mean) / deviation * gains[i] + biases[i], 1e-5);
      }
    }
  }

  const Kernel& kernel_;
  std::mt19937 random_{1};
  std::normal_distribution<float> normal_;
  size_t compared_ = 0;
  size_t wrong_ = 0;
};

}  // namespace
}  // namespace decant::bert

int main() {
  using namespace decant::bert;
#ifdef DECANT_SIMULATED_VNNI
  const std::vector kernels{&kVnniKernel};
#else
  const std::vector kernels = kernels_here();
#endif
  const auto fails = [](const Kernel* kernel) { return !Check(*kernel).passes(); };
  return std::ranges::count_if(kernels, fails) == 0 ? 0 : 1;
}
