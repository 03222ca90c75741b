// Facet values in a sentence, and telling them from the ordinary words that they may also be.
#include "base/text.hpp"
#include "resolve/findings.hpp"
#include "search/catalogue.hpp"
#include "search/indexer.hpp"
#include "search/query_terms.hpp"
#include "search/terms.hpp"

namespace decant {

namespace {

using namespace std::string_view_literals;

constexpr size_t kLongestValue = 4;
constexpr size_t kMostValuesMended = 2000;
constexpr size_t kMostRowsAsked = 100;

struct FacetMatch : FacetWord {
  size_t rows = 0;
  bool announced = false;  ///< "Size M", "made of down": it can be nothing else.
};

/// The entity's field, and the arguments that filter by it: any may declare synonyms and aliases.
std::vector<const Field*> declarations_of(const Spec& spec, const Field& field,
                                          const std::string& path) {
  std::vector<const Field*> fields{&field};
  for (const Shape& shape : spec.shapes) {
    for (const Field& argument : shape.input) {
      if (argument.facet == path) {
        fields.push_back(&argument);
      }
    }
  }
  return fields;
}

/// The language's groups of values that mean the same.
const std::map<std::string, Strings>& alike_values() {
  static const auto groups = [] {
    std::map<std::string, Strings> by_meaning;
    for (const std::string& entry : "choices.alike"_words.entries()) {
      by_meaning["choices.alike"_words.value(entry)].push_back(entry);
    }
    return by_meaning;
  }();
  return groups;
}

/// After its label, a letter stands for the one value with those initials: "size M".
const FacetValue* by_initials(const std::string& word, const EntityIndex::Facet& values) {
  const FacetValue* found = nullptr;
  for (const auto& [key, value] : values) {
    std::string initials;
    for (const std::string& part : split(key, ' ')) {
      initials += part[0];
    }
    if (initials == word && std::exchange(found, &value)) {
      return nullptr;
    }
  }
  return found;
}

class FacetFinder {
 public:
  FacetFinder(const Sentence& sentence, const Sources& sources, const Entity& entity,
              const Field& field)
      : sentence_(sentence), sources_(sources), entity_(entity), field_(field) {
    for (const Field* declared :
         declarations_of(sources.spec, field, entity.name + "." + field.name)) {
      for (const auto& [value, others] : declared->synonyms) {
        Strings& group = declared_.emplace_back(others.strings());
        group.insert(group.begin(), value);
      }
      const Strings wordings = wordings_of(*declared);
      labels_.insert(labels_.end(), wordings.begin(), wordings.end());
    }
  }

  std::optional<FacetMatch> value_at(size_t at, const EntityIndex::Facet& values) const {
    const bool labelled = sentence_.wording_at(at - 1, labels_) == 1;
    FacetMatch best{{{at, at}, entity_.name, field_.name}};
    const auto consider = [&](size_t length, const FacetValue& value) {
      if (at + length > best.to) {
        best.to = at + length;
        best.values = {value.value};
        best.rows = value.rows;
      }
    };
    std::string key;
    for (size_t length = 1; length <= kLongestValue && at + length <= sentence_.size(); ++length) {
      key += (length > 1 ? " " : "") + singular(sentence_[at + length - 1]);
      if (const auto found = values.find(key); found != values.end()) {
        consider(length, found->second);
      }
    }
    const bool is_slight = !sentence_.is_content(at) || sentence_[at].size() == 1;
    if (is_slight && best.size() <= 1 && !sentence_.is(at, Word::Kind::digits) &&
        !stands_out(at, labelled) && !starts_compound(at)) {
      return std::nullopt;
    }
    if (sentence_.is(at, Word::Kind::digits) && best.size() == 1 && !stands_out(at, labelled)) {
      return std::nullopt;
    }
    for (const auto& [meaning, group] : alike_values()) {
      widen(best, group, values, false);
    }
    for (const Strings& group : declared_) {
      widen(best, group, values, true);
    }
    if (best.size() == 0 && values.size() <= kMostValuesMended) {
      if (const FacetValue* value = guess_at(at, values, labelled)) {
        consider(1, *value);
      }
    }
    if (best.size() == 0) {
      return std::nullopt;
    }
    surround(best, labelled);
    return best;
  }

