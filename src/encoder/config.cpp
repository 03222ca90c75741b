#include "encoder/config.hpp"

#include <fmt/core.h>

#include "base/json.hpp"
#include "encoder/kernels/kernel.hpp"

namespace decant::bert {

namespace {

Result<Value> read_settings(const Path& file) {
  Result<Value> settings = parse_json(TRY(read_text(file)));
  if (!settings) {
    return bad_model(file, settings.error().message);
  }
  return settings;
}

Result<> check_architecture(const Path& file, const Value& settings) {
  for (const auto& [key, supported] : {std::pair{"model_type", "bert"},
                                       {"hidden_act", "gelu"},
                                       {"position_embedding_type", "absolute"}}) {
    if (!settings[key].is_null() && settings[key].text() != supported) {
      return bad_model(file, fmt::format("{} is {}, and only \"{}\" is supported", key,
                                         to_json(settings[key]), supported));
    }
  }
  return {};
}

}  // namespace

Error bad_model(const Path& file, std::string_view fault) {
  return {"bad_model", fmt::format("{}: {}", file.string(), fault)};
}

Result<Config> read_config(const Path& model_dir) {
  const Path file = model_dir / "config.json";
  const Value settings = TRY(read_settings(file));
  TRY(check_architecture(file, settings));
  const auto size = [&](std::string_view key, int64_t least, int64_t most) -> Result<size_t> {
    const Value& value = settings[key];
    if (!value.is<int64_t>() || value.integer() < least || value.integer() > most) {
      return bad_model(file,
                       fmt::format("{} must be a whole number from {} to {}", key, least, most));
    }
    return static_cast<size_t>(value.integer());
  };
  Config config;
  config.width = TRY(size("hidden_size", 1, 1 << 14));
  config.inner_width = TRY(size("intermediate_size", 1, 1 << 16));
  config.layers = TRY(size("num_hidden_layers", 1, 256));
  config.heads = TRY(size("num_attention_heads", 1, 512));
  config.vocabulary = TRY(size("vocab_size", 1, 1 << 24));
  config.positions = TRY(size("max_position_embeddings", 3, 1 << 20));
  config.token_types = TRY(size("type_vocab_size", 1, 256));
  const double epsilon = settings["layer_norm_eps"].number();
  config.epsilon = static_cast<float>(epsilon > 0 ? epsilon : 1e-12);
  if (config.width % (config.heads * kBlock) != 0 || config.inner_width % kBlock != 0) {
    return bad_model(file, fmt::format("intermediate_size, and hidden_size for each attention "
                                       "head, must be multiples of {}",
                                       kBlock));
  }

  std::error_code unknown;
  if (const Path tokenizer = model_dir / "tokenizer_config.json"; exists(tokenizer, unknown)) {
    const Value chosen = TRY(read_settings(tokenizer));
    const auto flag = [&](std::string_view key, bool otherwise) {
      return chosen[key].is_null() ? otherwise : chosen[key].truthy();
    };
    config.lower_case = flag("do_lower_case", true);
    config.strip_accents = flag("strip_accents", config.lower_case);
  }
  return config;
}

}  // namespace decant::bert
