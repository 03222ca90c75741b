// Finds the listed words that typed ones are forms, compounds or typos of.
#include <algorithm>

#include "base/text.hpp"
#include "language/phrasebook/phrasebook.hpp"
#include "language/words.hpp"

namespace decant {

namespace {

/// Shorter words are too near to others.
constexpr size_t kLeastInflected = 4;
constexpr size_t kLeastMended = 5;
constexpr size_t kLeastPart = 3;
constexpr size_t kMostParts = 3;
constexpr size_t kLongestCompound = 48;

size_t shared_start(std::string_view one, std::string_view other) {
  return std::ranges::mismatch(one, other).in1 - one.begin();
}

}  // namespace

bool Phrasebook::find_base(TypedWord& token) const {
  const std::string& word = token.folded;
  for (const std::string& ending : plurals_) {
    const auto bare = word.size() >= ending.size() + 2 && word.ends_with(ending)
                          ? words_.find(word.substr(0, word.size() - ending.size()))
                          : words_.end();
    if (bare != words_.end() && bare->second.is_thing && bare->first.size() > token.base.size() &&
        (bare->first.size() >= kLeastPart || !knows(word))) {
      token.base = bare->first;
      token.is_plural = true;
    }
  }
  const auto listed = words_.find(word);
  const bool is_listed = listed != words_.end();
  const auto forms = !token.base.empty() || (is_listed && listed->second.stands_alone) ||
                             word.size() < kLeastInflected
                         ? by_stem_.end()
                         : by_stem_.find(stem(token.lower));
  if (forms != by_stem_.end() && forms->first.size() >= kLeastPart) {
    token.base = std::ranges::max(forms->second, {}, [&](const std::string& form) {
      return std::tuple(words_.at(form).stands_alone, shared_start(form, word), -std::ssize(form));
    });
  }
  return is_listed || !token.base.empty();
}

/// Empty unless every part is known. The last part, which says what the thing is, is the longest.
std::vector<TypedWord> Phrasebook::split_compound(const TypedWord& token, size_t most_parts) const {
  const std::string& word = token.folded;
  const auto part_of = [&](std::string text) {
    TypedWord part = token;
    part.lower = part.folded = std::move(text);
    part.known = TypedWord::Known::as_compound;
    return part;
  };
  const auto is_thing = [&](const std::string& key) {
    const auto listed = words_.find(key);
    return listed != words_.end() && listed->second.is_thing;
  };
  for (size_t parts = 2; parts <= most_parts; ++parts) {
    for (size_t cut = kLeastPart; cut + kLeastPart <= word.size(); ++cut) {
      const std::string_view front = std::string_view(word).substr(0, cut);
      const auto link = std::ranges::find_if(links_, [&](const std::string& one) {
        return cut >= one.size() + kLeastPart && front.ends_with(one) &&
               is_thing(word.substr(0, cut - one.size()));
      });
      if (link == links_.end()) {
        continue;
      }
      TypedWord last = part_of(word.substr(cut));
      if (parts == 2 && !find_base(last) && cut >= kLeastMended) {
        last.base = misspelt_word(last.folded);
      }
      const bool ends = parts == 2 && (is_thing(last.folded) || is_thing(last.base));
      std::vector<TypedWord> rest = ends ? std::vector{last} : split_compound(last, parts - 1);
      if (!rest.empty()) {
        rest.insert(rest.begin(), part_of(word.substr(0, cut - link->size())));
        return rest;
      }
    }
  }
  return {};
}

void Phrasebook::recognise(std::vector<TypedWord>& tokens) const {
  std::vector<TypedWord> read;
  for (TypedWord& token : tokens) {
    std::vector<TypedWord> parts;

    if (!token.is_word() || token.known != TypedWord::Known::no) {
      // It stays as it is.
    } else if (TypedWord inflected = token; find_base(inflected)) {
      const bool is_listed = knows(token.folded);
      inflected.known =
          is_listed || inflected.is_plural ? TypedWord::Known::as_word : TypedWord::Known::by_stem;
      token = looks_like_name(token) && inflected.known == TypedWord::Known::by_stem ? token
                                                                                     : inflected;
    } else if (token.folded.size() <= kLongestCompound) {
      parts = split_compound(token, kMostParts);
    }
    if (parts.empty()) {
      read.push_back(std::move(token));
    }
    std::ranges::move(parts, std::back_inserter(read));
  }
  tokens = std::move(read);
}

void Phrasebook::mend_typos(std::vector<TypedWord>& tokens) const {
  for (TypedWord& token : tokens) {
    const std::string& word = token.folded;
    if (!token.is_word() || token.known != TypedWord::Known::no || looks_like_name(token)) {
      continue;
    }
    token.base = misspelt_word(word);
    for (const std::string& ending : plurals_) {
      if (token.base.empty() && word.ends_with(ending)) {
        token.base = misspelt_word(word.substr(0, word.size() - ending.size()));
        token.is_plural = !token.base.empty();
      }
    }
    token.known = token.base.empty() ? TypedWord::Known::no : TypedWord::Known::as_typo;
  }
}

/// The longest listed word that is one letter away. Empty if there is none.
std::string Phrasebook::misspelt_word(const std::string& word) const {
  std::string found;
  for (auto listed = words_.lower_bound(word.substr(0, 1));
       word.size() >= kLeastMended && listed != words_.end() && listed->first[0] == word[0];
       ++listed) {
    const std::string& meant = listed->first;
    if (std::abs(std::ssize(meant) - std::ssize(word)) <= 1 && meant.size() >= kLeastMended &&
        meant.size() > found.size() && edit_distance(word, meant) == 1) {
      found = meant;
    }
  }
  return found;
}

}  // namespace decant
