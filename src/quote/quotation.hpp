// The business's own words, as the answer to a question.
#pragma once

#include "quote/source.hpp"

namespace decant {

struct Quotation {
  const Shape* shape = nullptr;  ///< Shows the page or the row in full.
  Record row;                    ///< Empty for a page that is a file.
  std::string title;             ///< The page's or the row's.
  std::string heading;           ///< What the passage stands under.
  Passage best;
  std::string text;  ///< That passage, and as much around it as it needs.
  std::string html;
  float belief = 0;  ///< The probability that it answers.
};

/// Of a page: `best`, marked among its neighbours. Of a row: `best` and `others`, in their order.
/// All are the source's own.
Quotation quotation_of(const TextSource& source, const Passage& best,
                       std::vector<const Passage*> others);

}  // namespace decant
