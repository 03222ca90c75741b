#include "search/query_terms.hpp"

#include <cmath>

#include "base/text.hpp"
#include "language/words_literal.hpp"
#include "search/terms.hpp"

namespace decant {

namespace {

constexpr size_t kMostTerms = 16;
constexpr size_t kShortestPart = 3;

/// With compounds joined or split as the index has them.
Strings spelled_as_indexed(const EntityIndex& index, const Strings& words) {
  Strings spelled;
  for (size_t at = 0; at < words.size(); ++at) {
    const bool may_join = at + 1 < words.size() && !is_stop_word(words[at]);
    const std::string joined = may_join ? words[at] + words[at + 1] : "";
    const Role role = index.words.strongest(singular(joined));
    if (role >= Role::label ||
        (role == Role::prose && index.words.forms(singular(words[at + 1])).empty())) {
      spelled.push_back(joined);
      ++at;
    } else if (const Strings parts = split_compound(index, words[at]); !parts.empty()) {
      spelled.insert(spelled.end(), parts.begin(), parts.end());
    } else {
      spelled.push_back(words[at]);
    }
  }
  return spelled;
}

class QueryReader {
 public:
  QueryReader(const EntityIndex& index, const Encoder& encoder)
      : index_(index), encoder_(encoder) {}

  void read_clause(std::string_view clause) {
    excluding_ = false;
    for (const std::string& word : spelled_as_indexed(index_, terms_of(clause))) {
      if (is_stop_word(word)) {
        read_grammar(word);
      } else if (terms_.wanted.size() + terms_.unwanted.size() < kMostTerms) {
        read_term(word);
      }
    }
  }

  QueryTerms finish() && {
    std::erase(terms_.unwanted, Strings());
    terms_.mended = join(mended_, " ");
    return std::move(terms_);
  }

 private:
  void read_grammar(const std::string& word) {
    if ("search.without"_words.has(word) || (excluding_ && "search.also_without"_words.has(word))) {
      excluding_ = true;
      terms_.unwanted.emplace_back();
      return;
    }
    excluding_ = excluding_ && terms_.unwanted.back().empty();
    if (excluding_) {
      return;
    }
    if (opening_ && "search.after_verb"_words.has(word)) {
      terms_.thing.clear();
    }
    opening_ &= terms_.wanted.empty() && !"search.purpose"_words.has(word);
    mended_.push_back(word);
  }

  void read_term(const std::string& word) {
    const std::string key = key_in(index_, word, encoder_);
    if (excluding_) {
      terms_.unwanted.back().push_back(key);
      return;
    }
    const auto rows = static_cast<float>(index_.slots.size());
    const auto holding = static_cast<float>(index_.words.postings(key).size());
    terms_.wanted.push_back(
        {word, key, index_.words.forms(key), std::log(2 + rows / (3 + holding))});
    mended_.push_back(key == singular(word) ? word : key);
    if (opening_) {
      terms_.thing = "search.general"_words.has(word) ? "" : key;
    }
  }

  const EntityIndex& index_;
  const Encoder& encoder_;
  QueryTerms terms_;
  Strings mended_;
  bool opening_ = true;
  bool excluding_ = false;
};

}  // namespace

std::string key_in(const EntityIndex& index, const std::string& word, const Encoder& encoder) {
  std::string key = singular(word);
  if (!index.words.forms(key).empty() || is_real_word(word, encoder)) {
    return key;
  }
  // The last "s" of "compas" is no plural.
  std::string mended = index.words.correct(key);
  mended = mended.empty() ? index.words.correct(word) : mended;
  return mended.empty() ? key : mended;
}

Strings split_compound(const EntityIndex& index, const std::string& word) {
  if (index.words.strongest(singular(word)) >= Role::label || is_stop_word(word)) {
    return {};
  }
  for (size_t cut = kShortestPart; cut + kShortestPart <= word.size(); ++cut) {
    Strings keys{singular(word.substr(0, cut)), singular(word.substr(cut))};
    if (!index.words.rows_with(keys, Role::label, 1).empty()) {
      return keys;
    }
  }
  return {};
}

Strings QueryTerms::keys() const {
  Strings keys;
  for (const Term& term : wanted) {
    keys.push_back(term.key);
  }
  return keys;
}

std::vector<QueryTerms> QueryTerms::conjuncts() const {
  std::vector<QueryTerms> parts(1);
  auto term = wanted.begin();
  bool qualified = false;
  for (const std::string& word : split(mended, ' ')) {
    QueryTerms& part = parts.back();
    if (term != wanted.end() && (word == term->word || word == term->key)) {
      part.thing = qualified ? part.thing : term->key;
      part.wanted.push_back(*term++);
    } else if (!qualified && "search.either"_words.has(word)) {
      parts.emplace_back();
      continue;
    } else {
      qualified = qualified || !part.wanted.empty();
    }
    part.mended += part.mended.empty() ? word : " " + word;
  }
  std::erase_if(parts, [](const QueryTerms& part) { return part.wanted.empty(); });
  return parts.size() > 1 ? parts : std::vector<QueryTerms>();
}

QueryTerms read_query(const EntityIndex& index, std::string_view text, const Encoder& encoder) {
  QueryReader reader(index, encoder);
  for (size_t from = 0; from < text.size();) {
    const size_t to = std::min(text.find(", ", from), text.size());
    reader.read_clause(text.substr(from, to - from));
    from = to + 1;
  }
  return std::move(reader).finish();
}

}  // namespace decant
