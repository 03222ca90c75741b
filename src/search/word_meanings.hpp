// The vectors of words and short phrases, remembered so that each is encoded once.
#pragma once

#include <string>

#include "base/memo.hpp"
#include "encoder/encoding.hpp"

namespace decant {

class Encoder;

/// Safe to use from any thread. The encoder must outlive it.
class WordMeanings {
 public:
  explicit WordMeanings(const Encoder& encoder);

  Embedding of(const std::string& words);
  float cosine(const std::string& first, const std::string& second);

 private:
  const Encoder& encoder_;
  Memo<Embedding> known_;
};

float dot(const Embedding& a, const Embedding& b);

}  // namespace decant
