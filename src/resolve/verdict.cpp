#include "resolve/verdict.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "interpret/scope.hpp"
#include "language/assent.hpp"
#include "language/sentence.hpp"
#include "language/words.hpp"
#include "language/words_literal.hpp"
#include "resolve/binding.hpp"
#include "resolve/spans.hpp"

namespace decant {

namespace {

constexpr size_t kMostGuesses = 3;
/// Of the act head's belief in a move.
constexpr float kMostlyChat = 0.6F;
constexpr float kSurelyChat = 0.9F;
constexpr float kMayChat = 0.3F;
constexpr float kChatLead = 0.3F;
constexpr float kOnlyAGuess = 0.45F;
/// A cosine that only the same words reach, and one that a slight rewording does.
constexpr float kSameSentence = 0.98F;
constexpr float kSameTrigger = 0.7F;

/// The shapes that the author gave these very words to. An area has no examples to learn its
/// wordings from, so one of its triggers need only be the closest sentence.
std::vector<const Ranked*> find_examples(const Interpretation& said,
                                         std::span<const Ranked> ranking) {
  const auto is_example = [&](const Ranked& ranked) {
    if (!ranked.shape()) {
      return false;
    }
    const float closest =
        said.scores[ranked.candidate - said.interpreter->candidates().data()].closest;
    const auto is_closer = [&](const Score& other) { return other.closest >= closest; };
    return ranked.shape()->is_area
               ? closest >= kSameTrigger && std::ranges::count_if(said.scores, is_closer) == 1
               : closest >= kSameSentence;
  };
  std::vector<const Ranked*> found;
  for (const Ranked& ranked : ranking) {
    if (is_example(ranked)) {
      found.push_back(&ranked);
    }
  }
  return found;
}

/// Whether the open form takes a message, which may well thank or greet.
bool awaits_message(const Spec& spec, const Situation& situation) {
  const Shape* draft = spec.shape(situation.draft_shape);
  return draft && std::ranges::any_of(draft->input, [&](const Field& field) {
           return field.type.kind == Type::Kind::text && field.type.required() &&
                  !situation.draft_args.contains(field.name);
         });
}

/// A write that has still to ask for a name, a text or a day is not one press from being done, so a
/// wrong guess at it costs no more than one at a read.
bool opens_form(const Shape& shape, std::span<const Mention> mentions) {
  const bool has_date = std::ranges::count(mentions, Mention::Kind::date, &Mention::kind) > 0;
  return std::ranges::any_of(shape.input, [&](const Field& field) {
    using enum Type::Kind;
    return field.type.required() &&
           (has(std::array{string, text, email}, field.type.kind) ||
            (!has_date && has(std::array{date, daterange}, field.type.kind)));
  });
}

bool wants_something(const Sentence& sentence) {
  return find_phrase(sentence, {0, sentence.size()}, "requests.wanting"_words).has_value();
}

/// A fixed text whose examples mostly tell rather than ask, as those of a complaint do.
bool answers_remarks(const Shape& shape) {
  const auto tells = [](const Example& example) {
    return !sounds_like_request(example.text) && !wants_something(Sentence(example.text));
  };
  return shape.plan.empty() && !shape.say.empty() &&
         2 * std::ranges::count_if(shape.examples, tells) > std::ssize(shape.examples);
}

/// "Please delete it", wherever it stands.
bool says_please_do(const Sentence& sentence) {
  for (size_t at = 0; at < sentence.size(); ++at) {
    if (sentence.is(at, "requests.pleading"_words) && sentence.is(at + 1, "requests.order"_words)) {
      return true;
    }
  }
  return false;
}

struct Judge {
  const Interpretation& said;
  std::span<const Ranked> ranking;
  const Situation& situation;
  std::span<const Mention> mentions;
  bool names_things = std::ranges::any_of(mentions, [](const Mention& mention) {
    using enum Mention::Kind;
    return has(std::array{row, catalogue, facet}, mention.kind);
  });
  bool names_row = std::ranges::count(mentions, Mention::Kind::row, &Mention::kind) > 0;
  const std::string& persona = persona_in(situation, said.interpreter->spec());
  Understanding heard{.doubt = Understanding::Doubt::unknown};
  std::vector<const Ranked*> open{};  ///< The shapes that the persona may use, best first.

