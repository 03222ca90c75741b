// Decant's half of compare.py. Reads a JSON array of sentences, and prints a JSON line for each
// kernel with its times and vectors.
#include <iostream>
#include <iterator>

#include "base/clock.hpp"
#include "base/json.hpp"
#include "encoder/encoder.hpp"

namespace decant {
namespace {

Record measure(const Encoder& encoder, const Strings& sentences) {
  const Stopwatch together;
  const std::vector<Embedding> batched = encoder.embed_all(sentences, 1);
  const double batched_ms = together.ms() / static_cast<double>(batched.size());
  Array times;
  Array vectors;
  for (const std::string& sentence : sentences) {
    const Stopwatch alone;
    const Embedding vector = encoder.embed(sentence);
    times.emplace_back(alone.ms());
    vectors.emplace_back(Array(vector.begin(), vector.end()));
  }
  return {{"kernel", encoder.kernel()},
          {"ms", times},
          {"batched_ms", batched_ms},
          {"vectors", vectors}};
}

Result<> run(const Path& model_dir) {
  const Value sentences =
      TRY(parse_json(std::string(std::istreambuf_iterator<char>(std::cin), {})));
  for (const std::string& kernel : runnable_kernels()) {
    const auto encoder = TRY(Encoder::load(model_dir, cache_folder(), kernel));
    std::cout << to_json(measure(*encoder, sentences.strings())) << '\n';
  }
  return {};
}

}  // namespace
}  // namespace decant

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: encoder_bench MODEL_DIR < SENTENCES.json\n";
    return 2;
  }
  const decant::Result<> outcome = decant::run(argv[1]);
  if (!outcome) {
    std::cerr << outcome.error().message << '\n';
  }
  return outcome ? 0 : 1;
}
