#include "resolve/managed_request.hpp"

#include "base/text.hpp"
#include "interpret/ranker.hpp"
#include "language/assent.hpp"
#include "language/words.hpp"
#include "resolve/managed_fields.hpp"
#include "resolve/spans.hpp"
#include "spec/builtin.hpp"

namespace decant {
namespace {

/// Between "add" and the noun: "add a big red van".
constexpr size_t kMostBeforeNoun = 4;
constexpr size_t kMostSearchWords = 4;

Strings wordings_for(const Field& field, const std::string& value) {
  Strings wordings = field.synonyms[value].texts();
  wordings.push_back(name_as_words(value));
  return wordings;
}

class RequestReader {
 public:
  RequestReader(const Findings& all, const std::vector<const Shape*>& shapes)
      : shapes_(shapes), findings_(limited_to(all, vocabulary_of(*shapes[0]))) {
    for (size_t at = 0; at < sentence_.size(); ++at) {
      const size_t verb = sentence_.phrase_at(at, "manage.verbs"_words);
      const bool is_in_title = std::ranges::any_of(findings_.names, [&](const Name& name) {
        return name.whole && name.holds(at) && (name.size() > 1 || at > 0);
      });
      if (verb_.empty() && verb > 0 && !is_in_title &&
          !sentence_.is(at - 1, "grammar.definite"_words)) {
        verb_ = "manage.verbs"_words.value(sentence_.phrase(at, verb));
        verb_words_ = {at, at + verb};
      }
      if (const size_t noun = sentence_.wording_at(at, {entity_.noun, name_as_words(entity_.name)});
          noun > 0 && noun_.size() == 0) {
        noun_ = {at, at + noun};
      }
    }
    find_kind();
    // A row is cancelled by its state, if it has such a one, and otherwise by removing it.
    if (verb_ == "cancel") {
      const auto has_state = [&](const Field& field) {
        return std::ranges::any_of(
            field.type.values, [&](const std::string& value) { return value.starts_with(verb_); });
      };
      const bool is_state = std::ranges::any_of(entity_.fields, has_state);
      verb_ = is_state || !is_timed() ? "" : "remove";
      verb_words_ = verb_.empty() ? Span() : verb_words_;
    }
    // "Any new requests?" asks for none to be made.
    if (verb_ == "add" && is_plural() && verb_words_.to == noun_.from &&
        sentence_.is(verb_words_.from, "manage.filler"_words)) {
      verb_.clear();
    }
  }

  Result<std::optional<ManagedRequest>> read() {
    if (!is_in_view()) {
      return std::nullopt;
    }
    // With a table on screen, "only red ones" narrows it.
    if (const Shape* list = shape_for(Verb::list);
        list && list->name == situation_.last_shape && verb_.empty()) {
      if (auto request = TRY(as_list()); request && request->left == 0 &&
                                         request->arguments.refines &&
                                         !request->arguments.said.contains(list->managed->search)) {
        return request;
      }
    }
    for (const auto step :
         {&RequestReader::as_addition, &RequestReader::as_scheduling, &RequestReader::as_import,
          &RequestReader::as_several, &RequestReader::as_removal, &RequestReader::as_edit,
          &RequestReader::as_list, &RequestReader::as_page}) {
      if (auto request = TRY((this->*step)())) {
        return request;
      }
    }
    return std::nullopt;
  }

 private:
  using Verb = Managed::Verb;
  using Maybe = Result<std::optional<ManagedRequest>>;

  const Shape* shape_for(Verb verb) const {
    const auto found =
        std::ranges::find_if(shapes_, [&](const Shape* shape) { return shape->is(verb); });
    return found == shapes_.end() ? nullptr : *found;
  }

  /// Where the entity is not named, one of its kinds may stand for it: "the rabbits", of pets.
  void find_kind() {
    for (size_t at = 0; at < sentence_.size() && !has_noun(); ++at) {
      for (const Field& field : entity_.fields) {
        for (const std::string& value :
             field.type.kind == Type::Kind::choice ? field.type.values : Strings()) {
          const size_t length = sentence_.wording_at(at, wordings_for(field, value));
          const bool is_many = length > 0 &&
                               singular(sentence_[at + length - 1]) != sentence_[at + length - 1] &&
                               singular(value) == value;
          const bool is_made =
              length > 0 && verb_ == "add" && field.changes.empty() && at <= verb_words_.to + 1;
          if ((is_many || is_made) && has(shapes_[0]->managed->shown, field.name)) {
            noun_ = {at, at + length};
            kind_ = {{field.name, value}};
          }
        }
      }
    }
  }

