// The default models, and their place in the cache that Hugging Face's own tools share.
#pragma once

#include <array>
#include <string_view>

#include "base/files.hpp"

namespace decant {

struct PinnedFile {
  std::string_view name;
  size_t size;
  std::string_view sha256;
  /// The hub's name for the content: git's hash. Empty for a large file, which goes by its SHA-256.
  std::string_view git_hash;

  std::string_view blob() const { return git_hash.empty() ? sha256 : git_hash; }
};

struct PinnedModel {
  std::string_view name;
  std::string_view revision;
  std::array<PinnedFile, 3> files;
  std::string_view difference;  ///< Its file in model/tuned.
  std::string_view flag;        ///< The two ways to name another folder.
  std::string_view variable;

  const PinnedFile& weights() const { return files.back(); }

  /// Under $HF_HUB_CACHE, else $HF_HOME/hub, else the user's cache. It may not exist yet.
  Path snapshot() const;
};

inline constexpr PinnedFile kPinnedVocabulary{
    "vocab.txt", 231'508, "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3",
    "fb140275c155a9c7c5a3b3e0e77a9e839594a938"};

inline constexpr PinnedModel kPinnedEncoder{
    "sentence-transformers/all-MiniLM-L6-v2",
    "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    {PinnedFile{"config.json", 612,
                "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41",
                "72b987fd805cfa2b58c4c8c952b274a11bfd5a00"},
     kPinnedVocabulary,
     PinnedFile{"model.safetensors", 90'868'376,
                "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"}},
    "difference.safetensors",
    "--model",
    "DECANT_MODEL"};

inline constexpr PinnedModel kPinnedReranker{
    "cross-encoder/ms-marco-MiniLM-L6-v2",
    "233902d25c440f23af6f7d6e94d2946bac0bee0a",
    {PinnedFile{"config.json", 794,
                "380e02c93f431831be65d99a4e7e5f67c133985bf2e77d9d4eba46847190bacc",
                "88bc4f74b33a2073abc9a66cb532b889448ac3ed"},
     kPinnedVocabulary,
     PinnedFile{"model.safetensors", 90'870'598,
                "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae"}},
    "reranker.safetensors",
    "--reranker",
    "DECANT_RERANKER"};

/// Only for applications that speak another language than English.
inline constexpr PinnedModel kPinnedMultilingual{
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    {PinnedFile{"config.json", 645,
                "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e",
                "c06d5b49495f044e6380e68a60538be17a6bd5d1"},
     PinnedFile{"sentencepiece.bpe.model", 5'069'051,
                "cfc8146abe2a0488e9e2a0c56de7952f7c11ab059eca145a0a727afce0db2865"},
     PinnedFile{"model.safetensors", 470'641'600,
                "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b"}},
    "multilingual.safetensors",
    "--multilingual",
    "DECANT_MULTILINGUAL"};

}  // namespace decant
