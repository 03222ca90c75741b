// Scores a sentence as people type it: with slips, names of rows, and chat around the request.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "base/memo.hpp"
#include "interpret/head.hpp"
#include "interpret/mention.hpp"
#include "interpret/spelling.hpp"

namespace decant {

class Scorer {
 public:
  /// The encoder must outlive it. `name` is as for the head.
  Scorer(const std::vector<Candidate>& candidates, const Encoder& encoder, const FitCache& cache,
         const std::string& name);

  /// The words as they stand, in one pass of the encoder.
  Scores score(std::string_view text) const;

  /// A blend of the sentence with its slips mended, with its rows masked, and clause by clause.
  /// `encoding` is that of `text`.
  Scores score(std::string_view text, const Encoding& encoding,
               std::span<const Mention> mentions) const;

 private:
  void lean_on_clauses(std::string_view text, Scores& scores) const;

  const Encoder& encoder_;
  Head head_;
  Spelling spelling_;
  /// With its rows masked, a sentence is often one that others have said.
  std::unique_ptr<Memo<Scores>> masked_;
};

}  // namespace decant
