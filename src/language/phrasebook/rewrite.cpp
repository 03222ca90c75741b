// Matches a phrasebook's patterns against a sentence, and writes their English.
#include <algorithm>
#include <ranges>

#include "base/text.hpp"
#include "language/phrasebook/phrasebook.hpp"
#include "language/words.hpp"

namespace decant {

namespace {

constexpr size_t kMostFreeWords = 12;
constexpr size_t kLongestName = 4;
constexpr size_t kDeepest = 6;
/// Steps tried for one sentence. Past it the rest stays as it was typed.
constexpr size_t kMostEffort = 400'000;

/// What each departure from a pattern's own spelling costs.
constexpr int kOtherAccents = 2;
constexpr int kOtherForm = 1;
constexpr int kAnyWords = 4;

struct Phrase;
using SharedPhrase = std::shared_ptr<const Phrase>;

/// Tokens that a list or a step matches.
struct Phrase : Span {
  enum class Kind { entry, words, as_typed, meaning };

  Kind kind = Kind::entry;
  int cost = 0;
  const PhraseRules::Entry* entry = nullptr;
  std::vector<std::pair<size_t, SharedPhrase>> parts;  ///< By slot.
  bool is_plural = false;

  /// Of two that are as long, the less wins.
  auto weakness() const { return std::pair(cost, entry ? entry->rank : SIZE_MAX); }
};

using Phrases = std::vector<SharedPhrase>;

/// Keeps the best for each length.
void keep_phrase(Phrases& found, Phrase phrase) {
  const auto rival = std::ranges::find(found, phrase.to, [](const auto& one) { return one->to; });
  if (rival == found.end()) {
    found.push_back(std::make_shared<const Phrase>(std::move(phrase)));
  } else if (phrase.weakness() < (*rival)->weakness()) {
    *rival = std::make_shared<const Phrase>(std::move(phrase));
  }
}

/// The tokens that a match's own words lie in, apart from its parts at either end.
Span own_tokens(const Phrase& phrase) {
  Span own = phrase;
  for (const auto& [slot, part] : phrase.parts) {
    own.from = part->from == own.from ? part->to : own.from;
  }
  for (const auto& [slot, part] : std::views::reverse(phrase.parts)) {
    own.to = part->to == own.to ? part->from : own.to;
  }
  return own.from < own.to ? own : Span(phrase);
}

}  // namespace

class Phrasebook::Rewriter {
 public:
  Rewriter(const Phrasebook& book, std::span<const TypedWord> tokens, Span scope, size_t& effort,
           size_t depth)
      : book_(book), tokens_(tokens), scope_(scope), effort_(effort), depth_(depth) {}

  void write_all(std::vector<GlossPiece>& pieces) {
    for (size_t at = scope_.from; at < scope_.to;) {
      const SharedPhrase best = best_at(at);
      write(best ? *best : Phrase{{at, at + 1}, Phrase::Kind::as_typed}, pieces);
      at = best ? best->to : at + 1;
    }
  }

 private:
  bool splits_code(size_t at) const { return at < tokens_.size() && tokens_[at].in_code; }

  SharedPhrase best_at(size_t at) {
    SharedPhrase best;
    for (const auto& [list, root] : book_.rules_.roots) {
      if (list.starts_with('_') || splits_code(at) || depth_ > kDeepest) {
        continue;
      }
      for (const SharedPhrase& one : matches(list, at)) {
        if (one->size() > 0 && !splits_code(one->to) &&
            (!best || one->to > best->to ||
             (one->to == best->to && one->weakness() < best->weakness()))) {
          best = one;
        }
      }
    }
    return best;
  }

  /// Empty while it is being worked out, so that a list may begin with itself.
  const Phrases& matches(const std::string& list, size_t at) {
    const size_t root = book_.rules_.roots.at(list);
    const auto [known, is_new] = known_.try_emplace({root, at});
    if (!is_new) {
      return known->second;
    }
    Phrases found;
    static const TypedWord past_the_end{Word::Kind::mark};
    const TypedWord& token = at < scope_.to ? tokens_[at] : past_the_end;
    if (list == "noun" && !token.meaning.empty()) {
      keep_phrase(found, {{at, at + 1}, Phrase::Kind::meaning});
    } else if (list == "noun" && token.is_word() && token.known == TypedWord::Known::no) {
      keep_phrase(found, {{at, at + 1}, Phrase::Kind::as_typed, kAnyWords});
    } else if (list == "number" && token.kind == Word::Kind::digits) {
      keep_phrase(found, {{at, at + 1}, Phrase::Kind::as_typed});
    }
    follow(root, {{at, at}}, found);
    return known->second = std::move(found);
  }

  void follow(size_t node, const Phrase& so_far, Phrases& found) {
    const PhraseRules::Node& here = book_.rules_.nodes[node];
    if (++effort_ > kMostEffort) {
      return;
    }
    if (here.entry) {
      Phrase whole = so_far;
      whole.entry = here.entry;
      keep_phrase(found, std::move(whole));
    }
    if (so_far.to < scope_.to && tokens_[so_far.to].meaning.empty()) {
      follow_word(here, so_far, found);
    }
    for (const auto& [step, next] : here.lists) {
      const Phrases parts = matches_of(step, so_far.to);
      if (step.kind != PatternStep::Kind::list) {
        if (parts.empty() == (step.kind == PatternStep::Kind::not_ahead)) {
          follow(next, so_far, found);
        }
        continue;
      }
      for (const SharedPhrase& part : parts) {
        Phrase longer = so_far;
        longer.to = part->to;
        longer.cost += part->cost;
        longer.parts.emplace_back(step.slot, part);
        follow(next, longer, found);
      }
    }
  }

