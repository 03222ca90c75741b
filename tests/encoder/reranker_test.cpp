#include <gmock/gmock.h>

#include <cmath>

#include "tests/encoder/reference.hpp"
#include "tests/support/model.hpp"

namespace decant {
namespace {

/// The logits run from about -12 to 10.
void expect_logits(const Reranker& reranker, const char* column) {
  const Array cases = reference_lines("pairs.jsonl");
  double total = 0;
  for (const Value& pair : cases) {
    const double logit = reranker.score({pair["question"].text(), pair["passage"].text()});
    EXPECT_NEAR(logit, pair[column].number(), 0.9) << pair;
    total += std::abs(logit - pair[column].number());
  }
  EXPECT_LT(total / static_cast<double>(cases.size()), 0.3);
}

TEST(Reranker, StaysCloseToPyTorchOnEveryKernel) {
  for (const std::string& kernel : runnable_kernels()) {
    SCOPED_TRACE(kernel);
    expect_logits(*must(Reranker::load(test_reranker_dir(), cache_folder(), kernel)), "tuned");
  }
}

TEST(Reranker, RunsAnyOtherWeightsAsPublished) {
  const Scratch folder;
  for (const PinnedFile& file : kPinnedReranker.files) {
    copy_file(test_reranker_dir() / file.name, folder.path() / file.name);
  }
  std::string weights = must(read_bytes(folder.path() / "model.safetensors"));
  weights[weights.size() - sizeof(float)] ^= 1;  // The last bit of the last weight.
  expect_logits(*must(Reranker::load(folder.write("model.safetensors", weights).parent_path(),
                                     folder.path())),
                "published");
}

TEST(Reranker, ReadsABoundedPairAndRefusesAModelWithNoClassifier) {
  const std::string endless(100'000, '?');
  EXPECT_EQ(shared_test_reranker()->count_tokens({endless, endless}), 115);
  EXPECT_TRUE(std::isfinite(shared_test_reranker()->score({"", "\xFF"})));
  EXPECT_THAT(Reranker::load(test_model_dir()).error().message, testing::HasSubstr("classifier"));
}

}  // namespace
}  // namespace decant
