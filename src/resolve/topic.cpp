#include "resolve/topic.hpp"

#include "base/text.hpp"
#include "language/words_literal.hpp"
#include "resolve/screen.hpp"
#include "search/catalogue.hpp"
#include "spec/builtin.hpp"
#include "spec/expression.hpp"

namespace decant {
namespace {

/// Of more rows than this, none is "it".
constexpr size_t kMostMeant = 3;
constexpr size_t kMostStoredPages = 3;

/// Whether the shape answers with rows of the entity, as they are stored and whichever are asked
/// for.
bool gives_any_row(const Spec& spec, const Shape& shape, const Entity& entity) {
  const auto call = entity_call(spec, shape.plan.size() == 1 ? shape.plan[0].call : "");
  const auto is_open = [](const Record::Entry& member) {
    return (has(kQueryOptions, member.first) && member.first != "where") ||
           !names_used(member.second).empty();
  };
  return call && call->entity == &entity && call->operation <= EntityCall::Operation::search &&
         shape.assemble.is_null() && shape.say.empty() &&
         std::ranges::all_of(shape.plan[0].with.record(), is_open);
}

/// Higher for a shape that shows more of one row. Zero for one that may show nothing of it.
int rank_as_showing(const Spec& spec, const Shape& shape, const Entity& entity) {
  const bool is_whole = shape.vessel == Vessel::detail || shape.vessel == Vessel::card;
  if (opens_row(shape, entity.name) && (is_whole || gives_any_row(spec, shape, entity))) {
    return shape.address ? 4 : 3;
  }
  const bool searches = std::ranges::count(shape.input, entity.name, &Field::searches) > 0;
  return gives_any_row(spec, shape, entity) ? 2 : searches ? 1 : 0;
}

/// The read that shows the persona one row of the entity, or else several. Null if there is none.
const Shape* shape_showing(const Spec& spec, const Entity& entity, std::string_view persona) {
  const Shape* found = nullptr;
  int best = 0;
  for (const Shape& shape : spec.shapes) {
    if (shape.effect == Effect::read && shape.allows(persona) && has(shape.reads, entity.name)) {
      if (const int rank = rank_as_showing(spec, shape, entity); rank > best) {
        best = rank;
        found = &shape;
      }
    }
  }
  return found;
}

class TopicFinder {
 public:
  TopicFinder(const Chooser& chooser, const Reading& reading, Inquiry& inquiry)
      : chooser_(chooser), reading_(reading), inquiry_(inquiry) {}

  Result<> add_stored_pages(const Entity& entity, const Shape& shape) {
    Strings ids;
    chooser_.catalogue.consult(entity.name, [&](const EntityIndex& index) {
      const std::vector<float> cosines = index.vectors.cosines(direction_of(inquiry_.embedding));
      std::vector<std::pair<float, Slot>> rows;
      for (const auto& [id, slot] : index.slots) {
        // One that was published a moment ago is not embedded yet.
        rows.emplace_back(index.vectors.has(slot) ? cosines[slot] : 1, slot);
      }
      std::ranges::sort(rows, std::greater());
      for (size_t i = 0; i < std::min(rows.size(), kMostStoredPages); ++i) {
        ids.push_back(index.rows[rows[i].second].id);
      }
    });
    return add(entity, shape, ids);
  }

  Result<> add_named(const Entity& entity, const Shape& shape) {
    Shape asking{.name = shape.name, .reads = shape.reads};
    asking.input.push_back(
        {.name = "row", .type = {.kind = Type::Kind::reference, .entity = entity.name}});
    for (const std::string& phrase : phrases_for(entity)) {
      const Arguments read = TRY(TRY(chooser_.read(phrase)).arguments_for(asking));
      const size_t first = inquiry_.rows.size();
      TRY(add(
          entity, shape,
          read.unclear.empty() ? Strings{read.said["row"].text()} : read.unclear[0].candidates));
      for (size_t i = first; i < inquiry_.rows.size() && !is_named_; ++i) {
        inquiry_.about_row = without_name(inquiry_.text, inquiry_.rows[i].title);
        is_named_ =
            inquiry_.about_row != inquiry_.text || Sentence(phrase).says_any("grammar.one"_words);
      }
    }
    return {};
  }

