// The rate that typed turns are measured against: how many of its input's lines the encoder alone
// reads a second.
#include <iostream>

#include "base/clock.hpp"
#include "base/value.hpp"
#include "encoder/encoder.hpp"
#include "encoder/hub.hpp"

namespace decant {
namespace {

/// The encoder at its best: in batches, on every core.
Result<double> sentences_a_second() {
  Strings sentences;
  for (std::string line; std::getline(std::cin, line);) {
    sentences.push_back(line);
  }
  const auto encoder = TRY(Encoder::load(kPinnedEncoder.snapshot()));
  encoder->embed("Reading the weights from disk is no part of it.");
  const Stopwatch watch;
  const auto done = static_cast<double>(encoder->embed_all(sentences).size());
  return 1000 * done / watch.ms();
}

}  // namespace
}  // namespace decant

int main() {
  const auto rate = decant::sentences_a_second();
  if (!rate) {
    std::cerr << rate.error().message << '\n';
    return 1;
  }
  std::cout << *rate << '\n';
  return 0;
}
