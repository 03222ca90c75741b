// Finds phrases by the patterns of a language's lists. docs/values.md describes the notation.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "base/locale.hpp"
#include "language/sentence.hpp"

namespace decant {

/// Words that a pattern fits, and the numbers that it gives them.
struct Match : Span {
  std::map<std::string_view, double> values;  ///< The names last as long as the grammar.
  std::vector<Match> parts;                   ///< One for each `{list}` of the pattern.

  bool has(std::string_view name) const { return values.contains(name); }
  double number(std::string_view name, double otherwise = 0) const;
  int whole(std::string_view name, int otherwise = 0) const;
};

/// A class of words that code reads, such as `<number>`. Its value is called "n".
using Terminal = std::optional<Match> (*)(const Sentence&, size_t at, const Locale&);

/// Null if there is none of that name.
Terminal terminal_named(std::string_view name);

/// A list and all that it refers to. Immutable, and safe to share between threads.
class Grammar {
 public:
  /// Throws `std::logic_error` if a pattern names a list that the language lacks.
  explicit Grammar(const std::string& list);

  /// From left to right, the longest match that starts after the one before. Of two that are
  /// equally long, the earlier in the list wins. Matches with the value "ignore" are left out.
  std::vector<Match> find(const Sentence& sentence, const Locale& locale) const;

 private:
  struct Reference {
    std::string text;
    size_t rule = 0;
    size_t next = 0;  ///< The node that it leads to.
    double least = 0;
    double most = -1;  ///< Below `least` if any number will do.
  };

  /// Patterns with the same beginning share their nodes.
  struct Node {
    std::map<std::string, size_t, std::less<>> words;
    std::vector<Reference> references;
    std::optional<size_t> rank;  ///< The place in its list of the pattern that ends here.
    std::vector<std::pair<std::string, std::string>> settings;
  };

  struct Rule {
    std::string name;
    Terminal terminal = nullptr;
    size_t root = 0;
  };

  class Search;

  size_t add_rule(const std::string& name);
  size_t add_step(size_t node, const std::string& step, const std::string& file);
  void note_openings(size_t node, std::set<size_t>& seen);

  std::vector<Rule> rules_;
  std::vector<Node> nodes_;
  /// What a match can begin with, so that most words are passed over at once.
  std::set<std::string> opening_words_;
  std::set<size_t> opening_terminals_;
};

}  // namespace decant
