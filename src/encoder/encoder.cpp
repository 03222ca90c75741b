#include "encoder/encoder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <thread>

#include "base/ids.hpp"
#include "encoder/forward.hpp"

namespace decant {

namespace {

constexpr size_t kMostTokens = 256;  // The default model's own limit.
constexpr size_t kBatchTokens = 48;  // More would push a batch's inputs out of the inner caches.

}  // namespace

struct Encoder::Parts : bert::Model {
  std::string fingerprint;
  mutable std::atomic<uint64_t> passes = 0;
};

std::vector<std::string> runnable_kernels() {
  const std::vector<const bert::Kernel*> kernels = bert::kernels_here();
  std::vector<std::string> names(kernels.size());
  std::ranges::transform(kernels, names.begin(), &bert::Kernel::name);
  return names;
}

Result<std::shared_ptr<const Encoder>> Encoder::load(const Path& model_dir, const Path& cache_dir,
                                                     std::string_view kernel) {
  bert::Model model = TRY(bert::Model::load(model_dir, cache_dir, kernel));
  const bert::Config& config = model.config;
  const std::string fingerprint =
      sha256(fmt::format("{} {} {} {} {} {} {} {}", model.weights.digest(), model.kernel->name,
                         config.layers, config.heads, config.epsilon, config.lower_case,
                         config.strip_accents, model.tokenizer.vocabulary()));
  std::unique_ptr<const Parts> parts(new Parts{std::move(model), fingerprint.substr(0, 32)});
  return std::shared_ptr<const Encoder>(new Encoder(std::move(parts)));
}

Encoder::Encoder(std::unique_ptr<const Parts> parts) : parts_(std::move(parts)) {}
Encoder::~Encoder() = default;

size_t Encoder::width() const {
  return parts_->config.width;
}
size_t Encoder::layers() const {
  return parts_->config.layers;
}
size_t Encoder::max_tokens() const {
  return std::min(kMostTokens, parts_->config.positions);
}
std::string_view Encoder::kernel() const {
  return parts_->kernel->name;
}
const std::string& Encoder::fingerprint() const {
  return parts_->fingerprint;
}

uint64_t Encoder::passes() const {
  return parts_->passes;
}

bool Encoder::knows_word(std::string_view word) const {
  thread_local Tokenized read;
  tokenize(word, read);
  return read.tokens.size() == 3 && read.tokens[1].id != parts_->tokenizer.unknown_id();
}

void Encoder::tokenize(std::string_view text, Tokenized& reused) const {
  parts_->tokenizer.tokenize(text, max_tokens(), reused);
}

void Encoder::encode(std::string_view text, Encoding& reused) const {
  tokenize(text, reused);
  ++parts_->passes;
  bert::forward(*parts_, {&reused, 1});
}

Embedding Encoder::embed(std::string_view text) const {
  Encoding encoding;
  encode(text, encoding);
  return encoding.embedding();
}

void Encoder::encode_all(std::span<const std::string> texts, const Visit& visit,
                         size_t threads) const {
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    std::vector<Encoding> batch(kBatchTokens);
    std::vector<size_t> indexes;
    do {
      indexes.clear();
      for (size_t tokens = 0, index = 0;
           tokens < kBatchTokens && (index = next++) < texts.size();) {
        tokenize(texts[index], batch[indexes.size()]);
        tokens += batch[indexes.size()].tokens.size();
        indexes.push_back(index);
      }
      bert::forward(*parts_, {batch.data(), indexes.size()});
      for (size_t i = 0; i < indexes.size(); ++i) {
        visit(indexes[i], batch[i]);
      }
    } while (next < texts.size());
  };
  threads = std::min(texts.size(), threads > 0 ? threads : std::thread::hardware_concurrency());
  std::vector<std::jthread> others;
  for (size_t i = 1; i < threads; ++i) {
    others.emplace_back(work);
  }
  work();
}

std::vector<Embedding> Encoder::embed_all(std::span<const std::string> texts,
                                          size_t threads) const {
  std::vector<Embedding> embeddings(texts.size());
  encode_all(
      texts, [&](size_t i, const Encoding& encoding) { embeddings[i] = encoding.embedding(); },
      threads);
  return embeddings;
}

}  // namespace decant
