// BERT's forward pass: from tokens to their vectors at every layer.
#pragma once

#include <span>

#include "encoder/encoding.hpp"
#include "encoder/model.hpp"

namespace decant::bert {

/// Fills the states of sentences that are tokenized already. They share each reading of the
/// weights, and none affects another's result. Works in buffers that belong to the thread.
void forward(const Model& model, std::span<Encoding> sentences);

/// The last layer's vector for the first token. It keeps no states.
std::vector<float> forward_first_token(const Model& model, Encoding& sentence);

}  // namespace decant::bert