  const Field* field_of(Type::Kind kind) const {
    const auto found =
        std::ranges::find(entity_.fields, kind, [](const Field& field) { return field.type.kind; });
    return found == entity_.fields.end() ? nullptr : &*found;
  }
  /// Its rows are things that happen, at a time of day.
  bool is_timed() const { return field_of(Type::Kind::date) && field_of(Type::Kind::time); }

  bool has_noun() const { return noun_.size() > 0; }
  bool is_plural() const {
    return has_noun() && singular(sentence_[noun_.to - 1]) != sentence_[noun_.to - 1] &&
           !is_possessive(sentence_, noun_.to - 1);
  }
  bool asks() const {
    return verb_ == "show" || verb_ == "find" || is_inquiry(sentence_) ||
           (verb_.empty() &&
            (has(sentence_.text(), '?') ||
             sentence_.is(skip_preamble(sentence_), "grammar.question_words"_words)));
  }

  bool is_in_view() const {
    const auto& screen = situation_.screen;
    const Shape* last = findings_.sources.spec.shape(situation_.last_shape);
    const auto is_its = [&](const Name& name) {
      return name.entity == entity_.name ||
             std::ranges::count(entity_.fields, name.entity,
                                [](const Field& field) { return field.type.entity; }) > 0;
    };
    return has_noun() || entity_.owned || is_timed() ||
           std::ranges::any_of(findings_.names, is_its) ||
           std::ranges::count(screen, entity_.name, &Listed::entity) > 0 ||
           situation_.focus.contains(managed_focus(entity_.name)) || has(shapes_, last);
  }

  ManagedRequest finish(const Shape& shape, FieldReader& reader, bool is_explicit) const {
    reader.take(verb_words_);
    reader.take(noun_);
    reader.out.said.merge(shape.is(Verb::list) || shape.is(Verb::add) ? kind_ : Record());
    const auto is_its = [&](const Name& name) {
      return name.entity == entity_.name && has(name.titled, reader.out.said["id"].text());
    };
    const bool is_complete =
        shape.input[0].name == "id"
            ? reader.is_described() || std::ranges::any_of(findings_.names, is_its)
            : has_noun() && (is_plural() || !verb_.empty());
    return {&shape,
            reader.out,
            reader.count_taken() + reader.labels().size(),
            reader.left().size(),
            is_explicit,
            has_noun(),
            is_complete,
            !verb_.empty()};
  }

  /// A write says what it could not use, and is then shown as a form, not proposed.
  ManagedRequest finish_write(const Shape& shape, FieldReader& reader, bool is_explicit) const {
    ManagedRequest request = finish(shape, reader, is_explicit);
    const std::vector<size_t> left = reader.left();
    for (size_t from = 0, at = 0; at < left.size() && request.arguments.unclear.empty(); ++at) {
      if (at + 1 == left.size() || left[at + 1] != left[at] + 1) {
        request.arguments.unexplained.push_back(
            sentence_.quote({left[std::exchange(from, at + 1)], left[at] + 1}));
      }
    }
    for (Arguments& other : request.arguments.more) {
      Record said = request.arguments.said;
      said.merge(other.said);
      other.said = std::move(said);
    }
    return request;
  }

  /// Whether the words name a row, or point at one, that is there or may be.
  static bool has_row(const FieldReader& reader) {
    return reader.out.said.contains("id") ||
           std::ranges::any_of(reader.out.unclear, [](const Unclear& one) {
             return one.argument == "id" && !one.candidates.empty();
           });
  }

