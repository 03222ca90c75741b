#include "language/gloss.hpp"

#include <set>

#include "base/text.hpp"
#include "language/words.hpp"

namespace decant {

namespace {

bool ranges_meet(Gloss::Range one, Gloss::Range other) {
  return one.begin < other.end && other.begin < one.end;
}

}  // namespace

Gloss::Gloss(std::string language, std::string_view typed, std::span<const TypedWord> tokens,
             std::span<const GlossPiece> pieces)
    : language_(std::move(language)), typed_(typed) {
  const GlossPiece* last = nullptr;
  for (const GlossPiece& piece : pieces) {
    const TypedWord& first = tokens[piece.tokens.from];
    const Range source{first.begin, tokens[piece.tokens.to - 1].end};
    const std::string_view said = typed.substr(source.begin, source.end - source.begin);
    // A date or a decimal in figures has been put in the application's order.
    const std::string_view text = !piece.as_typed                    ? piece.text
                                  : first.kind == Word::Kind::digits ? first.lower
                                                                     : said;
    if (last && last->as_typed && piece.as_typed && last->tokens.to == piece.tokens.from &&
        links_.back().typed.end <= source.begin && !piece.joined) {
      text_ += typed.substr(links_.back().typed.end, source.begin - links_.back().typed.end);
    } else if (last && !piece.joined && !among(text, ", . ; : ! ?")) {
      text_ += ' ';
    }
    links_.push_back({{text_.size(), text_.size() + text.size()}, source});
    text_ += text;
    last = &piece;
  }
  const auto words = std::ranges::count_if(tokens, &TypedWord::is_word);
  const auto unknown = std::ranges::count_if(tokens, [](const TypedWord& token) {
    return token.is_word() && token.known == TypedWord::Known::no;
  });
  coverage_ = words == 0 ? 1 : 1 - (static_cast<float>(unknown) / static_cast<float>(words));
}

Gloss::Range Gloss::hull(Range range, Range Link::* from, Range Link::* to) const {
  Range all{SIZE_MAX, 0};
  for (const Link& link : links_) {
    if (ranges_meet(link.*from, range)) {
      all = {std::min(all.begin, (link.*to).begin), std::max(all.end, (link.*to).end)};
    }
  }
  return all.begin < all.end ? all : Range();
}

Gloss::Range Gloss::in_typed(Range glossed) const {
  return hull(glossed, &Link::glossed, &Link::typed);
}

Gloss::Range Gloss::in_text(Range typed) const {
  return hull(typed, &Link::typed, &Link::glossed);
}

std::string Gloss::typed_for(const std::string& words) const {
  const Sentence all(text_);
  const Sentence run(words);
  const std::string wanted = run.phrase(0, run.size());
  for (size_t at = 0; run.size() > 0 && at + run.size() <= all.size(); ++at) {
    if (all[at] != run[0] || all.phrase(at, run.size()) != wanted) {
      continue;
    }
    const size_t end = at + run.size();
    // A sentence holds only so many words, and a long text goes on past them.
    const Range glossed{all.word(at).begin,
                        end == all.size() ? text_.size() : all.word(end - 1).end};
    Range source = in_typed(glossed);
    source = {at == 0 && end == all.size() ? 0 : source.begin,
              end == all.size() ? typed_.size() : source.end};
    const std::string_view said =
        trim(std::string_view(typed_).substr(source.begin, source.end - source.begin));
    return words_of(said) == words_of(words) ? words : std::string(said);
  }
  return words;
}

std::string Gloss::typed_for_each(const std::string& words) const {
  const Strings wanted = words_of(words);
  std::set<std::pair<size_t, size_t>> sources;
  for (const Link& link : links_) {
    const Strings own =
        words_of(text_.substr(link.glossed.begin, link.glossed.end - link.glossed.begin));
    if (std::ranges::find_first_of(own, wanted) != own.end()) {
      sources.emplace(link.typed.begin, link.typed.end);
    }
  }
  Strings said;
  for (size_t done = 0; const auto& [begin, end] : sources) {
    // The "de" of "tetera de hierro" stands for no word of the gloss.
    const bool is_near = !said.empty() && begin >= done && in_text({done, begin}).end == 0;
    if (is_near) {
      said.back() += typed_.substr(done, end - done);
    } else if (begin >= done) {
      said.push_back(typed_.substr(begin, end - begin));
    }
    done = std::max(done, end);
  }
  return join(said, " ");
}

}  // namespace decant
