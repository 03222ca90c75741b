// What the encoder parses: sentences, and a model's weights.
#include "tests/support/model.hpp"

#include "base/text.hpp"
#include "encoder/safetensors.hpp"
#include "tests/fuzz/targets.hpp"

namespace decant::fuzz {

namespace {

/// The fuzzer could seldom keep a header's length right by itself.
std::string tensor_file(std::string_view input) {
  const uint64_t length = input.find('\t');
  if (length == input.npos) {
    return std::string(input);
  }
  return std::string(reinterpret_cast<const char*>(&length), sizeof length)
      .append(input.substr(0, length))
      .append(input.substr(length + 1));
}

}  // namespace

void tokenizer(std::string_view input) {
  static Tokenized read;
  test_encoder().tokenize(input, read);
  require(read.tokens.size() >= 2 && read.tokens.size() <= test_encoder().max_tokens(),
          "there are two markers, and no more tokens than the model takes");
  uint32_t next_token = 1;
  uint32_t last_begin = 0;
  for (const EncodedWord& word : read.words) {
    require(word.first_token == next_token && word.token_count > 0, "words share out the tokens");
    require(last_begin <= word.begin && word.begin < word.end && word.end <= input.size(),
            "words are in order, and within the text");
    require(!valid_utf8(input) || valid_utf8(input.substr(word.begin, word.end - word.begin)),
            "no character is cut");
    for (const WordPiece& piece : std::span(read.tokens).subspan(next_token, word.token_count)) {
      require(word.begin <= piece.begin && piece.begin < piece.end && piece.end <= word.end,
              "a token lies within its word");
    }
    next_token += word.token_count;
    last_begin = word.begin;
  }
  require(next_token + 1 == read.tokens.size(), "every token but the markers is in a word");
}

void safetensors(std::string_view input) {
  static const Scratch folder;
  const auto file = bert::Safetensors::open(folder.write("model.safetensors", tensor_file(input)));
  if (!file) {
    return;
  }
  for (const std::vector<size_t>& shape : {std::vector<size_t>{2}, {2, 3}}) {
    const Result<bert::Tensor> tensor = file->tensor("weight", shape);
    if (!tensor) {
      continue;
    }
    // AddressSanitizer does not watch the edges of a mapped file.
    require(file->bytes().begin() <= tensor->bytes.begin() &&
                tensor->bytes.end() <= file->bytes().end(),
            "a tensor lies within its file");
    const size_t element = tensor->type == bert::Tensor::Type::f32 ? 4 : 2;
    require(tensor->bytes.size() == tensor->rows * tensor->columns * element,
            "a tensor has bytes for all its rows");
    std::vector<float> row(shape.back());
    for (size_t i = 0; i < tensor->rows; ++i) {
      tensor->read_row(i, row.data());
    }
  }
}

}  // namespace decant::fuzz
