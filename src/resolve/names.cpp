#include "resolve/names.hpp"

#include "base/text.hpp"
#include "language/amounts.hpp"
#include "resolve/spans.hpp"
#include "search/query_terms.hpp"
#include "search/terms.hpp"

namespace decant {

namespace {

constexpr size_t kMostNamed = 50;
/// "The hydro", of hydrotherapy.
constexpr size_t kShortestClipping = 5;
constexpr size_t kMostTitlesCompared = 5000;

struct NameFinder {
  const Sentence& sentence;
  const Entity& entity;
  const EntityIndex& index;
  const Encoder& encoder;
  const Strings& screen;
  const WordIndex& words = index.words;

  /// The keys that the next word or two add to a name.
  struct Step {
    Strings keys;
    size_t length = 1;
  };

  std::optional<Name> name_at(size_t at) const {
    if (auto name = id_at(at)) {
      return name;
    }
    Name name{{at, at}, entity.name};
    for (size_t next = at; next < sentence.size();) {
      const Step step = step_at(next, name);
      const bool links = !name.keys.empty() && next == name.to &&
                         sentence.is(next, "rows.links"_words) &&
                         (sentence.is(next, Word::Kind::mark) || fits(name, {sentence[next]}));
      if (!step.keys.empty() && !has(name.keys, step.keys[0]) && fits(name, step.keys)) {
        name.keys.insert(name.keys.end(), step.keys.begin(), step.keys.end());
        name.to = next += step.length;
      } else if (links) {
        ++next;
      } else {
        break;
      }
    }
    if (name.keys.empty() || !is_name(name)) {
      return std::nullopt;
    }
    list_rows(name);
    name.solid = is_solid(name);
    return name;
  }

  /// Whether some row has the name's words and these too.
  bool fits(const Name& name, Strings more) const {
    more.insert(more.end(), name.keys.begin(), name.keys.end());
    return !words.rows_with(more, Role::label, 1).empty();
  }

  /// An id is what stands between spaces, and is not a plain word or a small number.
  std::optional<Name> id_at(size_t at) const {
    if (sentence.word(at).joined && !sentence.is(at - 1, Word::Kind::mark)) {
      return std::nullopt;
    }
    const Span chunk{at, end_of_chunk(sentence, at)};
    const std::string typed = sentence.quote(chunk);
    const bool stands_out =
        chunk.size() > 1 || (typed.size() > 1 && typed.substr(1) != lower(typed.substr(1))) ||
        (sentence.is(at, Word::Kind::digits) && typed.size() > 3) ||
        (typed.size() > 2 && sentence.is_content(at) &&
         words.strongest(sentence[at]) == Role::none && !is_real_word(sentence[at], encoder));
    for (const std::string& id : {typed, lower(typed)}) {
      if (stands_out && index.slots.contains(id)) {
        return Name{chunk, entity.name, {id}, {id}, {}, true, true};
      }
    }
    return std::nullopt;
  }

  Step step_at(size_t at, const Name& so_far) const {
    const std::string& word = sentence[at];
    const auto number = number_at(sentence, at, Locale());
    const size_t unit = at + (sentence[at + 1] == "-" ? 2 : 1);
    if (number || sentence.is(at, "grammar.articles"_words)) {
      std::string measure = measure_key(number ? number->value : 1, sentence[unit]);
      if (words.strongest(measure) >= Role::label) {
        return {{std::move(measure)}, unit + 1 - at};
      }
    }
    const std::string compound = singular(word + sentence[at + 1]);
    if ((sentence.is_content(at) || sentence.word(at + 1).joined) && compound != word &&
        !sentence.is(at + 1, Word::Kind::mark) && words.strongest(compound) >= Role::label) {
      return {{compound}, 2};
    }
    if (number && number->size() == 1) {
      return {{number_key(at, *number, so_far)}};
    }
    if (sentence.is(at, Word::Kind::email) || is_possessive(sentence, at)) {
      const size_t ending = is_possessive(sentence, at) ? 1 : 0;
      const std::string owner = singular(word.substr(0, word.size() - ending));
      return {{words.strongest(owner) >= Role::label ? owner : singular(word)}};
    }
    if (Strings parts = split_compound(index, word); !parts.empty()) {
      return {std::move(parts)};
    }
    if (sentence.is(at - 1, "grammar.definite"_words) && sentence.is_content(at) &&
        !sentence.is_content(at + 1) && word.size() >= kShortestClipping &&
        words.forms(singular(word)).empty()) {
      if (std::string whole = words.completion(word); !whole.empty()) {
        return {{std::move(whole)}};
      }
    }
    return sentence.is_content(at) || is_named_stop_word(at, so_far)
               ? Step{{key_in(index, word, encoder)}}
               : Step();
  }