 private:
  /// If one of a group of synonyms is said, it stands for whichever of them the rows have.
  void widen(FacetMatch& best, const Strings& group, const EntityIndex::Facet& values,
             bool is_declared) const {
    const size_t end = best.from + sentence_.wording_at(best.from, group);
    if (end == best.from || end < best.to) {
      return;
    }
    FacetMatch wider = best;
    wider.values = end > best.to ? Strings() : best.values;
    wider.to = end;
    for (const std::string& spelling : group) {
      const auto held = values.find(join(keys_of(spelling), " "));
      if (held != values.end() && !has(wider.values, held->second.value)) {
        wider.values.push_back(held->second.value);
        wider.rows += held->second.rows;
      }
    }
    if (wider.values.empty() && is_declared) {
      wider.values = {group[0]};
      wider.rows = 1;
    }
    if (!wider.values.empty()) {
      best = std::move(wider);
    }
  }

  /// The "x" of "x-large".
  bool starts_compound(size_t at) const {
    const size_t next = sentence_.word(at + 1).begin;
    return sentence_.is_content(at + 1) && sentence_.text()[next - 1] == '-';
  }

  bool is_last(size_t at) const { return sentence_.is(at + 1, Word::Kind::mark); }

  bool is_capital(size_t at) const {
    return sentence_[at].size() <= 3 && !sentence_.word(at).joined && at > 0 &&
           has_capital(sentence_, at);
  }

  /// Whether a letter or two there can be a value.
  bool stands_out(size_t at, bool labelled) const {
    return !sentence_.is(at, "choices.letter_words"_words) &&
           (labelled || is_capital(at) || sentence_.size() == 1 ||
            ((sentence_.is(at - 1, "choices.in"_words) || sentence_[at - 1] == ",") &&
             is_last(at)));
  }

  const FacetValue* guess_at(size_t at, const EntityIndex::Facet& values, bool labelled) const {
    const std::string& word = sentence_[at];
    if (word.size() <= 3 && labelled && stands_out(at, labelled)) {
      return by_initials(word, values);
    }
    if (!sentence_.is_content(at)) {
      return nullptr;
    }
    const bool is_real = is_real_word(word, sources_.encoder);
    for (const auto& [key, value] : values) {
      const bool sounds_alike = word.size() > 2 && key == word + "e" && has("aeiou"sv, word.back());
      // "Woollen" and "greenish" are not typos, but mean the value all the same.
      const bool derived =
          word.starts_with(key) && "choices.endings"_words.has(word.substr(key.size()));
      if (derived || sounds_alike || (!is_real && is_typo_of(word, key))) {
        return &value;
      }
    }
    return nullptr;
  }

  void surround(FacetMatch& found, bool labelled) const {
    found.whole = found;
    size_t& from = found.whole.from;
    from -= labelled || sentence_.is(from - 1, "choices.shades"_words) ? 1 : 0;
    const size_t made = sentence_.phrase_before(from, "choices.made_of"_words);
    const size_t trail = std::max(sentence_.wording_at(found.to, labels_),
                                  sentence_.phrase_at(found.to, "choices.trailing"_words));
    const size_t free = sentence_.phrase_at(found.to, "refusals.free"_words);
    const size_t too = sentence_.phrase_before(from, "refusals.too"_words);
    found.whole.to += trail + free;
    found.announced = labelled || made > 0 || trail > 0;
    found.refused = free + too > 0;
    from -= std::max({too, made, sentence_.phrase_before(from, "choices.in"_words)});
  }