  Maybe as_addition() {
    const Shape* shape = shape_for(Verb::add);
    const Span between{verb_words_.to, std::max(noun_.from, verb_words_.to)};
    const bool follows = noun_.from >= verb_words_.to && between.size() <= kMostBeforeNoun &&
                         !find_phrase(sentence_, between, "grammar.prepositions"_words) &&
                         !find_phrase(sentence_, between, "grammar.definite"_words);
    if (!shape || verb_ != "add" || !has_noun() || asks()) {
      return std::nullopt;
    }
    FieldReader reader(findings_, *shape);
    // "Add Ann Lee as a patient".
    const size_t article =
        noun_.from - (sentence_.is(noun_.from - 1, "manage.verbs"_words) ? 2 : 1);
    const size_t as = article - (sentence_.is(article, "grammar.articles"_words) ? 1 : 0);
    const bool is_led_to = as > verb_words_.to && as < sentence_.size() &&
                           (sentence_.is(as, "manage.links"_words) ||
                            (is_plural() && sentence_.is(as - 1, "manage.links"_words))) &&
                           !any_overlaps(findings_.amounts, between) &&
                           !any_overlaps(reader.labels(), between);
    if (!is_led_to && (!follows || any_overlaps(reader.labels(), between) ||
                       any_overlaps(findings_.amounts, between))) {
      return std::nullopt;
    }
    reader.take(noun_);
    if (is_led_to) {
      reader.take({as - (sentence_.is(as, "manage.links"_words) ? 0 : 1), noun_.to});
      reader.read_title(verb_words_.to);
    }
    const auto called = find_phrase(sentence_, {noun_.to, sentence_.size()}, "manage.called"_words);
    const size_t after = noun_.to + (sentence_.is(noun_.to, ", -") ? 1 : 0);
    if (called && !any_overlaps(reader.labels(), {called->from - 1, called->from})) {
      reader.take(
          reader.read_title(called->to + sentence_.phrase_at(called->to, "manage.links"_words))
              ? *called
              : Span());
    } else if (!is_stop_word(sentence_[after]) && !any_holds(findings_.amounts, after) &&
               !sentence_.is(after, Word::Kind::email)) {
      reader.read_title(after);
    }
    reader.read_texts();
    TRY(reader.read_values());
    // "Add a hire for Dee Fox".
    if (const std::vector<size_t> left = reader.left();
        !left.empty() && sentence_.is(left[0] - 1, "manage.of"_words) &&
        sentence_.quote({left[0], left[0] + 1}) != lower(sentence_.quote({left[0], left[0] + 1}))) {
      reader.read_title(left[0]);
    }
    return finish_write(*shape, reader, true);
  }

  /// "Book Luna in for a dental on Friday at 3": a row that has a day, for another that is named.
  Maybe as_scheduling() {
    const Shape* shape = shape_for(Verb::add);
    const auto is_linked = [&](const Name& name) {
      return entity_.link_to(name.entity) != nullptr;
    };
    if (!shape || verb_ != "book" || !field_of(Type::Kind::date) || asks() ||
        !(has_noun() || std::ranges::any_of(findings_.names, is_linked))) {
      return std::nullopt;
    }
    FieldReader reader(findings_, *shape);
    reader.take(noun_);
    reader.read_texts();
    TRY(reader.read_values());
    for (const size_t at : reader.left()) {
      if (sentence_.is(at - (sentence_.is(at - 1, "grammar.articles"_words) ? 2 : 1),
                       "manage.of"_words) &&
          reader.read_title(at)) {
        break;
      }
    }
    ManagedRequest request = finish_write(*shape, reader, true);
    request.is_complete = true;
    return request;
  }

  Maybe as_import() {
    const Shape* shape = shape_for(Verb::import);
    if (!shape || verb_ != "import" || !is_plural()) {
      return std::nullopt;
    }
    FieldReader reader(findings_, *shape);
    return finish(*shape, reader, true);
  }

  /// "Make all the blue vans electric". Without "all", the form asks which.
  Maybe as_several() {
    const Shape* shape = verb_ == "remove" ? shape_for(Verb::remove_many)
                         : verb_ == "edit" ? shape_for(Verb::edit_many)
                                           : nullptr;
    const auto all = find_phrase(sentence_, {verb_words_.to, noun_.from}, "rows.all"_words);
    if (!shape || !all || !has_noun() || asks()) {
      return std::nullopt;
    }
    FieldReader reader(findings_, *shape);
    reader.take(*all);
    TRY(reader.read_all_rows(noun_));
    // One value is given to every row, so a change that depends on each is left for the form.
    if (shape->is(Verb::edit_many) && sentence_.says_any("manage.relative"_words)) {
      ManagedRequest request = finish_write(*shape, reader, true);
      request.left = 0;
      return request;
    }
    if (shape->is(Verb::edit_many)) {
      reader.read_texts();
      TRY(reader.read_values());
    }
    // Words that were not understood may have been meant to leave rows out.
    if (!reader.left().empty() || (shape->is(Verb::remove_many) && !reader.labels().empty())) {
      reader.out.said.erase("ids");
    }
    return finish_write(*shape, reader, true);
  }

