#include "interpret/joints.hpp"

#include <algorithm>
#include <cmath>

#include "encoder/encoding.hpp"
#include "interpret/fitted.hpp"
#include "language/assent.hpp"
#include "language/sentence.hpp"
#include "language/words_literal.hpp"

namespace decant {

namespace {

/// Each is one more pass of the encoder.
constexpr size_t kMostRequests = 5;
constexpr size_t kMostJoints = 24;
/// The tokens on either side of a joint that stand for the clause there.
constexpr size_t kClauseTokens = 5;

/// Appends the mean of a layer's vectors for the tokens `from` up to `to`, at unit length.
void append_tokens(std::vector<float>& features, const Encoding& encoding, size_t layer,
                   size_t from, size_t to) {
  features.resize(features.size() + encoding.width);
  const auto mean = std::span(features).last(encoding.width);
  for (size_t token = from; token < std::min(to, encoding.tokens.size()); ++token) {
    add_scaled(mean, encoding.token_vector(layer, token), 1);
  }
  set_length(mean, 1);
}

/// The joint is the tokens `from` up to `to`.
std::vector<float> joint_features(const Encoding& encoding, size_t from, size_t to) {
  const size_t middle = encoding.layers / 2;
  const size_t late = encoding.layers - 1;
  std::vector<float> features;
  append_tokens(features, encoding, middle, from, to);
  append_tokens(features, encoding, late, from, to);
  append_tokens(features, encoding, middle, from - 1, from);
  append_tokens(features, encoding, middle, to, to + 1);
  append_tokens(features, encoding, middle, to + 1, to + 2);
  append_tokens(features, encoding, middle, from - std::min(from, kClauseTokens), from);
  append_tokens(features, encoding, middle, to, to + kClauseTokens);
  return features;
}

/// "…and my passes" shares the verb before it, and may still ask for another shape.
bool names_second_list(std::string_view text, size_t joint) {
  constexpr size_t kLongest = 7;
  const Sentence words(text.substr(joint));
  const Sentence before(text.substr(0, joint));
  const bool shows = before.phrase_at(skip_preamble(before), "requests.opening"_words) > 0 &&
                     !before.says_any("requests.comparing"_words);
  const size_t at = words[0] == "," ? 1 : 0;
  return words.size() <= kLongest && words.is(at, "grammar.and"_words) &&
         (words.is(at + 1, "requests.second_list"_words) ||
          words.says_any("requests.adding"_words) ||
          (shows && words.is(at + 1, "grammar.articles"_words)));
}

/// "…and tell me what it costs", "…and which bus goes there".
bool opens_further_request(std::string_view text, Bytes joint) {
  const Sentence link(text.substr(joint.begin, joint.end - joint.begin));
  const Sentence before(text.substr(0, joint.begin));
  // After a full stop, only what was itself an order or held a value is a request of its own.
  const bool follows_order =
      link[0] == "." && (before.phrase_at(skip_preamble(before), "requests.commands"_words) > 0 ||
                         before.is(skip_preamble(before), "requests.placing"_words));
  return (link.says_any("requests.linking"_words) || follows_order) &&
         Sentence(text.substr(joint.end)).phrase_at(0, "requests.further"_words) > 0;
}

/// The word after the run of joints that starts there. A mark inside a token, as in "3-4" or
/// "J.Smith", joins nothing.
size_t end_of_joint(const Sentence& sentence, size_t at) {
  if (sentence.word(at).joined && sentence.word(at + 1).joined && sentence[at] != "," &&
      !sentence.is(at + 1, Word::Kind::mark)) {
    return at;
  }
  while (const size_t length = sentence.phrase_at(at, "requests.joint"_words)) {
    at += length;
  }
  return at;
}

}  // namespace

std::vector<Joint> find_joints(std::string_view text, const Encoding& encoding) {
  const Sentence sentence(text);
  const auto token_at = [&](size_t byte) {
    const auto& tokens = encoding.tokens;
    size_t token = 1;
    while (token + 1 < tokens.size() && tokens[token].begin < byte) {
      ++token;
    }
    return token;
  };
  std::vector<Joint> joints;
  for (size_t at = end_of_joint(sentence, 0);
       at < sentence.size() && joints.size() < kMostJoints;) {
    const size_t end = end_of_joint(sentence, at);
    if (end > at && end < sentence.size()) {
      const Bytes bytes{sentence.word(at).begin, sentence.word(end - 1).end};
      joints.push_back(
          {bytes, joint_features(encoding, token_at(bytes.begin), token_at(bytes.end))});
    }
    at = std::max(end, at + 1);
  }
  return joints;
}

std::vector<ClauseBytes> split_requests(std::string_view text, const Encoding& encoding,
                                        bool reads) {
  std::vector<ClauseBytes> clauses{{{0, text.size()}}};
  for (const Joint& joint : find_joints(text, encoding)) {
    const float logit = fitted().boundaries.run(joint.features)[0];
    float certainty = 1 / (1 + std::exp(-logit));
    if ((reads && names_second_list(text, joint.begin)) || opens_further_request(text, joint) ||
        (text[joint.begin] == '?' && text.ends_with('?'))) {
      certainty = std::max(certainty, fitted().boundary);
    }
    if (certainty >= fitted().boundary && clauses.size() < kMostRequests) {
      // A question keeps its mark.
      const size_t end = joint.begin + (text[joint.begin] == '?' ? 1 : 0);
      clauses.back().end = text.find_last_not_of(' ', end - 1) + 1;
      clauses.push_back({{text.find_first_not_of(' ', joint.end), text.size()}, certainty});
    }
  }
  return clauses.size() > 1 ? clauses : std::vector<ClauseBytes>();
}

}  // namespace decant
