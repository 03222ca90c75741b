#include "quote/page_index.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "interpret/features.hpp"
#include "language/words.hpp"

namespace decant {
namespace {

/// What is added to a cosine for having all of the question's words, each counted by its rarity.
constexpr float kWorthOfWords = 0.3F;
/// For the page of the shape that the sentence was taken to ask for.
constexpr float kWorthOfShape = 0.1F;

}  // namespace

Strings content_stems(std::string_view text) {
  Strings stems = words_of(text);
  std::erase_if(stems, is_stop_word);
  std::ranges::transform(stems, stems.begin(), stem);
  std::ranges::sort(stems);
  stems.erase(std::ranges::unique(stems).begin(), stems.end());
  return stems;
}

PageIndex::PageIndex(const Spec& spec, const Encoder& encoder, const FitCache& cache,
                     const Glosser* glosser)
    : sources_(sources_in(spec)) {
  std::vector<MaskedText> texts;
  for (TextSource& source : sources_) {
    source.glosser = glosser;
    titles_.push_back(content_stems(source.in_english(source.title)));
    for (const Passage& passage : source.passages) {
      texts.push_back({source.in_context(passage)});
    }
  }
  const Points embeddings = embeddings_of(texts, encoder, cache, "pages " + spec.business.name);
  passages_ = texts.size();
  for (Slot slot = 0; slot < passages_; ++slot) {
    vectors_.put(slot, direction_of(embeddings[slot]));
    for (const std::string& key : content_stems(texts[slot].text)) {
      by_stem_[key].push_back(slot);
    }
  }
}

std::vector<Retrieved> PageIndex::nearest(std::string_view question, const Embedding& embedding,
                                          std::string_view persona, const Shape* favoured,
                                          size_t most) const {
  std::vector<float> shared(passages_);
  float all = 1e-6F;
  for (const std::string& key : content_stems(question)) {
    const auto found = by_stem_.find(key);
    const auto holders = found == by_stem_.end() ? std::span<const Slot>() : found->second;
    const float rarity =
        std::log1p(static_cast<float>(passages_) / static_cast<float>(1 + holders.size()));
    all += rarity;
    for (const Slot slot : holders) {
      shared[slot] += rarity;
    }
  }
  const std::vector<float> cosines = vectors_.cosines(direction_of(embedding));
  using Near = std::pair<float, Retrieved>;
  std::vector<Near> found;
  Slot slot = 0;
  for (const TextSource& source : sources_) {
    const bool is_open = source.shape->allows(persona);
    const float favour = source.shape == favoured ? kWorthOfShape : 0;
    for (const Passage& passage : source.passages) {
      if (is_open) {
        found.emplace_back(cosines[slot] + favour + (kWorthOfWords * shared[slot] / all),
                           Retrieved{&source, &passage, cosines[slot]});
      }
      ++slot;
    }
  }
  std::vector<Near> nearest(std::min(most, found.size()));
  std::ranges::partial_sort_copy(found, nearest, std::greater(), &Near::first, &Near::first);
  std::vector<Retrieved> best(nearest.size());
  std::ranges::transform(nearest, best.begin(), &Near::second);
  return best;
}

const Shape* PageIndex::titled(const Strings& words, std::string_view persona) const {
  const Strings said = content_stems(join(words, " "));
  const Shape* found = nullptr;
  size_t shortest = 2 * said.size();
  for (size_t i = 0; i < sources_.size() && !said.empty(); ++i) {
    if (titles_[i].size() <= shortest && std::ranges::includes(titles_[i], said) &&
        sources_[i].shape->page && sources_[i].shape->allows(persona)) {
      shortest = titles_[i].size() - 1;
      found = sources_[i].shape;
    }
  }
  return found;
}

}  // namespace decant
