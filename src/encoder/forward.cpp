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
    for (const Encoding& sentence : sentences) {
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

    size_t at = 0;
    for (const Encoding& sentence : sentences_) {
      for (size_t i = 0; i < sentence.tokens.size(); ++i, at += width) {
        if (i == 0 || i == sentence.second_from) {
          weights.token_types.read_row(i == 0 ? 0 : 1, wide_);
        }
        weights.words.read_row(sentence.tokens[i].id, hidden_ + at);
        weights.positions.read_row(i, change_ + at);
        std::transform(wide_, wide_ + width, change_ + at, change_ + at, std::plus());
      }
    }
    kernel_.add_and_normalize(weights.after_embedding, change_, tokens_, hidden_);
  }

  void attend_in(const Layer& layer) {
    multiply(layer.project, hidden_, wide_);
    attend();
  }

  /// From here on no token looks at another, so those that nobody will read can go.
  void drop_all_but_first_token() { tokens_ = 1; }

  std::vector<float> hidden() const { return {hidden_, hidden_ + (tokens_ * config_.width)}; }

  void finish(const Layer& layer) {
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
      sentence.width = config_.width;
      sentence.layers = config_.layers;
      sentence.states.resize((config_.layers + 1) * count);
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

void forward(const Model& model, std::span<Encoding> sentences) {
  Pass pass(model.config, *model.kernel, sentences);
  pass.embed(model.weights);
  pass.keep_as(0);
  for (size_t i = 0; i < model.config.layers; ++i) {
    pass.attend_in(model.weights.layers[i]);
    pass.finish(model.weights.layers[i]);
    pass.keep_as(i + 1);
  }
}

std::vector<float> forward_first_token(const Model& model, Encoding& sentence) {
  Pass pass(model.config, *model.kernel, {&sentence, 1});
  pass.embed(model.weights);
  for (const Layer& layer : model.weights.layers) {
    pass.attend_in(layer);
    if (&layer == &model.weights.layers.back()) {
      pass.drop_all_but_first_token();
    }
    pass.finish(layer);
  }
  return pass.hidden();
}

}  // namespace decant::bert
