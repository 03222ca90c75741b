// A model's sizes and its tokenizer's settings, from the JSON files beside its weights.
#pragma once

#include "base/files.hpp"

namespace decant::bert {

struct Config {
  size_t width = 0;
  size_t inner_width = 0;
  size_t layers = 0;
  size_t heads = 0;
  size_t vocabulary = 0;
  size_t positions = 0;
  size_t token_types = 0;
  float epsilon = 0;
  bool lower_case = true;
  bool strip_accents = true;
};

/// Refuses a model that this encoder would run wrongly.
Result<Config> read_config(const Path& model_dir);

/// The `bad_model` error for a fault in one of a model's files.
Error bad_model(const Path& file, std::string_view fault);

}  // namespace decant::bert
