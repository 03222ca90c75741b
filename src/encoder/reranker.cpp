#include "encoder/reranker.hpp"

#include <cmath>
#include <numeric>

#include "encoder/forward.hpp"

namespace decant {
namespace {

/// With the two markers.
constexpr size_t kQuestionTokens = 34;
constexpr size_t kPassageTokens = 82;

void tokenize_pair(const bert::Tokenizer& tokenizer, const Reranker::Pair& pair, Tokenized& out) {
  thread_local Tokenized second;
  tokenizer.tokenize(pair.question, kQuestionTokens, out);
  tokenizer.tokenize(pair.passage, kPassageTokens, second);
  out.second_from = out.tokens.size();
  out.tokens.insert(out.tokens.end(), second.tokens.begin() + 1, second.tokens.end());
}

}  // namespace

struct Reranker::Parts : bert::Model {
  std::vector<float> pooler;
  std::vector<float> pooler_biases;
  std::vector<float> classifier;
  float bias = 0;
};

Result<std::shared_ptr<const Reranker>> Reranker::load(const Path& model_dir, const Path& cache_dir,
                                                       std::string_view kernel) {
  auto parts = std::make_unique<Parts>(Parts{TRY(bert::Model::load(model_dir, cache_dir, kernel))});
  const bert::Config& config = parts->config;
  if (config.token_types < 2 || config.positions < kQuestionTokens + kPassageTokens) {
    return bert::bad_model(model_dir / "config.json", "this model cannot read a pair of texts");
  }
  const bert::Weights& weights = parts->weights;
  parts->classifier = TRY(weights.read_whole("classifier.weight", {1, config.width}));
  parts->bias = TRY(weights.read_whole("classifier.bias", {1}))[0];
  parts->pooler = TRY(weights.read_whole("pooler.dense.weight", {config.width, config.width}));
  parts->pooler_biases = TRY(weights.read_whole("pooler.dense.bias", {config.width}));
  return std::shared_ptr<const Reranker>(new Reranker(std::move(parts)));
}

Reranker::Reranker(std::unique_ptr<const Parts> parts) : parts_(std::move(parts)) {}
Reranker::~Reranker() = default;

size_t Reranker::count_tokens(const Pair& pair) const {
  thread_local Tokenized read;
  tokenize_pair(parts_->tokenizer, pair, read);
  return read.tokens.size();
}

float Reranker::score(const Pair& pair) const {
  Encoding encoding;
  tokenize_pair(parts_->tokenizer, pair, encoding);
  const std::vector<float> first = bert::forward_first_token(*parts_, encoding);
  float logit = parts_->bias;
  for (size_t row = 0; row < first.size(); ++row) {
    const float pooled =
        std::transform_reduce(first.begin(), first.end(), &parts_->pooler[row * first.size()],
                              parts_->pooler_biases[row]);
    logit += parts_->classifier[row] * std::tanh(pooled);
  }
  return logit;
}

}  // namespace decant