  Result<> add_in_focus(const Entity& entity, const Shape& shape) {
    const Sources sources{spec(), chooser_.catalogue, chooser_.interpreter.encoder(),
                          chooser_.situation, chooser_.connection};
    const std::vector<Shown> shown = TRY(shown_as(sources, entity, {}, {}));
    const bool is_few = !shown.empty() && shown[0].ids.size() <= kMostMeant;
    return add(entity, shape,
               is_few          ? shown[0].ids
               : shown.empty() ? TRY(rows_in_focus(sources, entity, {}))
                               : Strings());
  }

  bool is_named() const { return is_named_; }

 private:
  const Spec& spec() const { return chooser_.interpreter.spec(); }

  /// The words that may pick one of its rows. "A raincoat" picks none, and nor does "my rucksack".
  Strings phrases_for(const Entity& entity) const {
    const Sentence sentence(inquiry_.text);
    Strings phrases;
    for (size_t at = 0; at < sentence.size() && phrases.size() < kMostMeant; ++at) {
      const auto mention =
          std::ranges::find(reading_.mentions(), sentence.word(at).begin, &Mention::begin);
      const bool is_mentioned =
          mention != reading_.mentions().end() && mention->entity == entity.name;
      const bool is_definite = sentence.is(at - 1, "questions.naming"_words);
      if (is_definite && sentence.is(at + 1, "grammar.one"_words)) {
        phrases.push_back(sentence.quote({at - 1, at + 2}));
      } else if (is_mentioned && (is_definite || mention->kind == Mention::Kind::row ||
                                  (mention->kind == Mention::Kind::catalogue &&
                                   !sentence.is(at - 1, "grammar.determiners"_words)))) {
        const size_t begin = sentence.word(is_definite ? at - 1 : at).begin;
        phrases.push_back(inquiry_.text.substr(begin, mention->end - begin));
      }
    }
    return phrases;
  }

  Result<> add(const Entity& entity, const Shape& shape, const Strings& ids) {
    Rows rows(chooser_.connection, spec(), entity, chooser_.situation.viewer);
    for (const std::string& id : ids.size() <= kMostMeant ? ids : Strings()) {
      const auto is_it = [&](const TextSource& known) {
        return known.shape == &shape && known.row["id"].text() == id;
      };
      if (const auto row = TRY(rows.get(id)); row && std::ranges::none_of(inquiry_.rows, is_it)) {
        // A list shows the facts of only those rows that have no picture.
        const bool shows_all = gives_any_row(spec(), shape, entity) &&
                               (opens_row(shape, entity.name) ||
                                (!entity.show.contains("image") && !named(entity.fields, "image")));
        inquiry_.rows.push_back(source_of(*row, entity, spec().business.locale, shows_all));
        inquiry_.rows.back().shape = &shape;
      }
    }
    return {};
  }

  const Chooser& chooser_;
  const Reading& reading_;
  Inquiry& inquiry_;
  bool is_named_ = false;
};

}  // namespace

Result<> find_topic(const Chooser& chooser, const Reading& reading, Inquiry& inquiry) {
  const Spec& spec = chooser.interpreter.spec();
  std::vector<std::pair<const Entity*, const Shape*>> things;
  std::vector<std::pair<const Entity*, const Shape*>> pages;
  for (const Entity& entity : spec.entities) {
    if (const Shape* shape =
            entity.owned ? nullptr : shape_showing(spec, entity, inquiry.persona)) {
      (entity.holds_pages ? pages : things).emplace_back(&entity, shape);
    }
  }
  inquiry.about_row = inquiry.text;
  TopicFinder finder(chooser, reading, inquiry);
  const bool points = Sentence(inquiry.text).says_any("questions.pointing"_words);
  for (const auto& [entity, shape] : things) {
    TRY(finder.add_named(*entity, *shape));
  }
  for (const auto& [entity, shape] : things) {
    TRY(finder.is_named() && !points ? Result<>() : finder.add_in_focus(*entity, *shape));
  }
  inquiry.means_row = finder.is_named() || (!inquiry.rows.empty() && points);
  for (const auto& [entity, shape] : pages) {
    TRY(finder.add_stored_pages(*entity, *shape));
  }
  return {};
}

bool opens_row(const Shape& shape, std::string_view entity) {
  const auto is_needed = [](const Field& field) { return field.type.required(); };
  return !shape.input.empty() && shape.input[0].type.entity == entity &&
         is_needed(shape.input[0]) && std::ranges::count_if(shape.input, is_needed) == 1;
}

}  // namespace decant
