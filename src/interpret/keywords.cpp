#include "interpret/keywords.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.hpp"
#include "language/words.hpp"

namespace decant {

namespace {

std::set<std::string> stems_in(std::string_view text) {
  std::set<std::string> stems;
  for (const std::string& word : words_of(text)) {
    stems.insert(stem(word));
  }
  return stems;
}

}  // namespace

Keywords::Keywords(const std::vector<Candidate>& candidates) {
  for (size_t i = 0; i < candidates.size(); ++i) {
    const Candidate& candidate = candidates[i];
    for (const std::string& sentence : candidate.sentences) {
      for (const std::string& key : stems_in(sentence)) {
        users_[key][i] += 1 / static_cast<float>(candidate.sentences.size());
      }
    }
    const auto name = stems_in(candidate.shape ? name_as_words(candidate.shape->name) : "");
    names_.emplace_back(name.begin(), name.end());
  }
  for (auto& [key, users] : users_) {
    float sum = 0;
    for (const auto& [user, use] : users) {
      sum += use;
    }
    for (auto& [user, use] : users) {
      use /= sum;
    }
  }
}

std::vector<Overlap> Keywords::overlaps(std::string_view text) const {
  const auto count = static_cast<float>(names_.size());
  const std::set<std::string> said = stems_in(text);
  const float length = std::sqrt(static_cast<float>(said.size())) * std::log1p(count);
  std::vector<Overlap> all(names_.size());
  float total = 0;
  for (const std::string& key : said) {
    const auto found = users_.find(key);
    if (found == users_.end()) {
      total += std::log1p(count);
      continue;
    }
    const float rarity = std::log1p(count / static_cast<float>(found->second.size()));
    total += rarity;
    for (const auto& [user, use] : found->second) {
      all[user].share += rarity;
      all[user].evidence += std::log1p(count * use) / length;
    }
  }
  for (size_t i = 0; i < all.size(); ++i) {
    all[i].share /= total > 0 ? total : 1;
    for (const std::string& key : names_[i]) {
      all[i].name += said.contains(key) ? 1 / static_cast<float>(names_[i].size()) : 0;
    }
  }
  return all;
}

}  // namespace decant
