#include "app/model.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <future>

#include "tests/support/mock_http.hpp"
#include "tests/support/model.hpp"

namespace decant {
namespace {

using testing::HasSubstr;

/// A hub that serves the real files through a redirect, as Hugging Face's does, and an empty cache.
class ModelFetch : public testing::Test {
 protected:
  std::string answer(const MockHttp::Request& request) const {
    const std::string name = Path(request.target).filename();
    if (request.target.ends_with(
            fmt::format("/{}/resolve/{}/{}", kPinnedEncoder.name, kPinnedEncoder.revision, name))) {
      return http_reply(302, "Found elsewhere", fmt::format("Location: /cdn/{}\r\n", name));
    }
    std::string reply = http_reply(200, must(read_bytes(real_ / name)));
    return name == "vocab.txt" && spoil_ ? spoil_(reply) : reply;
  }

  /// Spares a test the download of the weights.
  void cache_the_weights() const {
    create_directories(kPinnedEncoder.snapshot());
    create_symlink(canonical(real_ / kPinnedEncoder.weights().name),
                   kPinnedEncoder.snapshot() / kPinnedEncoder.weights().name);
  }

  Path real_ = test_model_dir();
  std::function<std::string(const std::string&)> spoil_;
  Scratch home_;
  MockHttp hub_{[this](const MockHttp::Request& request) { return answer(request); }};
  ScopedVariable variables_[5]{{"HF_HOME", home_.path()},
                               {"HF_ENDPOINT", hub_.url("/")},
                               {"HF_HUB_CACHE", ""},
                               {"HF_HUB_OFFLINE", ""},
                               {"DECANT_MODEL", ""}};
};

TEST_F(ModelFetch, FillsTheHubsCacheOnceEvenWhenTwoStartTogether) {
  EXPECT_EQ(find_model(kPinnedEncoder, {}).error().code, "no_model");
  auto rival = std::async(std::launch::async, [] { return fetch_model(kPinnedEncoder, {}); });
  std::vector<uint64_t> steps;
  const Path folder = must(fetch_model(kPinnedEncoder, [&](uint64_t received, uint64_t total) {
    EXPECT_EQ(total, kPinnedEncoder.weights().size);
    steps.push_back(received);
  }));
  EXPECT_EQ(must(rival.get()), folder);
  EXPECT_TRUE(std::ranges::is_sorted(steps));
  EXPECT_THAT(steps, testing::Contains(kPinnedEncoder.weights().size));

  const Path repository = home_.path() / "hub/models--sentence-transformers--all-MiniLM-L6-v2";
  EXPECT_EQ(folder, repository / "snapshots" / kPinnedEncoder.revision);
  EXPECT_EQ(read_symlink(folder / kPinnedEncoder.weights().name),
            Path("../../blobs") / kPinnedEncoder.weights().blob());
  EXPECT_EQ(must(find_model(kPinnedEncoder, {})), folder);
  EXPECT_EQ(must(Encoder::load(folder, home_.path()))->fingerprint(),
            must(Encoder::load(real_))->fingerprint());

  const size_t asked = hub_.requests().size();
  must(fetch_model(kPinnedEncoder, {}));
  EXPECT_EQ(hub_.requests().size(), asked);
}

TEST_F(ModelFetch, KeepsNothingOfABadDownloadAndSucceedsLater) {
  cache_the_weights();
  const std::vector<std::pair<decltype(spoil_), std::string>> faults{
      {[](const std::string& reply) { return reply.substr(0, 5000); }, "bytes"},
      {[](const std::string& reply) { return reply.substr(0, reply.size() - 1) + "!"; }, "SHA-256"},
      {[](const std::string& reply) { return http_reply(200, reply); }, "SHA-256"},
      {[](const std::string&) { return http_reply(503, "busy"); }, "503"},
      {[](const std::string&) { return http_reply(302, "", "Location: vocab.txt\r\n"); },
       "redirects"}};
  for (const auto& [fault, reason] : faults) {
    spoil_ = fault;
    EXPECT_THAT(fetch_model(kPinnedEncoder, {}).error().message,
                AllOf(HasSubstr("vocab.txt"), HasSubstr(reason), HasSubstr("--model DIR")));
    EXPECT_FALSE(find_model(kPinnedEncoder, {}));
    const std::filesystem::directory_iterator blobs(kPinnedEncoder.snapshot() / "../../blobs");
    EXPECT_EQ(std::distance(begin(blobs), end(blobs)), 1) << "only config.json";
  }
  spoil_ = nullptr;
  must(fetch_model(kPinnedEncoder, {}));
  EXPECT_TRUE(find_model(kPinnedEncoder, {}));
}

TEST_F(ModelFetch, MendsADamagedFile) {
  cache_the_weights();
  const Path folder = must(fetch_model(kPinnedEncoder, {}));
  resize_file(folder / "vocab.txt", 100);
  EXPECT_THAT(find_model(kPinnedEncoder, {}).error().message, HasSubstr("vocab.txt is damaged"));
  must(fetch_model(kPinnedEncoder, {}));
  EXPECT_TRUE(find_model(kPinnedEncoder, {}));
}

TEST_F(ModelFetch, GoesThroughAProxy) {
  cache_the_weights();
  const MockHttp proxy([this](const MockHttp::Request& request) { return answer(request); });
  const ScopedVariable variables[]{{"http_proxy", proxy.url()}, {"no_proxy", ""}, {"NO_PROXY", ""}};
  must(fetch_model(kPinnedEncoder, {}));
  EXPECT_THAT(proxy.requests().at(0).target, testing::StartsWith(hub_.url()));
  EXPECT_TRUE(hub_.requests().empty());
}

TEST_F(ModelFetch, AsksNobodyWhenOffline) {
  const ScopedVariable offline("HF_HUB_OFFLINE", "1");
  EXPECT_THAT(fetch_model(kPinnedEncoder, {}).error().message,
              AllOf(HasSubstr("HF_HUB_OFFLINE"), HasSubstr("decant model")));
  EXPECT_TRUE(hub_.requests().empty());
}

TEST_F(ModelFetch, PrefersAChosenFolderAndSaysWhatItLacks) {
  EXPECT_EQ(must(find_model(kPinnedEncoder, real_)), real_);
  const ScopedVariable chosen("DECANT_MODEL", real_);
  EXPECT_EQ(must(find_model(kPinnedEncoder, {})), real_);
  home_.write("config.json", "{}");
  const Error error = find_model(kPinnedEncoder, home_.path()).error();
  EXPECT_EQ(error.code, "bad_model");
  EXPECT_THAT(error.message, HasSubstr("vocab.txt is missing"));
}

}  // namespace
}  // namespace decant
