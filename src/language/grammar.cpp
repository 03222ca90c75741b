#include "language/grammar.hpp"

#include <cstdlib>
#include <utility>

#include "base/text.hpp"

namespace decant {

double Match::number(std::string_view name, double otherwise) const {
  const auto found = values.find(name);
  return found == values.end() ? otherwise : found->second;
}

int Match::whole(std::string_view name, int otherwise) const {
  return static_cast<int>(std::clamp(number(name, otherwise), -9999.0, 9999.0));
}

/// Tries each rule at most once at each word, so the work is linear in the sentence's length.
class Grammar::Search {
 public:
  /// The best match for each place that one ends at, with its pattern's rank.
  using Matches = std::map<size_t, std::pair<size_t, Match>>;

  Search(const Grammar& grammar, const Sentence& sentence, const Locale& locale)
      : grammar_(grammar),
        sentence_(sentence),
        locale_(locale),
        known_(grammar.rules_.size() * (sentence.size() + 1)) {}

  const Matches& matches(size_t rule, size_t at) {
    std::optional<Matches>& known = known_[at * grammar_.rules_.size() + rule];
    if (!known) {
      known.emplace();
      if (const Rule& tried = grammar_.rules_[rule]; !tried.terminal) {
        follow(grammar_.nodes_[tried.root], Match{{at, at}}, *known);
      } else if (const auto match = tried.terminal(sentence_, at, locale_);
                 match && match->to <= sentence_.size()) {
        known->try_emplace(match->to, 0, *match);
      }
    }
    return *known;
  }

 private:
  static bool is_in_range(const Reference& reference, const Match& match) {
    return reference.most < reference.least ||
           (match.number("n") >= reference.least && match.number("n") <= reference.most);
  }

  static void accept(const Node& node, Match match, Matches& found) {
    for (const auto& [name, value] : node.settings) {
      const double sign = value == "-n" ? -1 : 1;
      match.values[name] =
          value.ends_with('n') ? sign * match.number("n") : std::strtod(value.c_str(), nullptr);
    }
    if (const auto rival = found.find(match.to);
        rival == found.end() || rival->second.first > *node.rank) {
      found[match.to] = {*node.rank, match};
    }
  }

  /// Whether the rule has a match that ends at the word, or else one that starts there.
  bool touches(const Reference& reference, size_t at, bool ends) {
    constexpr size_t kFurthestBack = 4;
    for (size_t back = 0; back <= (ends ? std::min(at, kFurthestBack) : 0); ++back) {
      for (const auto& [end, ranked] : matches(reference.rule, at - back)) {
        if ((!ends || end == at) && is_in_range(reference, ranked.second)) {
          return true;
        }
      }
    }
    return false;
  }

  void follow(const Reference& reference, const Match& so_far, Matches& found) {
    const std::string& text = reference.text;
    const Node& next = grammar_.nodes_[reference.next];
    const bool is_negated = text[0] == '!';
    if (const bool looks_back = text[is_negated ? 1 : 0] == '^'; is_negated || looks_back) {
      if (touches(reference, so_far.to, looks_back) != is_negated) {
        follow(next, so_far, found);
      }
      return;
    }
    for (const auto& [end, ranked] : matches(reference.rule, so_far.to)) {
      const Match& inner = ranked.second;
      if (!is_in_range(reference, inner)) {
        continue;
      }
      Match longer = so_far;
      longer.to = text[0] == '&' ? so_far.to : end;
      if (text.back() == '}') {
        longer.parts.push_back(inner);
      } else if (text[0] != '&') {
        longer.values = inner.values;
        longer.values.insert(so_far.values.begin(), so_far.values.end());
        longer.parts.insert(longer.parts.end(), inner.parts.begin(), inner.parts.end());
      }
      follow(next, longer, found);
    }
  }

  void follow(const Node& node, const Match& so_far, Matches& found) {
    if (node.rank) {
      accept(node, so_far, found);
    }
    if (const auto word = node.words.find(sentence_[so_far.to]); word != node.words.end()) {
      Match longer = so_far;
      ++longer.to;
      follow(grammar_.nodes_[word->second], longer, found);
    }
    for (const Reference& reference : node.references) {
      follow(reference, so_far, found);
    }
  }

