#include "resolve/as_typed.hpp"

#include "base/text.hpp"
#include "language/assent.hpp"
#include "language/words.hpp"

namespace decant {

namespace {

/// The name of what is searched tells nothing, though a compound may hold it.
Strings telling_words(std::string_view text, const Field& search) {
  Strings words = words_of(text);
  std::erase_if(words, is_stop_word);
  std::ranges::transform(words, words.begin(), singular);
  if (words.size() > 1) {
    std::erase(words, search.searches);
  }
  std::ranges::sort(words);
  return words;
}

}  // namespace

/// A search glosses its own text, so the page's language can be kept wherever it finds the same.
std::string AsTyped::restored_search(const Field& field, const std::string& english) const {
  for (const std::string& typed : {gloss_.typed_for_each(english), on_screen_[field.name].text()}) {
    if (gloss_.language() == spec_.language &&
        telling_words(glosser_.in_english(typed, spec_.language), field) ==
            telling_words(english, field)) {
      return typed;
    }
  }
  return english;
}

Value AsTyped::restored(const Field& field, const Value& value) const {
  if (value.is<Array>()) {
    Array items;
    for (const Value& item : value.array()) {
      items.push_back(restored(field, item));
    }
    return items;
  }
  if (field.type.kind == Type::Kind::record && value.is<Record>()) {
    Record members = value.record();
    for (const Field& part : field.type.fields) {
      members.merge(value[part.name].truthy()
                        ? Record{{part.name, restored(part, value[part.name])}}
                        : Record());
    }
    return members;
  }
  const bool is_free =
      has(std::array{Type::Kind::string, Type::Kind::text, Type::Kind::id}, field.type.kind) &&
      field.facet.empty() && field.type.values.empty();
  if (field.autocomplete == "country" && value.text() != lower(value.text()) &&
      is_country_name(value.text())) {
    return gloss_.typed_for(value.text());
  }
  if (!is_free || !value.is<std::string>()) {
    return value;
  }
  return field.searches.empty() ? gloss_.typed_for(value.text())
                                : restored_search(field, value.text());
}

void AsTyped::restore(Arguments& arguments, const std::string& name) const {
  if (const Shape* shape = spec_.shape(name)) {
    for (const Field& field : shape->input) {
      // A table is searched for the very letters of its rows.
      if (arguments.said[field.name].truthy() &&
          !(shape->is(Managed::Verb::list) && field.name == shape->managed->search)) {
        arguments.said.set(field.name, restored(field, arguments.said[field.name]));
      }
    }
  }
  for (std::string& words : arguments.unexplained) {
    words = gloss_.typed_for(words);
  }
  for (Unclear& unclear : arguments.unclear) {
    unclear.words = gloss_.typed_for(unclear.words);
  }
  for (Arguments& more : arguments.more) {
    restore(more, name);
  }
}

void AsTyped::restore(Understanding& heard) const {
  restore(heard.arguments, heard.guarded.empty() ? heard.best : heard.guarded);
  for (std::vector<ShapeRequest>* requests : {&heard.requests, &heard.guesses}) {
    for (ShapeRequest& request : *requests) {
      restore(request.arguments, request.shape);
    }
  }
  for (std::string& clause : heard.unanswered) {
    // The plan has yet to read a "no" or a "wait".
    if (read_assent(clause) != Assent::no && read_move(clause) != Move::hesitation) {
      clause = gloss_.typed_for(clause);
    }
  }
  for (FactAnswer& answer : heard.answers) {
    answer.question = gloss_.typed_for(answer.question);
  }
}

void gloss_search(Situation& situation, const Spec& spec, const Glosser& glosser) {
  const Shape* shape = spec.shape(situation.last_shape);
  for (const Field& field : shape ? std::span(shape->input) : std::span<const Field>()) {
    if (const Value text = situation.last_args[field.name];
        !field.searches.empty() && text.truthy()) {
      situation.last_args.set(field.name, glosser.in_english(text.text(), spec.language));
    }
  }
}

}  // namespace decant
