#include <gmock/gmock.h>

#include <cstdlib>
#include <numeric>

#include "tests/encoder/reference.hpp"
#include "tests/support/model.hpp"
#include "tests/support/scoped_variable.hpp"

namespace {
thread_local size_t allocations = 0;
}

// Out of line, or GCC sees `free` paired with `new` and warns.
[[gnu::noinline]] void* operator new(size_t size) {
  ++allocations;
  return std::malloc(size);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
  std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, size_t /*size*/) noexcept {
  std::free(memory);
}

namespace decant {
namespace {

double cosine_to(const Embedding& vector, const Array& expected) {
  return std::inner_product(vector.begin(), vector.end(), expected.begin(), 0.0, std::plus(),
                            [](float a, const Value& b) { return a * b.number(); });
}

void expect_close_on_every_kernel(const Path& model, const Path& cache, const Path& reference) {
  const Array cases = reference_lines(reference);
  for (const std::string& kernel : runnable_kernels()) {
    const auto encoder = must(Encoder::load(model, cache, kernel));
    double total = 0;
    for (const Value& expected : cases) {
      ASSERT_EQ(encoder->width(), expected["vector"].array().size());
      const double cosine =
          cosine_to(encoder->embed(expected["text"].text()), expected["vector"].array());
      EXPECT_THAT(cosine, testing::AllOf(testing::Gt(0.985), testing::Lt(1.001)))
          << kernel << ": " << expected["text"];
      total += cosine;
    }
    EXPECT_GT(total / static_cast<double>(cases.size()), 0.998) << kernel;
  }
}

void copy_model_to(const Scratch& folder) {
  for (const PinnedFile& file : kPinnedEncoder.files) {
    copy_file(test_model_dir() / file.name, folder.path() / file.name);
  }
}

TEST(Encoder, StaysCloseToTheModelThatPyTorchTuned) {
  expect_close_on_every_kernel(test_model_dir(), cache_folder(), "tuned.jsonl");
}

TEST(Encoder, TunesThePinnedWeightsWhereverTheyLie) {
  const Scratch folder;
  copy_model_to(folder);
  const auto copy = must(Encoder::load(folder.path(), folder.path()));
  EXPECT_EQ(copy->embed("we won't be coming"), test_encoder().embed("we won't be coming"));
  EXPECT_EQ(copy->fingerprint(), test_encoder().fingerprint());
}

TEST(Encoder, RunsAnyOtherWeightsAsPublished) {
  const Scratch folder;
  copy_model_to(folder);
  std::string weights = must(read_bytes(folder.path() / kPinnedEncoder.weights().name));
  weights[weights.size() - sizeof(float)] ^= 1;  // The last bit of the last weight.
  must(write_file(folder.path() / kPinnedEncoder.weights().name, weights));
  expect_close_on_every_kernel(folder.path(), folder.path(), "embeddings.jsonl");
}

TEST(Encoder, GivesTheSameStatesInABatchAsAlone) {
  Strings texts;
  for (const Value& line : reference_lines("tokens.jsonl")) {
    texts.push_back(line["text"].text());
  }
  std::vector<Encoding> batched(texts.size());
  test_encoder().encode_all(
      texts, [&](size_t i, const Encoding& encoding) { batched[i] = encoding; }, 3);
  Encoding alone;
  for (size_t i = 0; i < texts.size(); ++i) {
    test_encoder().encode(texts[i], alone);
    EXPECT_TRUE(alone.states == batched[i].states) << texts[i];
  }
  EXPECT_TRUE(test_encoder().embed_all({}).empty());
  EXPECT_EQ(test_encoder().embed_all(Strings{"a", "b"}).at(1), test_encoder().embed("b"));
}

TEST(Encoder, AddsContextFromTheFirstLayerOn) {
  Encoding river;
  Encoding money;
  test_encoder().encode("river bank", river);
  test_encoder().encode("savings bank", money);
  for (size_t layer = 0; layer <= test_encoder().layers(); ++layer) {
    EXPECT_EQ(std::ranges::equal(river.token_vector(layer, 2), money.token_vector(layer, 2)),
              layer == 0);
  }
}

TEST(Encoder, AllocatesNothingOnceItsBuffersHaveGrown) {
  Encoding reused;
  const size_t at_first = allocations;
  test_encoder().encode("a first sentence, which is longer than the one that comes after it",
                        reused);
  const size_t grown = allocations;
  test_encoder().encode("Crème brûlée for 2, 谢谢", reused);
  EXPECT_EQ(allocations, grown);
  EXPECT_GT(grown, at_first);
}

TEST(Encoder, RunsTheKernelThatIsAskedFor) {
  const ScopedVariable portable("DECANT_KERNEL", "portable");
  EXPECT_EQ(must(Encoder::load(test_model_dir()))->kernel(), "portable");
  const ScopedVariable unknown("DECANT_KERNEL", "abacus");
  EXPECT_THAT(Encoder::load(test_model_dir()).error().message,
              testing::ContainsRegex("abacus.*portable"));
}

}  // namespace
}  // namespace decant