  const Sentence& sentence_;
  const Sources& sources_;
  const Entity& entity_;
  const Field& field_;
  std::vector<Strings> declared_;  ///< Each a value, and then its synonyms.
  Strings labels_;
};

/// Whether the rows use the word for something other than the facet: "tea" in "tea towels", and
/// "small" in "a small teapot" when teapots have no size.
Result<bool> is_ordinary(const FacetMatch& word, const Sentence& sentence, const Sources& sources) {
  const auto is_parent = [&](const Entity& entity) { return has(entity.facets, word.path()); };
  const auto parent = std::ranges::find_if(sources.spec.entities, is_parent);
  const bool on_child = parent != sources.spec.entities.end();
  const Entity& entity = on_child ? *parent : *sources.spec.entity(word.entity);
  const std::string key = singular(sentence[word.from]);
  const bool is_spelled_so = fold(word.values[0]) == sentence[word.from];
  if (!is_spelled_so && key != sentence[word.from] && sentence.is_content(word.from - 1)) {
    return true;  // A plural is a thing: "wine glasses".
  }
  const bool is_vague = "choices.vague"_words.has(key);
  bool ordinary = false;
  bool describes_next = false;
  Strings ids;
  sources.catalogue.consult(entity.name, [&](const EntityIndex& index) {
    const WordIndex& words = index.words;
    const std::string next =
        sentence.is_content(word.to) ? key_in(index, sentence[word.to], sources.encoder) : "";
    describes_next = words.strongest(next) >= Role::label;
    const bool is_thing = words.strongest(key) == Role::head && !describes_next;
    const bool is_rows_word = !is_spelled_so && words.strongest(key) > Role::none &&
                              !is_real_word(sentence[word.from], sources.encoder);
    ordinary = is_thing || is_rows_word || words.count(key, Role::label) > 3 * word.rows;
    const Role as_kind = words.strongest(next) == Role::head ? Role::head : Role::label;
    const std::vector<Slot> kind = words.rows_with({next}, as_kind, kMostRowsAsked + 1);
    const auto uses_word = [&](Slot slot) { return words.role(slot, key) > Role::none; };
    if (kind.size() <= kMostRowsAsked && (is_vague || std::ranges::any_of(kind, uses_word))) {
      for (const Slot slot : kind) {
        ids.push_back(index.rows[slot].id);
      }
    }
  });
  const bool is_particle = "choices.particles"_words.has(key) && !describes_next &&
                           !sentence.is(word.from - 1, "choices.in"_words) && sentence.size() > 1;
  const bool points =
      sentence.is(word.from - 1, "grammar.definite"_words) &&
      (sentence.is(word.to, "grammar.one"_words) || sentence.is(word.to + 1, "grammar.one"_words));
  if (is_vague && (points || ids.empty())) {
    return !points;
  }
  if (ordinary || is_particle || ids.empty()) {
    return ordinary || is_particle;
  }
  const Record where{{"id", ids}, {on_child ? word.path() : word.field, word.values}};
  return TRY(sources.rows(entity).count(where)) == 0;
}

std::vector<FacetMatch> candidates_in(const Sentence& sentence, const Sources& sources) {
  std::vector<FacetMatch> candidates;
  for (const std::string& path : facet_paths(sources.spec)) {
    const Strings parts = split(path, '.');
    const Entity* entity = sources.spec.entity(parts[0]);
    const Field* field = entity ? named(entity->fields, parts.back()) : nullptr;
    if (!field) {
      continue;
    }
    const FacetFinder finder(sentence, sources, *entity, *field);
    sources.catalogue.consult(entity->name, [&](const EntityIndex& index) {
      static const EntityIndex::Facet none;
      const auto values = index.facets.find(field->name);
      for (size_t at = 0; at < sentence.size(); ++at) {
        if (auto found =
                finder.value_at(at, values == index.facets.end() ? none : values->second)) {
          at = candidates.emplace_back(*std::move(found)).to - 1;
        }
      }
    });
  }
  std::ranges::stable_sort(candidates, {}, [](const FacetMatch& word) {
    return std::tuple(word.from, -static_cast<int>(word.size()), !word.announced);
  });
  return candidates;
}

}  // namespace

Result<std::vector<FacetWord>> find_facets(const Sentence& sentence, const Sources& sources) {
  std::vector<FacetWord> facets;
  for (FacetMatch& word : candidates_in(sentence, sources)) {
    FacetWord* last = facets.empty() ? nullptr : &facets.back();
    if (last && last->to > word.from) {
      continue;
    }
    if (last && last->path() == word.path()) {
      if (last->to == word.from) {  // "Navy blue" is one colour.
        last->to = last->whole.to = word.to;
        continue;
      }
      const bool listed = word.whole.from == last->whole.to + 1 &&
                          (sentence.is(last->whole.to, "search.also_without"_words) ||
                           sentence.is(last->whole.to, ", /"));
      word.whole.from -= listed ? 1 : 0;
    }
    if (word.announced || word.size() > 1 || !TRY(is_ordinary(word, sentence, sources))) {
      facets.push_back(word);
    }
  }
  return facets;
}

}  // namespace decant
