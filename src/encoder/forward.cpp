#include "encoder/forward.hpp"

#include <algorithm>
#include <memory>

namespace decant::bert {

namespace {

/// Only grows, and starts on a cache line.
template <class T>
class Buffer {
 public:
  T* at_least(size_t count) {
    constexpr size_t kLine = 64;
    constexpr size_t kMostSpareBytes = 256 << 10;
    // One long text must not leave each thread holding megabytes.
    if (items_.size() < count + kLine || items_.size() > 2 * count + kMostSpareBytes / sizeof(T)) {
      items_ = std::vector<T>(count + kLine);
    }
    void* start = items_.data();
    size_t space = items_.size() * sizeof(T);
    return static_cast<T*>(std::align(kLine, count * sizeof(T), start, space));
  }

 private:
  std::vector<T> items_;
};

/// The sentences' tokens lie end to end in each array.
class Pass {
 public:
  Pass(const Config& config, const Kernel& kernel, std::span<Encoding> sentences)
      : config_(config), kernel_(kernel), sentences_(sentences) {
    for (Encoding& sentence : sentences) {
      sentence.width = config.width;
      sentence.layers = config.layers;
      sentence.states.resize((config.layers + 1) * sentence.tokens.size() * config.width);
      tokens_ += sentence.tokens.size();
    }
    const size_t narrow = tokens_ * config.width;
    const size_t wide = std::max(3 * narrow, tokens_ * config.inner_width);
    const size_t scratch = (config.width / config.heads + 1) * (tokens_ + kBlock);
    thread_local Buffer<float> floats;
    thread_local Buffer<InputBlock> blocks;
    hidden_ = floats.at_least(2 * narrow + wide + scratch);
    change_ = hidden_ + narrow;
    wide_ = change_ + narrow;
    scratch_ = wide_ + wide;
    quantized_ = blocks.at_least(wide / kBlock);
  }

  void embed(const Weights& weights) {
    const size_t width = config_.width;
    weights.token_types.read_row(0, wide_);
    size_t at = 0;
    for (const Encoding& sentence : sentences_) {
      for (size_t i = 0; i < sentence.tokens.size(); ++i, at += width) {
        weights.words.read_row(sentence.tokens[i].id, hidden_ + at);
        weights.positions.read_row(i, change_ + at);
        std::transform(wide_, wide_ + width, change_ + at, change_ + at, std::plus());
      }
    }
    kernel_.add_and_normalize(weights.after_embedding, change_, tokens_, hidden_);
  }

  void apply(const Layer& layer) {
    multiply(layer.project, hidden_, wide_);
    attend();
    multiply(layer.merge, change_, change_);
    kernel_.add_and_normalize(layer.after_attention, change_, tokens_, hidden_);

    multiply(layer.expand, hidden_, wide_);
    kernel_.gelu(wide_, tokens_ * config_.inner_width);
    multiply(layer.contract, wide_, change_);
    kernel_.add_and_normalize(layer.after_feed_forward, change_, tokens_, hidden_);
  }

  void keep_as(size_t layer) {
    const float* from = hidden_;
    for (Encoding& sentence : sentences_) {
      const size_t count = sentence.tokens.size() * config_.width;
      std::copy_n(from, count, sentence.states.data() + layer * count);
      from += count;
    }
  }

 private:
  void multiply(const Matrix& matrix, const float* in, float* out) {
    kernel_.quantize(in, tokens_ * matrix.columns, quantized_);
    kernel_.multiply(matrix, quantized_, tokens_, out);
  }

  void attend() {
    size_t at = 0;
    for (const Encoding& sentence : sentences_) {
      const size_t tokens = sentence.tokens.size();
      kernel_.attend({tokens, config_.width, config_.heads, wide_ + 3 * at, scratch_},
                     change_ + at);
      at += tokens * config_.width;
    }
  }

  const Config& config_;
  const Kernel& kernel_;
  std::span<Encoding> sentences_;
  size_t tokens_ = 0;
  float* hidden_;
  float* change_;  ///< What the step under way will add to `hidden_`.
  float* wide_;
  float* scratch_;
  InputBlock* quantized_;
};

}  // namespace

void forward(const Config& config, const Weights& weights, const Kernel& kernel,
             std::span<Encoding> sentences) {
  Pass pass(config, kernel, sentences);
  pass.embed(weights);
  pass.keep_as(0);
  for (size_t i = 0; i < config.layers; ++i) {
    pass.apply(weights.layers[i]);
    pass.keep_as(i + 1);
  }
}

}  // namespace decant::bert
