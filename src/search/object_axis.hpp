// Whether a word names a thing that could be had, or the occasion for one.
#pragma once

#include "encoder/encoding.hpp"

namespace decant {

class Encoder;

/// A direction in the encoder's space, from words for occasions towards words for objects.
class ObjectAxis {
 public:
  explicit ObjectAxis(const Encoder& encoder);

  /// Above zero for "rug" and "guitar", and below for "insomnia" and "birthday".
  float of(const Embedding& word) const;

 private:
  Embedding axis_;
};

}  // namespace decant
