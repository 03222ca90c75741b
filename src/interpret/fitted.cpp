#include "interpret/fitted.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/embedded.hpp"
#include "base/json.hpp"
#include "encoder/encoder.hpp"

namespace decant {

std::span<const EmbeddedFile> fitted_files();

namespace {

std::string_view fitted_file(std::string_view path) {
  const auto files = fitted_files();
  const auto found = std::ranges::find(files, path, &EmbeddedFile::path);
  return found == files.end() ? "" : found->bytes;
}

Fitted load_fitted() {
  const Result<Value> parsed = parse_json(fitted_file("thresholds.json"));
  const Value thresholds = parsed ? *parsed : Value();
  const auto least = [&](std::string_view name) {
    return static_cast<float>(thresholds[name].number());
  };
  Fitted loaded{.acts = Network(fitted_file("acts.bin")),
                .boundaries = Network(fitted_file("boundaries.bin")),
                .facts = Network(fitted_file("facts.bin")),
                .ranker = Network(fitted_file("ranker.bin")),
                .boundary = least("boundary"),
                .read = least("read"),
                .write = least("write"),
                .move = least("move"),
                .guesses = least("guesses"),
                .lead = least("lead")};
  for (const Value& weight : thresholds["signature"].array()) {
    loaded.signature.push_back(static_cast<float>(weight.number()));
  }
  return loaded;
}

}  // namespace

const Fitted& fitted() {
  static const Fitted loaded = load_fitted();
  return loaded;
}

std::vector<float> signature_of(const Encoder& encoder) {
  constexpr size_t kLength = 12;
  Encoding encoding;
  encoder.encode("a", encoding);
  const auto weights = encoding.token_vector(0, 1).first(std::min(kLength, encoding.width));
  return {weights.begin(), weights.end()};
}

bool is_fitted_to(const Encoder& encoder) {
  constexpr float kRounding = 0.01F;
  return std::ranges::equal(signature_of(encoder), fitted().signature,
                            [](float a, float b) { return std::abs(a - b) < kRounding; });
}

Acts acts_of(std::span<const float> sentence_features) {
  constexpr std::ptrdiff_t kFirstMove = 4;
  std::vector<float> shares = fitted().acts.run(sentence_features);
  softmax(shares);
  const auto moves = shares.begin() + kFirstMove;
  return {.read = shares[0],
          .write = shares[1],
          .question = shares[2],
          .value = shares[3],
          .move = std::accumulate(moves, shares.end(), 0.0F),
          .likeliest = static_cast<Move>(1 + (std::max_element(moves, shares.end()) - moves)),
          .fact = 1 / (1 + std::exp(-fitted().facts.run(sentence_features)[0]))};
}

}  // namespace decant
