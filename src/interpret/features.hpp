// The views of one encoder pass that the head and the tagger learn from.
#pragma once

#include <array>
#include <span>
#include <string>

#include "interpret/evidence.hpp"
#include "interpret/learning/points.hpp"

namespace decant {

class Encoder;
class FitCache;
struct Encoding;

/// A sentence's blocks: the mean of the last layer, the mean of the middle one, the input vectors
/// with long words counting most, and the last layer's maxima.
inline constexpr std::array kSentenceBlocks{1.0F, 0.8F, 0.5F, 0.6F};

/// A word's blocks: itself at an early, a middle and a late layer, the word before, the word after.
inline constexpr std::array kWordBlocks{1.0F, 1.0F, 1.0F, 1.0F, 0.7F};

/// The tokens in `masks` are left out of each block.
std::vector<float> sentence_features(const Encoding& encoding, std::span<const Bytes> masks = {});

/// One point for each word.
Points word_features(const Encoding& encoding);

/// The same only for the same text and masks.
std::string cache_key(const MaskedText& text);

/// One point for each text. Only the texts that are new since the last call under that `name` are
/// encoded.
Points sentence_features(std::span<const MaskedText> texts, const Encoder& encoder,
                         const FitCache& cache, const std::string& name);

/// The same for their embeddings.
Points embeddings_of(std::span<const MaskedText> texts, const Encoder& encoder,
                     const FitCache& cache, const std::string& name);

}  // namespace decant
