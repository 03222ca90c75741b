#include "interpret/features.hpp"

#include <algorithm>
#include <unordered_map>

#include "encoder/encoder.hpp"
#include "interpret/learning/fit_cache.hpp"

namespace decant {

namespace {

constexpr float kLongWord = 6;

void add_word_vector(std::span<float> sum, const Encoding& encoding, size_t layer,
                     const EncodedWord& word, float weight = 1) {
  for (size_t token = word.first_token; token < word.first_token + word.token_count; ++token) {
    add_scaled(sum, encoding.token_vector(layer, token),
               weight / static_cast<float>(word.token_count));
  }
}

bool is_masked(std::span<const Bytes> masks, size_t begin, size_t end) {
  return std::ranges::any_of(masks,
                             [&](Bytes mask) { return mask.begin < end && begin < mask.end; });
}

/// Length stands in for rarity, which would differ from one application to the next.
void pool_long_words(const Encoding& encoding, std::span<const Bytes> masks, std::span<float> out) {
  for (const EncodedWord& word : encoding.words) {
    const float share = std::min(1.0F, static_cast<float>(word.end - word.begin) / kLongWord);
    add_word_vector(out, encoding, 0, word,
                    is_masked(masks, word.begin, word.end) ? 0 : share * share);
  }
  set_length(out, 1);
}

/// `tokens` begin and end with the markers, which count only where there is nothing else.
void pool_maxima(const Encoding& encoding, std::span<const size_t> tokens, std::span<float> out) {
  std::ranges::copy(encoding.token_vector(encoding.layers, tokens[1]), out.begin());
  for (size_t i = 2; i + 1 < tokens.size(); ++i) {
    std::ranges::transform(out, encoding.token_vector(encoding.layers, tokens[i]), out.begin(),
                           [](float a, float b) { return std::max(a, b); });
  }
}

/// Encodes only the texts that the entry under `key` lacks, and keeps them all there.
template <class Describe>
Points kept_points(std::span<const MaskedText> texts, const Encoder& encoder, const FitCache& cache,
                   const std::string& key, size_t width, const Describe& describe) {
  const auto kept = cache.find(key).value_or(FitCache::Entry());
  std::unordered_map<std::string_view, size_t> kept_at;
  for (size_t i = 0; i < kept.texts.size(); ++i) {
    kept_at.emplace(kept.texts[i], i);
  }

  FitCache::Entry entry;
  std::ranges::transform(texts, std::back_inserter(entry.texts), cache_key);
  Points& points = entry.tables.emplace_back(Points::zeros(texts.size(), width));
  std::vector<std::string> fresh;
  std::vector<size_t> places;
  for (size_t i = 0; i < texts.size(); ++i) {
    if (const auto found = kept_at.find(entry.texts[i]); found != kept_at.end()) {
      std::ranges::copy(kept.tables[0][found->second], points[i].begin());
    } else {
      fresh.push_back(texts[i].text);
      places.push_back(i);
    }
  }
  if (!fresh.empty()) {
    encoder.encode_all(fresh, [&](size_t index, const Encoding& encoding) {
      const size_t place = places[index];
      std::ranges::copy(describe(encoding, texts[place]), points[place].begin());
    });
    cache.keep(key, entry);
  }
  return std::move(points);
}

}  // namespace

std::vector<float> sentence_features(const Encoding& encoding, std::span<const Bytes> masks) {
  std::vector<size_t> tokens;
  for (size_t token = 0; token < encoding.tokens.size(); ++token) {
    const WordPiece& piece = encoding.tokens[token];
    if (piece.begin == piece.end || !is_masked(masks, piece.begin, piece.end)) {
      tokens.push_back(token);
    }
  }
  Points blocks = Points::zeros(kSentenceBlocks.size(), encoding.width);
  const float share = 1 / static_cast<float>(tokens.size());
  for (const size_t token : tokens) {
    add_scaled(blocks[0], encoding.token_vector(encoding.layers, token), share);
    add_scaled(blocks[1], encoding.token_vector(encoding.layers / 2, token), share);
  }
  pool_long_words(encoding, masks, blocks[2]);
  pool_maxima(encoding, tokens, blocks[3]);
  return std::move(blocks.values);
}

Points word_features(const Encoding& encoding) {
  const auto& words = encoding.words;
  const size_t middle = encoding.layers / 2;
  const size_t early = encoding.layers / 6;
  const EncodedWord opening{.first_token = 0, .token_count = 1};
  const EncodedWord closing{.first_token = static_cast<uint32_t>(encoding.tokens.size() - 1),
                            .token_count = 1};
  Points points{kWordBlocks.size() * encoding.width};
  for (size_t i = 0; i < words.size(); ++i) {
    Points blocks = Points::zeros(kWordBlocks.size(), encoding.width);
    add_word_vector(blocks[0], encoding, early, words[i]);
    add_word_vector(blocks[1], encoding, middle, words[i]);
    add_word_vector(blocks[2], encoding, encoding.layers - early, words[i]);
    add_word_vector(blocks[3], encoding, middle, i > 0 ? words[i - 1] : opening);
    add_word_vector(blocks[4], encoding, middle, i + 1 < words.size() ? words[i + 1] : closing);
    points.add(blocks.values);
  }
  return points;
}

std::string cache_key(const MaskedText& text) {
  std::string key = text.text;
  for (const Bytes& mask : text.masks) {
    key.append(1, '\0')
        .append(std::to_string(mask.begin))
        .append("-")
        .append(std::to_string(mask.end));
  }
  return key;
}

Points sentence_features(std::span<const MaskedText> texts, const Encoder& encoder,
                         const FitCache& cache, const std::string& name) {
  return kept_points(texts, encoder, cache, "sentences " + name,
                     kSentenceBlocks.size() * encoder.width(),
                     [](const Encoding& encoding, const MaskedText& text) {
                       return sentence_features(encoding, text.masks);
                     });
}

Points embeddings_of(std::span<const MaskedText> texts, const Encoder& encoder,
                     const FitCache& cache, const std::string& name) {
  return kept_points(
      texts, encoder, cache, "embeddings " + name, encoder.width(),
      [](const Encoding& encoding, const MaskedText& /*text*/) { return encoding.embedding(); });
}

}  // namespace decant
