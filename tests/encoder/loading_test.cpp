#include <gmock/gmock.h>

#include <bit>
#include <cmath>
#include <random>

#include "base/json.hpp"
#include "encoder/encoder.hpp"
#include "tests/support/scratch.hpp"

namespace decant {
namespace {

/// A BERT of other sizes than the default's, whose random weights are exact in every float type.
struct TinyModel {
  Record config{{"hidden_size", 64},      {"intermediate_size", 96},
                {"num_hidden_layers", 1}, {"num_attention_heads", 1},
                {"vocab_size", 6},        {"max_position_embeddings", 8},
                {"type_vocab_size", 2}};
  std::string type = "F32";
  std::string prefix;
  unsigned seed = 1;
  float factor = 1;

  std::string tensors() const {
    Record header;
    std::string data;
    std::mt19937 random(seed);
    const auto add = [&](const std::string& name, const Array& shape) {
      const size_t begin = data.size();
      const int64_t count = shape[0].integer() * (shape.size() == 2 ? shape[1].integer() : 1);
      for (int64_t i = 0; i < count; ++i) {
        data += bytes_of(factor * (static_cast<float>(random() % 64) - 31.5F) / 128);
      }
      header.set(
          prefix + name,
          Record{{"dtype", type}, {"shape", shape}, {"data_offsets", Array{begin, data.size()}}});
    };
    const auto add_with_bias = [&](const std::string& name, const Array& shape) {
      add(name + ".weight", shape);
      add(name + ".bias", {shape[0]});
    };
    add("embeddings.word_embeddings.weight", {6, 64});
    add("embeddings.position_embeddings.weight", {8, 64});
    add("embeddings.token_type_embeddings.weight", {2, 64});
    add_with_bias("embeddings.LayerNorm", {64});
    for (const std::string part : {"self.query", "self.key", "self.value", "output.dense"}) {
      add_with_bias("encoder.layer.0.attention." + part, {64, 64});
    }
    add_with_bias("encoder.layer.0.attention.output.LayerNorm", {64});
    add_with_bias("encoder.layer.0.intermediate.dense", {96, 64});
    add_with_bias("encoder.layer.0.output.dense", {64, 96});
    add_with_bias("encoder.layer.0.output.LayerNorm", {64});
    const std::string text = to_json(header);
    return raw(uint64_t{text.size()}) + text + data;
  }

  std::string bytes_of(float value) const {
    const auto bits = std::bit_cast<uint32_t>(value);
    const uint32_t half = (bits >> 16 & 0x8000) | ((bits >> 13 & 0x3FFFF) - (112 << 10));
    return type == "F32" ? raw(bits)
                         : raw(static_cast<uint16_t>(type == "F16" ? half : bits >> 16));
  }

  static std::string raw(auto number) {
    return {reinterpret_cast<const char*>(&number), sizeof number};
  }
};

class Loading : public testing::Test {
 protected:
  void save(const TinyModel& model = {}) const {
    folder_.write("config.json", to_json(model.config));
    folder_.write("vocab.txt", "[UNK]\r\n[CLS]\r\n[SEP]\r\nhat\r\nHat\r\n##s\r\n");
    const Path weights = folder_.write("model.safetensors", model.tensors());
    // Saves can follow each other within one tick of the file system's clock.
    last_write_time(weights, last_write_time(weights) - std::chrono::seconds(++saves_));
  }
  Result<std::shared_ptr<const Encoder>> load() const {
    return Encoder::load(folder_.path(), cache_.path());
  }
  Embedding embedding() const { return must(load())->embed("hats hat"); }
  Path cache_file() const { return *std::filesystem::directory_iterator(cache_.path()); }
  void expect_fault(const std::string& pattern) const {
    const auto loaded = load();
    ASSERT_FALSE(loaded) << pattern;
    EXPECT_THAT(loaded.error().message, testing::ContainsRegex(pattern));
  }

