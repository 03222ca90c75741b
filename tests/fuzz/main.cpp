// One program for every target, so that they are linked once: `fuzz --target=NAME CORPUS`.
#include <fmt/core.h>

#include <array>
#include <cstdint>
#include <cstdlib>
#include <span>

#include "base/text.hpp"
#include "tests/fuzz/targets.hpp"

namespace decant::fuzz {

namespace {

struct Target {
  std::string_view name;
  void (*run)(std::string_view input);
};

constexpr auto kTargets = std::to_array<Target>({{"types", types},
                                                 {"references", references},
                                                 {"predicates", predicates},
                                                 {"tokenizer", tokenizer},
                                                 {"safetensors", safetensors},
                                                 {"arguments", arguments},
                                                 {"sentences", sentences},
                                                 {"phrasebook", phrasebook},
                                                 {"values", values},
                                                 {"accept", accept},
                                                 {"multipart", multipart},
                                                 {"rpc", rpc},
                                                 {"smtp", smtp},
                                                 {"pages", pages},
                                                 {"annotations", annotations},
                                                 {"constructors", constructors}});

const Target* chosen = nullptr;

}  // namespace

void require(bool holds, std::string_view promise) {
  if (!holds) {
    fmt::print(stderr, "Broken promise: {}\n", promise);
    std::abort();
  }
}

extern "C" int LLVMFuzzerInitialize(int* count, char*** words) {
  constexpr std::string_view kFlag = "--target=";
  for (const std::string_view word : std::span(*words, *count)) {
    if (word.starts_with(kFlag)) {
      chosen = named(kTargets, word.substr(kFlag.size()));
    }
  }
  if (!chosen) {
    fmt::print(stderr, "--target=NAME must name one of the files in tests/fuzz/seeds\n");
    std::exit(2);
  }
  // What a target loads once counts neither as an input's time nor as its coverage.
  chosen->run("");
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  chosen->run({reinterpret_cast<const char*>(bytes), size});
  return 0;
}

}  // namespace decant::fuzz
