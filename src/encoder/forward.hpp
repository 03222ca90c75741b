// BERT's forward pass: from tokens to their vectors at every layer.
#pragma once

#include <span>

#include "encoder/encoding.hpp"
#include "encoder/weights.hpp"

namespace decant::bert {

/// Fills the states of sentences that are tokenized already. They share each reading of the
/// weights, and none affects another's result. Works in buffers that belong to the thread.
void forward(const Config& config, const Weights& weights, const Kernel& kernel,
             std::span<Encoding> sentences);

}  // namespace decant::bert
