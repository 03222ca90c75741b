#include "resolve/cues.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "search/terms.hpp"

namespace decant {

namespace {

/// No examples can cover all that a search may be asked for, and it says so when nothing fits.
constexpr float kSearchNearness = 0.07F;
/// For a shape that searches an entity, when a word of its catalogue, or a facet, is said.
constexpr float kCatalogueVote = 0.03F;
constexpr float kCatalogueNearness = 0.06F;
/// For a shape that takes a row, when one is named or pointed at.
constexpr float kRowVote = 0.05F;
constexpr float kRowNearness = 0.03F;
/// For a shape that takes a sum, a date, a time or an email, when one is said.
constexpr float kValueVote = 0.03F;
constexpr float kValueNearness = 0.08F;
/// Against a shape that needs a row, when there is none in the words or on the screen.
constexpr float kMissingRowVote = 0.05F;

bool helps_search(const Mention& mention, const Field& argument) {
  using enum Mention::Kind;
  return !argument.searches.empty() &&
         (mention.kind == facet ||
          (mention.kind == catalogue && mention.entity == argument.searches));
}

bool gives_row(const Mention& mention, const Field& argument) {
  using enum Mention::Kind;
  return !argument.type.entity.empty() && !argument.hidden &&
         (mention.kind == on_screen ||
          (mention.kind == row && mention.entity == argument.type.entity));
}

bool gives_value(const Mention& mention, const Field& argument) {
  using enum Type::Kind;
  const Type::Kind kind = argument.type.kind;
  switch (mention.kind) {
    case Mention::Kind::money:
      return kind == money;
    case Mention::Kind::date:
      return kind == date || kind == daterange || kind == timestamp;
    case Mention::Kind::time:
      return kind == time || kind == timestamp;
    case Mention::Kind::email:
      return kind == email;
    default:
      return false;
  }
}

/// The singular of each word by which a part on screen may be called.
Strings part_words(const Spec& spec, const Situation& situation) {
  Strings words;
  for (const Listed& listed : situation.screen) {
    if (const Shape* part = spec.shape(listed.part)) {
      const Strings names{name_as_words(part->name), part->label, join(part->triggers, " ")};
      std::ranges::transform(words_of(join(names, " ")), std::back_inserter(words), singular);
    }
  }
  std::erase_if(words, is_stop_word);
  return words;
}

bool might_be_row(const Mention& mention) {
  using enum Mention::Kind;
  return mention.kind == row || mention.kind == catalogue || mention.kind == on_screen;
}

bool needs_row(const Field& argument) {
  return !argument.type.entity.empty() && argument.type.required();
}

}  // namespace

void blank_part_names(std::string& text, std::span<const Mention> mentions, const Spec& spec,
                      const Situation& situation) {
  constexpr std::string_view kPronoun = "one";
  for (const Mention& mention : mentions) {
    if (mention.kind != Mention::Kind::on_screen) {
      continue;
    }
    const size_t begin = std::min(text.find_first_not_of(' ', mention.end), text.size());
    const size_t size = std::min(text.find_first_of(" ,.;!?", begin), text.size()) - begin;
    if (size >= kPronoun.size() &&
        has(part_words(spec, situation), singular(fold(text.substr(begin, size))))) {
      text.replace(begin, size, size, ' ').replace(begin, kPronoun.size(), kPronoun);
    }
  }
}

void weigh_cues(const std::vector<Candidate>& candidates, std::span<const Mention> mentions,
                const Situation& situation, Scores& scores) {
  const bool rowless = situation.screen.empty() && std::ranges::none_of(mentions, might_be_row);
  for (size_t i = 0; i < scores.size(); ++i) {
    const Shape* shape = candidates[i].shape;
    if (!shape) {
      continue;
    }
    const auto any_pair = [&](auto suits) {
      return std::ranges::any_of(shape->input, [&](const Field& argument) {
        return std::ranges::any_of(mentions, [&](const Mention& m) { return suits(m, argument); });
      });
    };
    if (std::ranges::any_of(shape->input, [](const Field& f) { return !f.searches.empty(); })) {
      scores[i].nearness += kSearchNearness;
    }
    if (any_pair(helps_search)) {
      scores[i].vote += kCatalogueVote;
      scores[i].nearness += kCatalogueNearness;
    }
    if (any_pair(gives_row)) {
      scores[i].vote += kRowVote;
      scores[i].nearness += kRowNearness;
    }
    if (any_pair(gives_value)) {
      scores[i].vote += kValueVote;
      scores[i].nearness += kValueNearness;
    }
    if (rowless && std::ranges::any_of(shape->input, needs_row)) {
      scores[i].vote -= kMissingRowVote;
    }
  }
}

}  // namespace decant