  void take_shape(const Shape& shape) {
    heard.doubt = Understanding::Doubt::none;
    const bool allowed = shape.allows(persona);
    heard.outcome = allowed ? Understanding::Outcome::shape : Understanding::Outcome::gate;
    (allowed ? heard.best : heard.guarded) = shape.name;
  }

  /// In a form, small talk is a move even so: a shape would put the form aside.
  void take_move(Move move) {
    const Shape* own = said.interpreter->shape_for(move);
    if (own && own->allows(persona) && situation.draft_shape.empty()) {
      take_shape(*own);
    } else {
      heard.move = move;
    }
  }

  bool is_sure_of(const Ranked& top) const {
    const auto rival = std::ranges::find_if(open, [&](const Ranked* r) { return r != &top; });
    if (rival != open.end() && top.probability - (*rival)->probability < fitted().lead) {
      return false;
    }
    // A message may be about anything, so its shape is near to whatever fits no other.
    if (top.shape()->name == said.interpreter->spec().person &&
        top.shape()->effect == Effect::write && !reaches_for_person(said.text) &&
        (top.probability < kSurelyChat || wants_something(Sentence(said.text)))) {
      return false;
    }
    const bool writes = top.shape()->effect == Effect::write;
    const bool is_far_from_done =
        opens_form(*top.shape(), mentions) && said.acts.read < kSurelyReads;
    return top.probability >= (writes && !is_far_from_done ? fitted().write : fitted().read) &&
           !(writes && only_inquires(said));
  }

  /// Of two open shapes with the same example, only the area can prefer one.
  bool are_twins(const std::vector<const Ranked*>& examples) const {
    const auto is_here = [&](const Ranked* ranked) {
      return is_expected(said.interpreter->spec(), *ranked->shape(), situation.area);
    };
    return examples.size() > 1 && has(open, examples[0]) && has(open, examples[1]) &&
           is_here(examples[0]) == is_here(examples[1]);
  }

  void offer_guesses() {
    float together = 0;
    for (size_t i = 0; i < std::min(open.size(), kMostGuesses); ++i) {
      // A third is offered only if it is a fair rival to the second.
      if (i < 2 || 2 * open[i]->probability >= open[1]->probability) {
        together += open[i]->probability;
        heard.guesses.push_back({open[i]->shape()->name, {}, 0, said.text.size()});
      }
    }
    if (together < fitted().guesses || heard.guesses.size() < 2) {
      heard.guesses.clear();
      return;
    }
    heard.doubt = Understanding::Doubt::close;
    heard.rival = heard.guesses[1].shape;
  }

  /// The ranker has seen many requests that open with a pleasantry, and so is slow to believe the
  /// act head. That is believed of words that ask nothing, unless a shape is likelier still.
  bool only_chats(const Ranked* top) const {
    // Staff tell what has happened: "that's gone out now".
    const bool reports = !open.empty() &&
                         !open.front()->shape()->allows(said.interpreter->spec().newcomer()) &&
                         open.front()->probability >= kMostlyChat &&
                         !own_rows_needed(said.interpreter->spec(), *open.front()->shape()).empty();
    const bool is_plain =
        !reports && said.acts.move >= kMostlyChat && !names_things &&
        !sounds_like_request(said.text) && !wants_something(Sentence(said.text)) &&
        (open.empty() ||
         open.front()->probability <
             said.acts.move - (said.acts.move >= kSurelyChat ? kChatLead / 2 : kChatLead));
    return said.acts.likeliest != Move::none &&
           (is_plain ||
            (top && !top->candidate && top->probability >= fitted().move &&
             (said.acts.move >= kSurelyChat || !wants_something(Sentence(said.text))))) &&
           !awaits_message(said.interpreter->spec(), situation);
  }

  /// "Let me ask my wife", unless the words surely ask for something too.
  bool pauses(const Ranked* top) const {
    const Sentence sentence(said.text);
    const bool is_sure =
        top && top->shape() && top->probability >= kSurelyChat && said.acts.move < kMayChat;
    const bool is_request =
        (is_sure && (top->shape()->effect == Effect::read || sounds_like_request(said.text))) ||
        says_please_do(sentence);
    return !names_row && (!names_things || said.acts.move >= kMostlyChat) && !is_request &&
           !has(said.text, '?') && said.clauses.empty() &&
           find_phrase(sentence, {0, sentence.size()}, "moves.pausing"_words);
  }

