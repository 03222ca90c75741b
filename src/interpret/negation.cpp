#include "interpret/negation.hpp"

#include <algorithm>
#include <cctype>

#include "base/text.hpp"
#include "language/words.hpp"

namespace decant {

namespace {

/// A word in lower case without its apostrophes, or one mark of punctuation.
struct ClauseWord {
  std::string text;
  size_t begin = 0;
  size_t end = 0;
};

using ClauseWords = std::vector<ClauseWord>;

ClauseWords clause_words(std::string_view text) {
  constexpr std::string_view kCurlyApostrophe = "’";
  ClauseWords words;
  bool in_word = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    if (text.substr(at).starts_with(kCurlyApostrophe)) {
      at += kCurlyApostrophe.size() - 1;
    } else if (std::isalnum(byte) != 0) {
      if (!in_word) {
        words.push_back({"", at});
      }
      words.back().text += static_cast<char>(std::tolower(byte));
      words.back().end = at + 1;
      in_word = true;
    } else if (byte != '\'') {
      in_word = false;
      if (std::string_view(",.;:!?").find(text[at]) != std::string_view::npos) {
        words.push_back({",", at, at + 1});
      }
    }
  }
  return words;
}

bool parts_clauses(const ClauseWord& word) {
  return among(word.text, ", but just because since instead though although so");
}

/// Whether the word at `i` denies an action.
bool denies_action(const ClauseWords& words, size_t i) {
  const std::string& word = words[i].text;
  const std::string before = i > 0 ? words[i - 1].text : ",";
  const std::string after = i + 1 < words.size() ? words[i + 1].text : ",";
  if (before == "why" || before == "if" || among(after, "forget mind")) {
    return false;
  }
  if (among(word, "dont wont wouldnt shouldnt mustnt didnt never neednt")) {
    return true;
  }
  if (word == "not") {
    return among(before,
                 "do did will would should must rather better lets please i im am we were") ||
           among(after, "to yet now ready going gonna") ||
           (before == "," && after.ends_with("ing"));
  }
  if (word == "no") {
    return among(after, "need want longer") ||
           (among(before, ", please") && !among(after, ", i im no please more thanks thank wait"));
  }
  return (word == "hold" && after == "off") || (i == 0 && among(word, "stop avoid"));
}

/// The first word after the denial that names an action: past "really", "want to" and the like.
size_t denied_verb(const ClauseWords& words, size_t denial, size_t end) {
  constexpr std::string_view kFillers =
      "really actually even ever yet now quite please you me to wanna gonna longer off on think i "
      "we ill should will do go ahead and";
  constexpr std::string_view kLeadOn = "want need like wish going ready plan intend have ask";
  size_t i = denial + 1;
  for (; i < end; ++i) {
    const bool leads_on =
        among(words[i].text, kLeadOn) && i + 1 < end && among(words[i + 1].text, "to you");
    if (!leads_on && !among(words[i].text, kFillers)) {
      break;
    }
  }
  return i;
}

bool tells_of_past(const ClauseWords& words, size_t denial, std::string_view verb) {
  const std::string& word = words[denial].text;
  return word == "didnt" || (denial > 0 && words[denial - 1].text == "did") ||
         (word == "never" && verb.ends_with("ed") && !verb.ends_with("eed"));
}

}  // namespace

std::optional<Negation> find_negation(std::string_view text) {
  const ClauseWords words = clause_words(text);
  size_t denial = 0;
  while (denial < words.size() && !denies_action(words, denial)) {
    ++denial;
  }
  if (denial == words.size()) {
    return std::nullopt;
  }
  size_t first = denial;
  while (first > 0 && !parts_clauses(words[first - 1])) {
    --first;
  }
  size_t end = denial + 1;
  while (end < words.size() && !parts_clauses(words[end])) {
    ++end;
  }

  Negation negation;
  const size_t verb = denied_verb(words, denial, end);
  if (verb < end) {
    negation.verb = words[verb].text;
    negation.affirmative = text.substr(words[verb].begin, words[end - 1].end - words[verb].begin);
  }
  const size_t after = end < words.size() ? words[end].end : text.size();
  negation.rest = trim(reword(text, {{words[first].begin, after, ""}}));
  negation.unwanted = verb < end && words[verb - 1].text == "to";
  negation.past = tells_of_past(words, denial, negation.verb);
  negation.order = words[denial].text != "no" && !negation.past &&
                   std::all_of(&words[first], &words[denial], [](const ClauseWord& word) {
                     return among(word.text, "do please pls plz no wait actually oh lets better");
                   });
  return negation;
}

bool asks_by_denying(const Candidate& candidate, const Negation& negation) {
  if (negation.verb.empty()) {
    return false;
  }
  // "I don't want it removed" denies `removeFromCart`, which "I don't want it" asks for.
  std::string stem = split(name_as_words(candidate.shape->name), ' ').front();
  stem.resize(stem.size() - (stem.ends_with('e') ? 1 : 0));
  const auto names_shape = [&](const ClauseWord& word) { return word.text == stem + "ed"; };
  if (std::ranges::any_of(clause_words(negation.affirmative), names_shape)) {
    return false;
  }
  return std::ranges::any_of(candidate.sentences, [&](const std::string& sentence) {
    const auto own = find_negation(sentence);
    return own && own->verb == negation.verb && own->order == negation.order;
  });
}

}  // namespace decant
