#include <gmock/gmock.h>

#include <random>

#include "tests/encoder/reference.hpp"
#include "tests/support/model.hpp"

namespace decant {
namespace {

Tokenized tokenized(std::string_view text) {
  Tokenized read;
  test_encoder().tokenize(text, read);
  return read;
}

Value ids_of(std::string_view text) {
  Array ids;
  for (const WordPiece& token : tokenized(text).tokens) {
    ids.emplace_back(token.id);
  }
  return ids;
}

Strings cut(const std::string& text, const auto& spans) {
  Strings pieces;
  pieces.reserve(spans.size());
  for (const auto& span : spans) {
    pieces.push_back(text.substr(span.begin, span.end - span.begin));
  }
  return pieces;
}

TEST(Tokenizer, GivesTheReferencesIds) {
  const Array cases = reference_lines("tokens.jsonl");
  ASSERT_GT(cases.size(), 60);
  for (const Value& expected : cases) {
    EXPECT_EQ(ids_of(expected["text"].text()), expected["ids"]) << expected["text"];
  }
}

TEST(Tokenizer, PointsIntoTheTextAsItWasGiven) {
  const std::string text = "  CAFÉS, cafe\u0301 $7.50 外套🙂";
  EXPECT_EQ(cut(text, tokenized(text).words),
            (Strings{"CAFÉS", ",", "cafe\u0301", "$", "7", ".", "50", "外", "套", "🙂"}));
  EXPECT_EQ(cut("Émbeddings", tokenized("Émbeddings").tokens),
            (Strings{"", "Ém", "bed", "ding", "s", ""}));
}

TEST(Tokenizer, ReadsATypedMarkerAsPlainText) {
  EXPECT_EQ(ids_of("a [SEP] b"), ids_of("a [ sep ] b"));
}

TEST(Tokenizer, SkipsBytesThatAreNotUtf8) {
  EXPECT_EQ(ids_of("wo\xFFol \xE2\x82"), ids_of("wool"));
}

TEST(Tokenizer, SaysWhenItCutTheText) {
  const std::string full(test_encoder().max_tokens() - 2, '!');
  EXPECT_FALSE(tokenized(full + " ").truncated);
  EXPECT_TRUE(tokenized(full + "a").truncated);
  EXPECT_EQ(ids_of(full + "a"), ids_of(full));
}

TEST(Tokenizer, KnowsWholeWords) {
  for (const char* word : {"jacket", "Jacket", "café", "80"}) {
    EXPECT_TRUE(test_encoder().knows_word(word)) << word;
  }
  for (const char* word : {"jaket", "rain jacket", "", "🙂", "##ing"}) {
    EXPECT_FALSE(test_encoder().knows_word(word)) << word;
  }
}

TEST(Tokenizer, PutsEveryTokenOfAnyBytesInOneWord) {
  const Strings scraps{"a",  "Zq",   " ",      ".",    "é",        "\u0301",
                       "한", "外",   "🙂",     "\xFF", "\xE2\x82", std::string(60, 'x'),
                       "≠",  "\x01", "\u200b", "##"};
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    std::string text;
    for (size_t left = random() % 600; left > 0; --left) {
      text += scraps[random() % scraps.size()];
    }
    const Tokenized read = tokenized(text);
    ASSERT_LE(read.tokens.size(), test_encoder().max_tokens());
    size_t next_token = 1;
    size_t last_end = 0;
    for (const EncodedWord& word : read.words) {
      ASSERT_EQ(word.first_token, next_token);
      ASSERT_TRUE(last_end <= word.begin && word.begin < word.end && word.end <= text.size());
      next_token += word.token_count;
      last_end = word.end;
    }
    ASSERT_EQ(next_token + 1, read.tokens.size());
  }
}

}  // namespace
}  // namespace decant
