// Facet values in a sentence, and telling them from the ordinary words that they may also be.
#include "base/text.hpp"
#include "resolve/findings.hpp"
#include "search/catalogue.hpp"
#include "search/indexer.hpp"
#include "search/need.hpp"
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

const std::vector<Strings>& common_sizes() {
  static const std::vector<Strings> groups{
      {"extra small", "x-small", "xs"}, {"small", "s"},
      {"medium", "med", "m"},           {"large", "l"},
      {"extra large", "x-large", "xl"}, {"extra extra large", "xx-large", "xxl", "2xl"}};
  return groups;
}

/// A letter is a value only where it is announced or in capitals, and it stands for the one value
/// with those initials: "size M".
const FacetValue* by_initials(const std::string& word, const Shelf::Facet& values) {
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

  std::optional<FacetMatch> value_at(size_t at, const Shelf::Facet& values) const {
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
    const bool alone = sentence_.size() == 1 || (sentence_[at - 1] == "in" && is_last(at));
    if (best.size() == 1 && !labelled && !alone &&
        (!sentence_.is_content(at) || sentence_[at].size() == 1) && !is_capital(at)) {
      return std::nullopt;
    }
    for (const Strings& group : common_sizes()) {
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
  void widen(FacetMatch& best, const Strings& group, const Shelf::Facet& values,
             bool is_declared) const {
    Strings wordings = group;
    std::erase_if(wordings, [](const std::string& wording) { return wording.size() == 1; });
    const size_t end = best.from + sentence_.wording_at(best.from, wordings);
    if (end == best.from || end < best.to) {
      return;
    }
    FacetMatch wider = best;
    wider.values = end > best.to ? Strings() : best.values;
    wider.to = end;
    for (const std::string& spelling : group) {
      const auto held = values.find(join(title_keys(spelling), " "));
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

  bool is_last(size_t at) const { return sentence_.is(at + 1, Word::Kind::mark); }

  bool is_capital(size_t at) const {
    return sentence_[at].size() <= 3 && !sentence_.is(at, "i a") &&
           sentence_.is(at, Word::Kind::letters) && !sentence_.word(at).joined && at > 0 &&
           sentence_.quote({at, at + 1}) != sentence_[at];
  }

  const FacetValue* guess_at(size_t at, const Shelf::Facet& values, bool labelled) const {
    const std::string& word = sentence_[at];
    const bool is_size = field_.name == "size" && word.size() == 1 && !among(word, "i a") &&
                         (is_capital(at) || sentence_.size() == 1 || sentence_.is(at - 1, "in ,"));
    if (word.size() <= 3 && (labelled || is_size) && !among(word, "is in of a i")) {
      return by_initials(word, values);
    }
    if (!sentence_.is_content(at)) {
      return nullptr;
    }
    const bool is_real = is_real_word(word, sources_.encoder);
    for (const auto& [key, value] : values) {
      const bool sounds_alike = word.size() > 2 && key == word + "e" && has("aeiou"sv, word.back());
      // "Woollen" and "greenish" are not slips, but mean the value all the same.
      const bool derived =
          word.starts_with(key) && among(word.substr(key.size()), "en len ish dish");
      if (derived || sounds_alike || (!is_real && is_slip_for(word, key))) {
        return &value;
      }
    }
    return nullptr;
  }

  void surround(FacetMatch& found, bool labelled) const {
    found.whole = found;
    size_t& from = found.whole.from;
    from -= labelled || sentence_.is(from - 1, "dark light bright pale deep pure") ? 1 : 0;
    const size_t made = sentence_.phrase_before(from, "made of|made from|made with|made out of");
    const size_t trail = std::max(sentence_.wording_at(found.to, labels_),
                                  sentence_.phrase_at(found.to, "colored|coloured|sized"));
    found.whole.to += trail;
    found.announced = labelled || made > 0 || trail > 0;
    const size_t refusal = sentence_.refusal_before(from);
    found.refused = refusal > 0 || sentence_[found.to] == "free";
    found.whole.to += sentence_[found.to] == "free" ? 1 : 0;
    from -= std::max({refusal, made, sentence_.phrase_before(from, "in|in a")});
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
  bool ordinary = false;
  bool describes_next = false;
  Strings ids;
  sources.catalogue.consult(entity.name, [&](const Shelf& shelf) {
    const WordIndex& index = shelf.words;
    const std::string next =
        sentence.is_content(word.to) ? key_on(shelf, sentence[word.to], sources.encoder) : "";
    describes_next = index.firmest(next) >= Hold::label;
    const bool is_thing = index.firmest(key) == Hold::head && !describes_next;
    const bool is_rows_word = !is_spelled_so && index.firmest(key) > Hold::none &&
                              !is_real_word(sentence[word.from], sources.encoder);
    ordinary = is_thing || is_rows_word || index.count(key, Hold::label) > 3 * word.rows;
    const Hold as_kind = index.firmest(next) == Hold::head ? Hold::head : Hold::label;
    const std::vector<Slot> kind = index.holders({next}, as_kind, kMostRowsAsked + 1);
    const auto uses_word = [&](Slot slot) { return index.hold(slot, key) > Hold::none; };
    if (kind.size() <= kMostRowsAsked && std::ranges::any_of(kind, uses_word)) {
      for (const Slot slot : kind) {
        ids.push_back(shelf.rows[slot].id);
      }
    }
  });
  const bool is_particle = among(key, "down up out off back over") && !describes_next &&
                           sentence[word.from - 1] != "in" && sentence.size() > 1;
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
    sources.catalogue.consult(entity->name, [&](const Shelf& shelf) {
      static const Shelf::Facet none;
      const auto values = shelf.facets.find(field->name);
      for (size_t at = 0; at < sentence.size(); ++at) {
        if (auto found =
                finder.value_at(at, values == shelf.facets.end() ? none : values->second)) {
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
      const bool listed =
          word.whole.from == last->whole.to + 1 && sentence.is(last->whole.to, "or and nor , /");
      word.refused |= listed && last->refused &&
                      (sentence[last->whole.to] != "," || sentence.is(word.to, ", or and nor"));
      word.whole.from -= listed ? 1 : 0;
    }
    if (word.announced || word.size() > 1 || !TRY(is_ordinary(word, sentence, sources))) {
      facets.push_back(word);
    }
  }
  return facets;
}

}  // namespace decant