  Maybe as_removal() {
    const Shape* shape = shape_for(Verb::remove);
    if (!shape || verb_ != "remove" || asks()) {
      return std::nullopt;
    }
    FieldReader reader(findings_, *shape);
    if (!reader.labels().empty()) {
      return std::nullopt;
    }
    TRY(reader.read_row(is_plural() ? Span() : noun_));
    // "Take two off" is no removal, but the day that picks the row is part of one.
    for (const When& when :
         find_dates(sentence_, {findings_.sources.locale(), findings_.sources.today()})) {
      reader.take(entity_.owned || entity_.title.empty() ? Span(when) : Span());
    }
    return has_row(reader) || has_noun() ? std::optional(finish_write(*shape, reader, has_noun()))
                                         : std::nullopt;
  }

  Maybe as_edit() {
    const Shape* shape = shape_for(Verb::edit);
    if (!shape || asks() || (is_plural() && verb_.empty())) {
      return std::nullopt;
    }
    FieldReader reader(findings_, *shape);
    const bool clears = (verb_ == "remove" || verb_ == "clear") && findings_.amounts.empty() &&
                        !reader.labels().empty();
    if (clears) {
      reader.clear_labelled();
    }
    const bool renames = verb_ == "rename" && read_new_title(reader);
    reader.read_texts();
    TRY(reader.read_row(is_plural() ? Span() : noun_));
    TRY(clears ? Result<>() : reader.read_values());
    for (const auto& [name, shown] : entity_.visible) {
      if ((verb_ == "hide" || verb_ == "publish") && shown.is<bool>() &&
          named(shape->input, name)) {
        reader.out.said.set(name, shown.truthy() == (verb_ == "publish"));
      }
    }
    const bool has_values = reader.out.said.size() > (reader.out.said.contains("id") ? 1 : 0);
    const bool orders = has(Strings{"edit", "rename", "clear", "hide", "publish"}, verb_);
    if (has_row(reader) ? !has_values && !orders
                        : !(orders && has_noun() && (!is_plural() || has_values))) {
      return std::nullopt;
    }
    return finish_write(*shape, reader,
                        renames || verb_ == "hide" || verb_ == "publish" ||
                            !reader.labels().empty() || (orders && has_noun()) ||
                            reader.is_described());
  }

  /// "Rename the van to Bluebell", "call it Bluebell".
  bool read_new_title(FieldReader& reader) const {
    for (size_t at = verb_words_.to + 1; at < sentence_.size(); ++at) {
      const bool links = sentence_.is(at, "manage.links"_words) &&
                         !sentence_.is(at, "manage.of"_words) && !any_holds(findings_.names, at);
      if (links || (at == verb_words_.to + 1 && sentence_.is(at - 1, "rows.lone_pronouns"_words))) {
        return reader.read_title(at + (links ? 1 : 0));
      }
    }
    return false;
  }

