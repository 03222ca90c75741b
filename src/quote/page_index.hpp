// The passages of an application's pages, by meaning and by words.
#pragma once

#include "encoder/encoding.hpp"
#include "quote/source.hpp"
#include "search/vector_index.hpp"

namespace decant {

class Encoder;
class FitCache;

/// A passage that may answer a question.
struct Retrieved {
  const TextSource* source = nullptr;
  const Passage* passage = nullptr;
  float cosine = 0;
  float shared = 0;  ///< The share of the question's words that it has.

  bool has_label = false;  ///< It is a fact, and the question has its label.
  bool suits_occasion = false;
  bool names_row = false;  ///< It is a page's, and has the noun of the row that "it" stands for.
                           ///< ///< It has the verb of the write at hand.
};

/// The stem of each word that is more than grammar, once.
Strings content_stems(std::string_view text);

/// Immutable. It points into the spec.
class PageIndex {
 public:
  /// Embeds the passages that the cache lacks.
  PageIndex(const Spec& spec, const Encoder& encoder, const FitCache& cache,
            const Glosser* glosser = nullptr);

  const std::vector<TextSource>& sources() const { return sources_; }

  /// Of the pages that the persona may open, the nearest first. `favoured` may be null.
  std::vector<Retrieved> nearest(std::string_view question, const Embedding& embedding,
                                 std::string_view persona, const Shape* favoured,
                                 size_t most) const;

  /// The page that the persona may open whose title the words give, or most of it. Null if there is
  /// none.
  const Shape* titled(const Strings& words, std::string_view persona) const;

 private:
  std::vector<TextSource> sources_;
  size_t passages_ = 0;  ///< Each has a slot, in the order of the sources.
  VectorIndex vectors_;
  std::vector<Strings> titles_;  ///< The stems of each source's.
  std::unordered_map<std::string, std::vector<Slot>> by_stem_;
};

}  // namespace decant