  /// A stop word may be a name too: "US", "the us", "is Will free".
  bool is_named_stop_word(size_t at, const Name& so_far) const {
    const bool shouted = sentence.size() > 2 && std::ranges::none_of(sentence.text(), [](char c) {
                           return c >= 'a' && c <= 'z';
                         });
    const bool has_capitals = has_capital(sentence, at) && !shouted && at > 0 &&
                              !sentence.is(at - 1, ". ! ?") &&
                              !sentence.is(at, "grammar.articles"_words);
    const bool stands_out = sentence.size() == 1 || sentence.is(at - 1, "grammar.definite"_words);
    return so_far.keys.empty() && sentence[at].size() > 1 &&
           (has_capitals || (sentence[at].size() == 2 && stands_out));
  }

  /// In "add 2 lamps" the number is a quantity, though a title has both words.
  std::string number_key(size_t at, const Amount& number, const Name& so_far) const {
    const std::string& word = sentence[at];
    const std::string next = singular(sentence[at + 1 + (sentence[at + 1] == "-" ? 1 : 0)]);
    if (!so_far.keys.empty()) {
      const bool after_thing = words.strongest(so_far.keys.back()) == Role::head &&
                               !has(words_of(name_as_words(entity.name)), so_far.keys.back());
      const std::string digits = std::to_string(static_cast<int64_t>(std::min(number.value, 1e15)));
      const bool spelled =
          words.strongest(word) < Role::title && !sentence.is(at, "grammar.one"_words);
      Strings keys = so_far.keys;
      keys.push_back(word);
      const auto is_whole_title = [&](Slot slot) {
        return index.rows[slot].title_words == keys.size();
      };
      const bool is_model =
          std::ranges::any_of(words.rows_with(keys, Role::title, kMostNamed), is_whole_title);
      return after_thing && word.size() < 3 && !is_model ? "" : spelled ? digits : word;
    }
    const bool opens = sentence.word(at + 1).joined || next == sentence[at + 1] ||
                       sentence.is(at - 1, "grammar.articles"_words) ||
                       sentence.is(at - 1, "grammar.one"_words);
    const bool is_code = sentence.is(at, Word::Kind::digits) && word.size() >= 3 &&
                         !sentence.is(at - 1, Word::Kind::currency) && entity.owned;
    const bool describes = opens && words.strongest(next) == Role::title &&
                           !words.rows_with({word, next}, Role::title, 1).empty() &&
                           words.count(next, Role::title) <= words.count(word, Role::title);
    return is_code || describes ? word : "";
  }

  /// One word alone may be a verb ("set the…"), where things are put, or the entity's own name.
  bool is_name(const Name& name) const {
    const bool takes_object =
        sentence.phrase_at(name.to, "rows.objects"_words) >
            sentence.phrase_at(name.to, "rows.not_objects"_words) ||
        (sentence.is(name.from, "common.verbs"_words) &&
         (sentence.is_content(name.to) || sentence.is(name.to, "rows.lone_pronouns"_words)) &&
         name.from > 0);
    const bool is_verb =
        takes_object && (name.from == 0 || sentence.is(name.from - 1, "rows.before_verb"_words));
    const bool is_holder = sentence.phrase_before(name.to, "rows.holders"_words) > 0;
    const bool is_entity = name.keys[0] == singular(name_as_words(entity.name));
    return name.keys.size() > 1 || !(is_verb || is_holder || is_entity);
  }