  /// Words that fit no shape, ask nothing and name nothing.
  bool is_idle() const {
    const auto is_value = [](const Mention& mention) {
      return mention.kind == Mention::Kind::number || mention.kind == Mention::Kind::money ||
             mention.kind == Mention::Kind::email;
    };
    return said.acts.move >= kMayChat && !names_row &&
           (!names_things || said.acts.move >= kSurelyChat) &&
           std::ranges::none_of(mentions, is_value) && words_of(said.text).size() > 2 &&
           !sounds_like_request(said.text) && !wants_something(Sentence(said.text)) &&
           !awaits_message(said.interpreter->spec(), situation);
  }

  /// "Hi, I am covering today" and "okay, danke" go on as they began.
  bool opens_as_chat() const {
    const Sentence sentence(said.text);
    const size_t end = clause_around(sentence, 0).to;
    return end < sentence.size() && read_move(sentence.quote({0, end})) != Move::none &&
           std::ranges::count(mentions, Mention::Kind::date, &Mention::kind) ==
               std::ssize(mentions) &&
           situation.draft_shape.empty() &&
           (open.empty() || open.front()->probability < kOnlyAGuess) && said.acts.read < kMayChat &&
           !sounds_like_request(sentence.quote({end + 1, sentence.size()})) &&
           !wants_something(sentence) && !has(said.text, '?');
  }

  /// What words that fit no shape are, if they are chat.
  Move idle_move() const {
    const bool waits =
        !names_things &&
        std::ranges::count(mentions, Mention::Kind::on_screen, &Mention::kind) == 0 &&
        Sentence(said.text).phrase_at(0, "moves.hesitation"_words) > 1 &&
        said.acts.read < kMayChat + said.acts.move;
    return waits ? Move::hesitation : is_idle() || opens_as_chat() ? Move::remark : Move::none;
  }

  void decide() {
    const Move spoken = read_move(said.text);
    const std::vector<const Ranked*> examples = find_examples(said, ranking);
    const Ranked* top = ranking.empty() ? nullptr : &ranking.front();
    if (examples.size() == 1 && (spoken == Move::none || situation.draft_shape.empty())) {
      take_shape(*examples[0]->shape());
    } else if (spoken != Move::none) {
      take_move(spoken);
    } else if (pauses(top)) {
      take_move(Move::hesitation);
    } else if (only_chats(top)) {
      take_move(said.acts.likeliest);
    } else if (top && top->candidate && !top->shape() && top->probability >= fitted().read) {
      heard.doubt = Understanding::Doubt::unsupported;
    } else if (top && top->shape() && is_sure_of(*top) && !are_twins(examples)) {
      take_shape(*top->shape());
    } else if (const Move move = idle_move(); move != Move::none) {
      take_move(move);
    } else {
      offer_guesses();
    }
    if (heard.move == Move::remark && spoken == Move::none && situation.draft_shape.empty() &&
        !open.empty() && open.front()->probability >= kMayChat &&
        answers_remarks(*open.front()->shape())) {
      heard.move = Move::none;
      take_shape(*open.front()->shape());
    }
  }
};

}  // namespace

bool reaches_for_person(std::string_view text) {
  return Sentence(text).says_any("requests.reaching"_words);
}

bool only_inquires(const Interpretation& said) {
  const Sentence sentence(said.text);
  size_t at = skip_preamble(sentence);
  bool has_it = false;
  while (at < sentence.size() && !sentence.is(at, "requests.joint"_words)) {
    has_it = has_it || sentence.phrase_at(at, "negation.possession"_words) > 0;
    ++at;
  }
  return at + 1 >= sentence.size() && (has_it || is_inquiry(sentence));
}

Understanding judge(const Interpretation& said, std::span<const Ranked> ranking,
                    const Situation& situation, std::span<const Mention> mentions) {
  Judge judge{said, ranking, situation, mentions};
  for (const Ranked& ranked : ranking) {
    if (ranked.shape() && ranked.shape()->allows(judge.persona)) {
      judge.open.push_back(&ranked);
    }
  }
  if (!judge.open.empty()) {
    judge.heard.best = judge.open.front()->shape()->name;
    judge.heard.confidence = judge.open.front()->probability;
  }
  const auto is_shown = [&](const std::string& sign) {
    return said.text.find(sign) != std::string::npos;
  };
  if (!words_of(said.text).empty()) {
    judge.decide();
  } else if (std::ranges::any_of(("assent.approving"_words).entries(), is_shown)) {
    judge.heard.move = Move::thanks;
  }
  return std::move(judge.heard);
}

}  // namespace decant
