#include "resolve/names.hpp"

#include "base/text.hpp"
#include "language/amounts.hpp"
#include "search/need.hpp"
#include "search/terms.hpp"

namespace decant {

namespace {

constexpr size_t kMostNamed = 50;
constexpr size_t kMostTitlesCompared = 5000;
constexpr std::string_view kDeterminers = "the a an this that these those my some another your";

class NameFinder {
 public:
  NameFinder(const Sentence& sentence, const Entity& entity, const Shelf& shelf,
             const Encoder& encoder, const Strings& on_screen)
      : sentence_(sentence),
        entity_(entity),
        shelf_(shelf),
        encoder_(encoder),
        screen_(on_screen) {}

  std::optional<Name> name_at(size_t at) const {
    if (auto name = id_at(at)) {
      return name;
    }
    Name name{{at, at}, entity_.name};
    for (size_t next = at; next < sentence_.size();) {
      const Step step = step_at(next, name);
      Strings keys = name.keys;
      keys.push_back(step.key);
      const bool links =
          !name.keys.empty() && next == name.to && sentence_.is(next, "of & and - up");
      if (!step.key.empty() && !has(name.keys, step.key) &&
          !holders(keys, Hold::label, 1).empty()) {
        name.keys = std::move(keys);
        name.to = next += step.words;
      } else if (links && in_title(name.keys, sentence_[next])) {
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

 private:
  struct Step {
    std::string key;
    size_t words = 1;
  };

  std::vector<Slot> holders(const Strings& keys, Hold least, size_t most) const {
    return shelf_.words.holders(keys, least, most);
  }

  /// Whether a word that links may stand inside this name. "And" mostly parts two names.
  bool in_title(Strings keys, const std::string& link) const {
    keys.push_back(link);
    return link == "-" || link == "&" || !holders(keys, Hold::label, 1).empty();
  }

  /// An id is what stands between spaces, and is not a plain word or a small number.
  std::optional<Name> id_at(size_t at) const {
    if (sentence_.word(at).joined && !sentence_.is(at - 1, Word::Kind::mark)) {
      return std::nullopt;
    }
    size_t end = at + 1;
    while (sentence_.word(end).joined) {
      ++end;
    }
    while (end > at && sentence_.is(end - 1, Word::Kind::mark)) {
      --end;
    }
    const std::string typed = sentence_.quote({at, end});
    const bool stands_out = end - at > 1 ||
                            (typed.size() > 1 && typed.substr(1) != lower(typed.substr(1))) ||
                            (sentence_.is(at, Word::Kind::digits) && typed.size() > 3);
    for (const std::string& id : {typed, lower(typed)}) {
      if (stands_out && shelf_.slots.contains(id)) {
        return Name{{at, end}, entity_.name, {id}, {id}, {}, true, true};
      }
    }
    return std::nullopt;
  }

  Step step_at(size_t at, const Name& so_far) const {
    const std::string& word = sentence_[at];
    const std::string compound = singular(word + sentence_[at + 1]);
    if (sentence_.is_content(at) || sentence_.word(at + 1).joined) {
      if (!sentence_.is(at + 1, Word::Kind::mark) &&
          shelf_.words.firmest(compound) >= Hold::label) {
        return {compound, 2};
      }
    }
    if (const auto number = number_at(sentence_, at, Locale()); number && number->size() == 1) {
      return {number_key(at, *number, so_far)};
    }
    const bool in_capitals =
        word.size() > 1 && sentence_.quote({at, at + 1}).substr(1) != word.substr(1);
    // A stop word may be a name too: "US", "the us".
    const bool stands_out =
        (in_capitals && !shouted()) || sentence_.size() == 1 || sentence_[at - 1] == "the";
    if (sentence_.is_content(at) || (word.size() == 2 && stands_out && so_far.keys.empty())) {
      return {key_on(shelf_, word, encoder_)};
    }
    return {};
  }

  /// In "add 2 lamps" the number is a quantity, though a title has both words.
  std::string number_key(size_t at, const Amount& number, const Name& so_far) const {
    const std::string& word = sentence_[at];
    const std::string next = singular(sentence_[at + 1 + (sentence_[at + 1] == "-" ? 1 : 0)]);
    if (!so_far.keys.empty()) {
      const bool after_thing = shelf_.words.firmest(so_far.keys.back()) == Hold::head &&
                               !has(words_of(name_as_words(entity_.name)), so_far.keys.back());
      const std::string digits = std::to_string(static_cast<int64_t>(std::min(number.value, 1e15)));
      const bool spelled = shelf_.words.firmest(word) < Hold::title && word != "one";
      return after_thing && word.size() < 3 ? "" : spelled ? digits : word;
    }
    const bool opens = sentence_.word(at + 1).joined || sentence_.is(at - 1, "the a an one") ||
                       next == sentence_[at + 1];
    const bool is_code = sentence_.is(at, Word::Kind::digits) && word.size() >= 3 &&
                         !sentence_.is(at - 1, Word::Kind::currency) && entity_.owned;
    const bool describes =
        opens && shelf_.words.firmest(next) == Hold::title &&
        !holders({word, next}, Hold::title, 1).empty() &&
        shelf_.words.count(next, Hold::title) <= shelf_.words.count(word, Hold::title);
    return is_code || describes ? word : "";
  }

  bool shouted() const {
    return sentence_.size() > 2 && std::ranges::none_of(sentence_.text(), [](char letter) {
             return letter >= 'a' && letter <= 'z';
           });
  }

  /// One word alone may be a verb ("set the…"), where things are put ("in my bag"), or only the
  /// entity's own name.
  bool is_name(const Name& name) const {
    const size_t before = name.from - 1;
    const bool takes_object =
        sentence_.is(name.to, "the my it this that me") ||
        sentence_.phrase_at(name.to, "in a|in an|in the|in some|in one|in two|out the") > 0;
    const bool is_verb =
        takes_object &&
        (name.from == 0 || sentence_.is(before, "please to you and also just well then ,"));
    const size_t owner = sentence_[before] == "shopping" ? before - 1 : before;
    const bool is_place = sentence_[owner] == "my" && sentence_.is(owner - 1, "in into to from of");
    const bool is_entity = name.keys[0] == singular(name_as_words(entity_.name));
    return name.keys.size() > 1 || !(is_verb || (is_place && name.keys[0] == "bag") || is_entity);
  }

  bool is_solid(const Name& name) const {
    const auto is_head = [&](const std::string& key) {
      return shelf_.words.firmest(key) == Hold::head;
    };
    const bool closes = !sentence_.is_content(name.to);
    const bool introduced =
        sentence_.is(name.from - 1, kDeterminers) ||
        number_at(sentence_, name.from - 1, Locale()) ||
        (sentence_.is(name.from - 2, kDeterminers) && sentence_.is_content(name.from - 1));
    return name.whole || is_head(name.keys.back()) ||
           (name.keys.size() > 1 && !name.titled.empty()) || (closes && introduced);
  }

  void list_rows(Name& name) const {
    const auto titled = holders(name.keys, Hold::title, kMostTitlesCompared);
    for (const Slot slot : titled) {
      if (shelf_.rows[slot].title_words == name.keys.size() && name.titled.size() < kMostNamed) {
        name.titled.push_back(shelf_.rows[slot].id);
        name.whole = true;
      }
    }
    if (name.whole) {
      return;
    }
    std::vector<Slot> slots = holders(name.keys, Hold::label, kMostNamed + 1);
    name.capped = slots.size() > kMostNamed;
    slots.insert(slots.end(), titled.begin(),
                 titled.begin() + std::min<ptrdiff_t>(std::ssize(titled), kMostNamed));
    for (const std::string& id : screen_) {
      if (const auto found = shelf_.slots.find(id); found != shelf_.slots.end()) {
        slots.push_back(found->second);
      }
    }
    // "The tea" is the row that is a tea, before the tea towels.
    const bool has_head = shelf_.words.firmest(name.keys.back()) == Hold::head &&
                          std::ranges::any_of(titled, [&](Slot slot) {
                            return shelf_.words.hold(slot, name.keys.back()) == Hold::head;
                          });
    for (const Slot slot : slots) {
      Hold weakest = Hold::head;
      for (const std::string& key : name.keys) {
        weakest = std::min(weakest, shelf_.words.hold(slot, key));
      }
      const bool is_it = !has_head || shelf_.words.hold(slot, name.keys.back()) == Hold::head;
      Strings& ids = weakest >= Hold::title && is_it ? name.titled : name.labelled;
      if (weakest >= Hold::label && !has(ids, shelf_.rows[slot].id)) {
        ids.push_back(shelf_.rows[slot].id);
      }
    }
  }

  const Sentence& sentence_;
  const Entity& entity_;
  const Shelf& shelf_;
  const Encoder& encoder_;
  const Strings& screen_;
};

}  // namespace

std::vector<Name> find_names(const Sentence& sentence, const Entity& entity, const Shelf& shelf,
                             const Encoder& encoder, const Strings& on_screen) {
  std::vector<Name> names;
  const NameFinder finder(sentence, entity, shelf, encoder, on_screen);
  for (size_t at = 0; at < sentence.size() && !shelf.slots.empty();) {
    auto name = finder.name_at(at);
    at = name ? names.emplace_back(*std::move(name)).to : at + 1;
  }
  return names;
}

}  // namespace decant