  bool is_solid(const Name& name) const {
    const auto is_determiner = [&](size_t at) {
      return sentence.is(at, "grammar.determiners"_words);
    };
    const bool introduced = is_determiner(name.from - 1) ||
                            number_at(sentence, name.from - 1, Locale()) ||
                            (is_determiner(name.from - 2) && sentence.is_content(name.from - 1));
    const bool stands_out = name.keys.size() > 1 || is_proper_noun(sentence, name.from) ||
                            is_possessive(sentence, name.to - 1) ||
                            !sentence.is(name.from, Word::Kind::letters);
    // A word of one title, in a list of things: "hummus and fries".
    const bool is_object = name.titled.size() == 1 && name.labelled.empty() &&
                           !sentence.is_content(name.to) &&
                           (!sentence.is(name.from - 1, "grammar.prepositions"_words) ||
                            sentence.is(name.from - 1, "grammar.of"_words)) &&
                           (sentence.is(name.to, "grammar.and"_words) ||
                            sentence.is(name.from - 1, "grammar.and"_words));
    const bool is_counted = name.titled.size() == 1 &&
                            sentence.is(name.from - 1, "grammar.of"_words) &&
                            "rows.counters"_words.has(singular(sentence[name.from - 2]));
    // "The cider night", "carrot, then" and "citronella 60".
    const bool opens =
        ends_clause(sentence, name.from - 1) || sentence.is(name.from - 1, "grammar.and"_words);
    const bool is_picked =
        name.titled.size() == 1 &&
        ((is_determiner(name.from - 1) && sentence.is(name.to, "rows.occasions"_words)) ||
         (opens && (sentence.phrase_at(name.to, "requests.settling"_words) > 0 ||
                    sentence.is(name.to, Word::Kind::digits))));
    return name.whole || is_object || is_counted || is_picked ||
           words.strongest(name.keys.back()) == Role::head ||
           (stands_out && !name.titled.empty()) || (!sentence.is_content(name.to) && introduced);
  }

  void list_rows(Name& name) const {
    const auto titled = words.rows_with(name.keys, Role::title, kMostTitlesCompared);
    for (const Slot slot : titled) {
      if (index.rows[slot].title_words == name.keys.size() && name.titled.size() < kMostNamed) {
        name.titled.push_back(index.rows[slot].id);
        name.whole = true;
      }
    }
    if (name.whole) {
      return;
    }
    std::vector<Slot> slots = words.rows_with(name.keys, Role::label, kMostNamed + 1);
    name.capped = slots.size() > kMostNamed;
    slots.insert(slots.end(), titled.begin(),
                 titled.begin() + std::min<ptrdiff_t>(std::ssize(titled), kMostNamed));
    for (const std::string& id : screen) {
      if (const auto found = index.slots.find(id); found != index.slots.end()) {
        slots.push_back(found->second);
      }
    }
    // "The tea" is the row that is a tea, before the tea towels.
    const auto is_head = [&](Slot slot) {
      return words.role(slot, name.keys.back()) == Role::head;
    };
    const bool has_head = std::ranges::any_of(titled, is_head);
    for (const Slot slot : slots) {
      Role weakest = Role::head;
      for (const std::string& key : name.keys) {
        weakest = std::min(weakest, words.role(slot, key));
      }
      Strings& ids =
          weakest >= Role::title && (!has_head || is_head(slot)) ? name.titled : name.labelled;
      if (weakest >= Role::label && !has(ids, index.rows[slot].id)) {
        ids.push_back(index.rows[slot].id);
      }
    }
  }
};

}  // namespace

std::vector<Name> find_names(const Sentence& sentence, const Entity& entity,
                             const EntityIndex& index, const Encoder& encoder,
                             const Strings& on_screen) {
  std::vector<Name> names;
  const NameFinder finder{sentence, entity, index, encoder, on_screen};
  for (size_t at = 0; at < sentence.size() && !index.slots.empty();) {
    auto name = finder.name_at(at);
    if (name && name->size() == 1 && sentence.phrase_at(at, "rows.idioms"_words) > 0 &&
        !name->whole) {
      name.reset();
    }
    at = name ? names.emplace_back(*std::move(name)).to : at + 1;
  }
  return names;
}

}  // namespace decant
