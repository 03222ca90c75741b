// Finds the passage that answers a question: the encoder retrieves a few, and the reranker judges.
#pragma once

#include "base/memo.hpp"
#include "quote/page_index.hpp"
#include "quote/pins.hpp"
#include "quote/quotation.hpp"

namespace decant {

class Reranker;

/// The belief at which a passage is taken to answer.
inline constexpr float kAnswers = 0.55F;
/// From this up to that, it is quoted as no more than the nearest that was found.
inline constexpr float kMayAnswer = 0.12F;

struct Inquiry {
  std::string text;
  Embedding embedding;
  std::string persona;              ///< Only the pages that it may open are read. Empty: none is.
  const Shape* favoured = nullptr;  ///< The shape that the words seem to ask for, if any.
  std::vector<TextSource> rows;     ///< What it may be about, and stored pages that are near it.
  std::string about_row;            ///< The text with "it" for the row's name.
  bool means_row = false;           ///< It names a row, or points at one.
  bool names_row = false;
  std::string occasion;         ///< What the write at hand asks, for "is there a fee for that?".
  const Shape* last = nullptr;  ///< The read on screen, if any.
  Deadline deadline;            ///< Past it, no further passage is read.
};

/// Safe to share between threads.
class Quoter {
 public:
  Quoter(std::shared_ptr<const Spec> spec, std::shared_ptr<const Encoder> encoder,
         std::shared_ptr<const Reranker> reranker, const Path& cache_dir = cache_folder(),
         std::shared_ptr<const Glosser> glosser = nullptr);

  /// The best passage, however little it is believed. Nothing if there was none to judge. It runs
  /// the models on a bounded number of tokens, whatever the number of pages.
  std::optional<Quotation> quote(Inquiry inquiry) const;

  /// The same of one row alone, and only if it is believed.
  std::optional<Quotation> quote_row(const std::string& question, TextSource row) const;

  const Pins& pins() const { return pins_; }
  const PageIndex& pages() const { return pages_; }

 private:
  std::vector<Retrieved> retrieve(const Inquiry& inquiry) const;

  std::shared_ptr<const Spec> spec_;
  std::shared_ptr<const Encoder> encoder_;
  std::shared_ptr<const Reranker> reranker_;
  std::shared_ptr<const Glosser> glosser_;
  PageIndex pages_;
  Pins pins_;
  mutable Memo<Embedding> row_embeddings_{1024};
};

/// The question with "it" in place of the longest run of the title's words. Unchanged if it has
/// none.
std::string without_name(const std::string& question, const std::string& title);

}  // namespace decant
