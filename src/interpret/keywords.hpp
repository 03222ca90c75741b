// How far a sentence shares its words with each candidate's. Rare words that the encoder blurs
// still count here.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "interpret/evidence.hpp"

namespace decant {

struct Overlap {
  float share = 0;  ///< Of the sentence's words that the candidate uses, rare ones counting most.
  float evidence = 0;  ///< How much more it uses them than the others do.
  float name = 0;      ///< The share of the words of its name that are said.
};

class Keywords {
 public:
  explicit Keywords(const std::vector<Candidate>& candidates);

  /// One for each candidate.
  std::vector<Overlap> overlaps(std::string_view text) const;

 private:
  /// For each stem, the candidates that use it, each with its share of the use.
  std::map<std::string, std::map<size_t, float>> users_;
  std::vector<Strings> names_;
};

}  // namespace decant