  Scratch folder_;
  Scratch cache_;
  mutable int saves_ = 0;
};

TEST_F(Loading, TakesItsSizesFromTheConfig) {
  save();
  Encoding encoding;
  must(load())->encode("hats hats hats hats hats", encoding);
  EXPECT_EQ(encoding.tokens.size(), 8);
  EXPECT_EQ(encoding.states.size(), 2 * 8 * 64);
}

TEST_F(Loading, ReadsHalfPrecisionAndAModelSavedWithAHead) {
  save();
  const Embedding expected = embedding();
  for (const TinyModel& model : {TinyModel{.type = "F16"}, {.type = "BF16"}, {.prefix = "bert."}}) {
    save(model);
    EXPECT_EQ(embedding(), expected) << model.type;
  }
}

TEST_F(Loading, KeepsCaseWhenTheTokenizerDoes) {
  save();
  const auto uncased = must(load());
  folder_.write("tokenizer_config.json", R"({"do_lower_case": false})");
  const auto cased = must(load());
  EXPECT_EQ(uncased->embed("Hat"), uncased->embed("hat"));
  EXPECT_NE(cased->embed("Hat"), cased->embed("hat"));
  EXPECT_NE(cased->fingerprint(), uncased->fingerprint());
}

TEST_F(Loading, PacksAgainOnlyWhenTheWeightsChange) {
  save();
  const auto first = must(load());
  const auto long_ago = last_write_time(cache_file()) - std::chrono::hours(1);
  last_write_time(cache_file(), long_ago);
  EXPECT_EQ(must(load())->fingerprint(), first->fingerprint());
  EXPECT_EQ(last_write_time(cache_file()), long_ago);
  save({.seed = 2});
  EXPECT_NE(must(load())->fingerprint(), first->fingerprint());
}

TEST_F(Loading, IsUnharmedByADamagedOrUnwritableCache) {
  save();
  const Embedding expected = embedding();
  const std::string sound = must(read_bytes(cache_file()));
  std::string flipped = sound;
  flipped[sound.size() / 2] ^= 0x40;
  for (const std::string& damaged : {flipped, sound.substr(0, 100), std::string()}) {
    must(write_file(cache_file(), damaged));
    EXPECT_EQ(embedding(), expected);
    EXPECT_TRUE(must(read_bytes(cache_file())) == sound);
  }
  const Path under_a_file = folder_.path() / "config.json" / "cache";
  EXPECT_EQ(must(Encoder::load(folder_.path(), under_a_file))->embed("hats hat"), expected);
}

TEST_F(Loading, NamesTheFaultInAFile) {
  const std::string whole = TinyModel().tensors();
  const std::vector<std::array<std::string, 3>> faults{
      {"model.safetensors", "", "empty"},
      {"model.safetensors", "abc", "not a safetensors file"},
      {"model.safetensors", "<html>Not found</html>", "not a safetensors file"},
      {"model.safetensors", "version https://git-lfs.github.com/spec/v1", "git lfs pull"},
      {"model.safetensors", whole.substr(0, whole.size() - 1), "cut short"},
      {"model.safetensors", whole.substr(0, 8) + "?" + whole.substr(9), "header is damaged"},
      {"model.safetensors", TinyModel{.type = "I8"}.tensors(), "I8"},
      {"model.safetensors", TinyModel{.factor = NAN}.tensors(), "not a finite number"},
      {"vocab.txt", "hat\n", "no .UNK."},
      {"vocab.txt", "a\nb\nc\nd\ne\nf\ng\n", "more than the 6 lines"},
      {"config.json", "{", "line 1"},
      {"config.json", "[]", "hidden_size"}};
  for (const auto& [file, bytes, reason] : faults) {
    save();
    folder_.write(file, bytes);
    expect_fault(std::string(file).append(".*").append(reason));
  }
}

TEST_F(Loading, RefusesAConfigThatItWouldRunWrongly) {
  const std::vector<std::tuple<std::string, Value, std::string>> faults{
      {"model_type", "mpnet", "mpnet"},
      {"hidden_act", "relu", "relu"},
      {"num_attention_heads", 0, "num_attention_heads"},
      {"num_attention_heads", 4, "multiples of 32"},
      {"num_hidden_layers", 2, "no tensor encoder.layer.1"},
      {"hidden_size", 32, "has the shape .6,64."}};
  for (const auto& [key, value, reason] : faults) {
    TinyModel model;
    model.config.set(key, value);
    save(model);
    expect_fault(reason);
  }
}

}  // namespace
}  // namespace decant
