// Decides between the shape that a sentence was taken for, and an answer in the business's words.
#pragma once

#include "quote/quoter.hpp"
#include "resolve/choice.hpp"

namespace decant {

/// With neither, the sentence stays as it was understood.
struct Ruling {
  std::vector<FactAnswer> answers;      ///< Two only for a question about two rows.
  std::optional<ShapeRequest> request;  ///< Answered below it, or in its place.
  bool is_late = false;                 ///< The budget ran out before it was decided.
};

/// `heard` is what was made of `said` as one request. The reranker runs only if it could matter.
Result<Ruling> hold_contest(const Chooser& chooser, const Quoter& quoter,
                            const Interpretation& said, const Understanding& heard);

}  // namespace decant