  Maybe as_list() {
    const Shape* shape = shape_for(Verb::list);
    const bool is_on_screen = shape && shape->name == situation_.last_shape;
    const bool is_own = entity_.owned &&
                        sentence_.is(noun_.from - 1, "grammar.possessives"_words) && shape &&
                        shape->for_staff;
    const bool wants_many =
        is_plural() ||
        (has_noun() &&
         (sentence_.size() <= noun_.size() + 1 || sentence_.is(noun_.to, "manage.filler"_words) ||
          sentence_.is(noun_.from - 1, "grammar.question_words"_words) ||
          sentence_.is(noun_.from - 1, "rows.all"_words)));
    const bool asks_of_day = is_timed() && !has_noun() && (asks() || verb_.empty()) &&
                             sentence_.says_any("manage.occurring"_words);
    if (!shape || is_own || !(wants_many || is_on_screen || verb_ == "find" || asks_of_day) ||
        has(Strings{"add", "remove"}, verb_)) {
      return std::nullopt;
    }
    if (!wants_many && !asks_of_day && TRY(names_one_row())) {
      return std::nullopt;
    }
    FieldReader reader(findings_, *shape);
    reader.take(verb_words_);
    reader.take(noun_);
    TRY(reader.read_bounds());
    reader.read_texts();
    TRY(reader.read_values());
    for (const size_t at : reader.left()) {
      reader.take(is_timed() && sentence_.is(at, "manage.occurring"_words) ? Span{at, at + 1}
                                                                           : Span());
    }
    TRY(read_search(*shape, reader));
    if (!has_noun() && (reader.out.said.empty() || !reader.left().empty())) {
      return std::nullopt;
    }
    reader.out.refines = is_on_screen && !has_noun() && verb_ != "find" && !asks_of_day;
    ManagedRequest request =
        finish(*shape, reader,
               has_noun() || asks_of_day ||
                   (is_on_screen && !reader.out.said.contains(shape->managed->search)));
    // A field that is spoken of, and narrows nothing, was asked about in a way that a table lacks.
    // The verb is none, though "list" looks like a switch called "listed".
    const auto is_field = [&](Span label) { return !label.overlaps(verb_words_); };
    request.left += reader.out.said.empty() ? std::ranges::count_if(reader.labels(), is_field) : 0;
    return request;
  }

  /// The words that are left are searched for, if that was asked or if some row has them.
  Result<> read_search(const Shape& list, FieldReader& reader) const {
    const std::vector<size_t> left = reader.left();
    Strings words;
    for (const size_t at : left) {
      const std::string typed = sentence_.quote({at, at + 1});
      const std::string word =
          is_possessive(sentence_, at) ? typed.substr(0, typed.find_first_of("'’")) : typed;
      words.push_back(word);
    }
    if (left.empty() || left.size() > kMostSearchWords ||
        reader.out.said.contains(list.managed->search) ||
        std::ranges::any_of(left, [&](size_t at) { return findings_.refusal_of({at, at + 1}); })) {
      return {};
    }
    const Record where{
        {std::string(kAnyField),
         Record{{"text", join(words, " ")}, {"fields", searched_fields(entity_, list)}}}};
    if ((verb_ == "find" && has_noun()) ||
        !TRY(findings_.sources.rows(entity_, list.reach).list({where, {}, 1})).empty()) {
      reader.out.said.set(list.managed->search, join(words, " "));
      std::ranges::for_each(left, [&](size_t at) { reader.take({at, at + 1}); });
    }
    return {};
  }

  Result<bool> names_one_row() {
    const auto page = TRY(as_page());
    return page && page->left == 0 && page->arguments.said.contains("id");
  }

  Maybe as_page() {
    const Shape* shape = shape_for(Verb::show);
    if (!shape || !(asks() || verb_.empty())) {
      return std::nullopt;
    }
    FieldReader reader(findings_, *shape);
    TRY(reader.read_row(is_plural() ? Span() : noun_));
    // A row that was only taken for granted is asked about by a field's label, or not at all.
    const bool is_said = reader.count_taken() > 0 || (asks() && !reader.labels().empty());
    if (!is_said || !(has_row(reader) || (has_noun() && !reader.out.unclear.empty()))) {
      return std::nullopt;
    }
    return finish(*shape, reader, !reader.labels().empty() || (has_noun() && verb_ == "show"));
  }

  const std::vector<const Shape*>& shapes_;
  const Findings findings_;
  const Sentence& sentence_ = findings_.sentence;
  const Situation& situation_ = findings_.sources.situation;
  const Entity& entity_ = *findings_.sources.spec.entity(shapes_[0]->managed->entity);
  std::string verb_;  ///< A value of the list "manage.verbs". Empty if none is said.
  Span verb_words_;
  Span noun_;
  Record kind_;  ///< The value that the noun is, if it is not the entity's name.
};

}  // namespace

Result<std::optional<ManagedRequest>> read_managed_request(
    const Findings& all, const std::vector<const Shape*>& shapes) {
  return RequestReader(all, shapes).read();
}

}  // namespace decant