  const Grammar& grammar_;
  const Sentence& sentence_;
  const Locale& locale_;
  std::vector<std::optional<Matches>> known_;
};

Grammar::Grammar(const std::string& list) {
  std::set<size_t> seen;
  const size_t rule = add_rule(list);
  note_openings(rules_[rule].root, seen);
}

void Grammar::note_openings(size_t node, std::set<size_t>& seen) {
  if (!seen.insert(node).second) {
    return;
  }
  for (const auto& [word, next] : nodes_[node].words) {
    opening_words_.insert(word);
  }
  for (const Reference& reference : nodes_[node].references) {
    if (reference.text[0] != '<' && reference.text[0] != '{') {
      note_openings(reference.next, seen);
    } else if (rules_[reference.rule].terminal) {
      opening_terminals_.insert(reference.rule);
    } else {
      note_openings(rules_[reference.rule].root, seen);
    }
  }
}

size_t Grammar::add_rule(const std::string& name) {
  if (const Rule* known = named(rules_, name)) {
    return static_cast<size_t>(known - rules_.data());
  }
  const size_t rule = rules_.size();
  const size_t root = nodes_.size();
  rules_.push_back({name, terminal_named(name), root});
  if (rules_.back().terminal) {
    return rule;
  }
  nodes_.emplace_back();
  const WordList& list = word_list(name);
  for (size_t rank = 0; rank < list.entries().size(); ++rank) {
    const std::string& pattern = list.entries()[rank];
    std::vector<size_t> ends{root};
    for (std::string step : split(pattern, ' ')) {
      const bool is_optional = step.size() > 1 && step.ends_with('?');
      step.resize(step.size() - (is_optional ? 1 : 0));
      for (const size_t node : std::exchange(ends, is_optional ? ends : std::vector<size_t>())) {
        ends.push_back(add_step(node, step, name.substr(0, name.find('.') + 1)));
      }
    }
    std::erase_if(ends, [&](size_t node) { return nodes_[node].rank.has_value(); });
    for (const size_t node : ends) {
      nodes_[node].rank = rank;
      for (const std::string& setting : split(list.value(pattern), ' ')) {
        const Strings sides = split(setting + ":1", ':');
        nodes_[node].settings.emplace_back(sides[0], sides[1]);
      }
    }
  }
  return rule;
}

size_t Grammar::add_step(size_t node, const std::string& step, const std::string& file) {
  const size_t open = step.find_first_of("<{");
  if (open == std::string::npos || step.size() == 1) {
    const auto [word, is_new] = nodes_[node].words.try_emplace(step, nodes_.size());
    const size_t next = word->second;
    nodes_.resize(nodes_.size() + (is_new ? 1 : 0));
    return next;
  }
  for (const Reference& known : nodes_[node].references) {
    if (known.text == step) {
      return known.next;
    }
  }
  const Strings inside = split(step.substr(open + 1, step.size() - open - 2), ':');
  const bool is_local = !terminal_named(inside[0]) && !has(inside[0], '.');
  Reference reference{step, add_rule(is_local ? file + inside[0] : inside[0]), nodes_.size()};
  if (inside.size() > 1) {
    reference.least = std::stod(inside[1]);
    reference.most = std::stod(split(inside[1], '-').back());
  }
  nodes_.emplace_back();
  return nodes_[node].references.emplace_back(reference).next;
}

std::vector<Match> Grammar::find(const Sentence& sentence, const Locale& locale) const {
  Search search(*this, sentence, locale);
  std::vector<Match> found;
  for (size_t at = 0; at < sentence.size();) {
    const auto opens = [&](size_t rule) { return !search.matches(rule, at).empty(); };
    if (!opening_words_.contains(sentence[at]) && std::ranges::none_of(opening_terminals_, opens)) {
      ++at;
      continue;
    }
    const Search::Matches& matches = search.matches(0, at);
    const size_t end = matches.empty() ? at : matches.rbegin()->first;
    if (end > at && !matches.at(end).second.has("ignore")) {
      found.push_back(matches.at(end).second);
    }
    at = std::max(end, at + 1);
  }
  return found;
}

}  // namespace decant