  void follow_word(const PhraseRules::Node& here, const Phrase& so_far, Phrases& found) {
    const TypedWord& token = tokens_[so_far.to];
    for (const std::string* key : {&token.folded, &token.base}) {
      for (auto [edge, end] = here.words.equal_range(*key); edge != end; ++edge) {
        const bool is_base = key == &token.base;
        const std::string& listed = edge->second.lower;
        // An accent is often left out, and seldom added: "té" is never "te".
        if (!is_base && listed == token.folded && token.lower != listed &&
            book_.has_accented(token)) {
          continue;
        }
        Phrase longer = so_far;
        ++longer.to;
        longer.cost += is_base                 ? kOtherAccents + kOtherForm
                       : listed == token.lower ? 0
                                               : kOtherAccents;
        longer.is_plural = longer.is_plural || (is_base && token.is_plural);
        follow(edge->second.next, longer, found);
      }
    }
  }

  Phrases matches_of(const PatternStep& step, size_t at) {
    Phrases found;
    const auto add = [&](size_t to, Phrase::Kind kind, int cost) {
      found.push_back(std::make_shared<const Phrase>(Phrase{{at, to}, kind, cost}));
    };
    if (step.text == "start" || step.text == "end") {
      const bool is_there = step.text == "start"
                                ? at == scope_.from || tokens_[at - 1].ends_clause()
                                : at == scope_.to || tokens_[at].ends_clause();
      if (is_there) {
        add(at, Phrase::Kind::as_typed, 0);
      }
    } else if (step.text == "digits") {
      const int64_t number = at < scope_.to ? parse_integer(tokens_[at].lower).value_or(-1) : -1;
      if (at < scope_.to && tokens_[at].kind == Word::Kind::digits &&
          (step.most < step.least || (step.least <= number && number <= step.most))) {
        add(at + 1, Phrase::Kind::as_typed, 0);
      }
    } else if (step.text == "words" || step.text == "name") {
      const bool is_name = step.text == "name";
      const size_t end = std::min(scope_.to, at + (is_name ? kLongestName : kMostFreeWords));
      for (size_t to = at + 1; to <= end && !tokens_[to - 1].ends_clause(); ++to) {
        if (is_name && !may_be_name(to - 1) && (to == at + 1 || !leads_to_capital(to - 1))) {
          break;
        }
        if (!splits_code(to) && (!is_name || may_be_name(to - 1))) {
          add(to, is_name ? Phrase::Kind::as_typed : Phrase::Kind::words, kAnyWords);
        }
      }
    } else {
      return matches(step.text, at);
    }
    return found;
  }

  bool may_be_name(size_t at) const {
    const auto listed = book_.words_.find(tokens_[at].folded);
    return tokens_[at].is_word() &&
           (tokens_[at].has_capital || listed == book_.words_.end() || !listed->second.is_grammar);
  }

  /// The "de" of "Ana de Soto".
  bool leads_to_capital(size_t at) const {
    return tokens_[at].is_word() && at + 1 < scope_.to && tokens_[at + 1].has_capital;
  }

  void write(const Phrase& phrase, std::vector<GlossPiece>& pieces) {
    if (phrase.kind == Phrase::Kind::words) {
      Rewriter(book_, tokens_, phrase, effort_, depth_ + 1).write_all(pieces);
    } else if (phrase.kind == Phrase::Kind::meaning) {
      pieces.push_back({tokens_[phrase.from].meaning, phrase});
    } else if (phrase.kind == Phrase::Kind::entry && phrase.size() > 0) {
      write_entry(phrase, pieces);
    } else {
      for (size_t at = phrase.from; at < phrase.to; ++at) {
        pieces.push_back({.tokens = {at, at + 1}, .as_typed = true});
      }
    }
  }

  void write_entry(const Phrase& phrase, std::vector<GlossPiece>& pieces) {
    const PhraseRules::Entry& entry = *phrase.entry;
    const size_t first = pieces.size();
    for (const GlossStep& step : entry.gloss) {
      const size_t start = pieces.size();
      if (step.slot == 0) {
        pieces.push_back(
            {.text = step.text, .tokens = own_tokens(phrase), .is_thing = entry.is_thing});
      }
      for (const auto& [slot, part] : phrase.parts) {
        if (slot == step.slot && slot > 0) {
          write(*part, pieces);
        }
      }
      if (start < pieces.size() && start > first) {
        pieces[start].joined = step.joined;
      }
    }
    if (entry.is_noun && phrase.is_plural && first < pieces.size()) {
      std::string& noun = pieces.back().text;
      noun = singular(noun) == noun ? plural(noun) : noun;
    }
  }

  const Phrasebook& book_;
  std::span<const TypedWord> tokens_;
  Span scope_;
  size_t& effort_;
  size_t depth_;
  std::map<std::pair<size_t, size_t>, Phrases> known_;  ///< By a list's root, and a place.
};

std::vector<GlossPiece> Phrasebook::rewrite(std::span<const TypedWord> tokens) const {
  std::vector<GlossPiece> pieces;
  size_t effort = 0;
  Rewriter(*this, tokens, {0, tokens.size()}, effort, 0).write_all(pieces);
  return pieces;
}

}  // namespace decant
