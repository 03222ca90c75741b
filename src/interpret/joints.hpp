// Where one request in a message ends and the next begins.
#pragma once

#include <string_view>
#include <vector>

#include "interpret/evidence.hpp"

namespace decant {

struct Encoding;

/// A run of conjunctions and punctuation, with words on both sides.
struct Joint : Bytes {
  std::vector<float> features;  ///< Its vectors, and those of the words around it.
};

/// In order. `encoding` is that of `text`.
std::vector<Joint> find_joints(std::string_view text, const Encoding& encoding);

struct ClauseBytes : Bytes {
  float certainty = 1;  ///< The probability that a request begins with it.
};

/// The message's clauses that are each a request, without the joints between them. Empty if it is
/// all one.
/// `reads`: the message as a whole asks to be shown something.
std::vector<ClauseBytes> split_requests(std::string_view text, const Encoding& encoding,
                                        bool reads = false);

}  // namespace decant
