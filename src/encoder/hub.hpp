// The default model, and its place in the cache that Hugging Face's own tools share.
#pragma once

#include <array>
#include <string_view>

#include "base/files.hpp"

namespace decant {

inline constexpr std::string_view kPinnedModel = "sentence-transformers/all-MiniLM-L6-v2";
inline constexpr std::string_view kPinnedRevision = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41";

struct PinnedFile {
  std::string_view name;
  size_t size;
  std::string_view sha256;
  std::string_view blob;  ///< The hub's name for the content: git's hash, or for LFS the SHA-256.
};

inline constexpr PinnedFile kPinnedWeights{
    "model.safetensors", 90'868'376,
    "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
    "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"};

inline constexpr std::array kPinnedFiles{
    PinnedFile{"config.json", 612,
               "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41",
               "72b987fd805cfa2b58c4c8c952b274a11bfd5a00"},
    PinnedFile{"vocab.txt", 231'508,
               "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3",
               "fb140275c155a9c7c5a3b3e0e77a9e839594a938"},
    kPinnedWeights};

/// Under $HF_HUB_CACHE, else $HF_HOME/hub, else the user's cache. It may not exist yet.
Path pinned_snapshot();

}  // namespace decant
