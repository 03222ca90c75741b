#include "resolve/topic.hpp"

#include <map>

#include "base/text.hpp"
#include "language/words_literal.hpp"
#include "resolve/screen.hpp"
#include "resolve/spans.hpp"
#include "search/catalogue.hpp"
#include "search/query_terms.hpp"
#include "search/terms.hpp"
#include "spec/builtin.hpp"
#include "spec/expression.hpp"

namespace decant {
namespace {

/// Of more rows than this, none is "it".
constexpr size_t kMostMeant = 3;
constexpr size_t kMostStoredPages = 3;
constexpr size_t kMostWorded = 2;
/// A word that more rows have finds none of them.
constexpr size_t kMostHolders = 4;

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

/// Whether a pronoun stands for a row. "Gloves that fit" has none.
bool points_at_row(const Sentence& sentence) {
  for (size_t at = 0; at < sentence.size(); ++at) {
    const bool is_relative = sentence.is(at, "questions.relative"_words) &&
                             sentence.is_content(at - 1) && sentence.is_content(at + 1);
    if (sentence.phrase_at(at, "questions.pointing"_words) > 0 && !is_relative) {
      return true;
    }
  }
  return false;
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
      rows.reserve(index.slots.size());
      for (const auto& [id, slot] : index.slots) {
        // One that was published a moment ago is not embedded yet.
        rows.emplace_back(index.vectors.has(slot) ? cosines[slot] : 1, slot);
      }
      std::ranges::sort(rows, std::greater());
      for (size_t i = 0; i < std::min(rows.size(), kMostStoredPages); ++i) {
        ids.push_back(index.rows[rows[i].second].id);
      }
    });
    return add(entity, shape, ids, Tie::worded);
  }

  Result<> add_named(const Entity& entity, const Shape& shape) {
    std::vector<Shown> in_view = TRY(shown_as(sources(), entity, {}, {}));
    in_view.push_back({"", TRY(rows_in_focus(sources(), entity, {}))});
    for (const Name& name : reading_.names_of(entity.name)) {
      // "The suite's balcony" is a word of its title and one of its labels.
      Strings ids = name.titled.empty() && name.size() > 1 && is_possessive(sentence_, name.from)
                        ? name.labelled
                        : name.titled;
      for (const Shown& shown : in_view) {
        if (std::ranges::find_first_of(ids, shown.ids) != ids.end()) {
          std::erase_if(ids, [&](const std::string& id) { return !has(shown.ids, id); });
          break;
        }
      }
      if (singles_out(name, ids.size())) {
        TRY(add_meant(entity, shape, ids, name));
      }
    }
    return is_named_ ? Result<>() : add_described(entity, shape);
  }

  Result<> add_in_focus(const Entity& entity, const Shape& shape, bool is_pointed_at) {
    const std::vector<Shown> shown = TRY(shown_as(sources(), entity, {}, {}));
    Strings ids = shown.empty() ? TRY(rows_in_focus(sources(), entity, {})) : shown[0].ids;
    const bool is_few = ids.size() <= kMostMeant;
    ids.resize(std::min(ids.size(), kMostMeant));
    // Of the rows in focus, only those of the entity that leads the screen are "it".
    const auto& screen = chooser_.situation.screen;
    const Entity* lead = screen.empty() ? nullptr : spec().entity(screen[0].entity);
    const bool is_behind = lead && !lead->owned && lead != &entity;
    if (!is_few && !is_behind && is_pointed_at && chooser_.situation.last_args.size() > 1) {
      // Of a long list that was searched for, "it" is likeliest the first.
      TRY(add(entity, shape, {ids[0]}, Tie::focused));
    }
    return add(entity, shape, ids,
               !is_few || is_behind ? Tie::listed
               : is_pointed_at      ? Tie::meant
               : ids.size() == 1    ? Tie::focused
                                    : Tie::listed);
  }

  /// The rows whose text has the question's rarest words: "does anyone speak Polish?".
  Result<> add_worded(const Entity& entity, const Shape& shape) {
    const Sentence& sentence = sentence_;
    std::vector<std::pair<float, std::string>> rows;
    chooser_.catalogue.consult(entity.name, [&](const EntityIndex& index) {
      std::map<Slot, float> scores;
      for (size_t at = 0; at < sentence.size(); ++at) {
        const std::string key = sentence.is_content(at)
                                    ? key_in(index, sentence[at], chooser_.interpreter.encoder())
                                    : "";
        for (const std::string& form : index.words.forms(key)) {
          const auto holders = index.words.postings(form);
          for (const auto& holder :
               holders.first(holders.size() <= kMostHolders ? holders.size() : 0)) {
            scores[holder.slot] += 1 / static_cast<float>(holders.size());
          }
        }
      }
      for (const auto& [slot, score] : scores) {
        rows.emplace_back(score, index.rows[slot].id);
      }
    });
    std::ranges::sort(rows, std::greater());
    Strings ids;
    for (size_t i = 0; i < std::min(rows.size(), kMostWorded); ++i) {
      ids.push_back(rows[i].second);
    }
    return add(entity, shape, ids, Tie::worded);
  }

  bool is_named() const { return is_named_; }

 private:
  const Spec& spec() const { return chooser_.interpreter.spec(); }

  Sources sources() const {
    return {spec(), chooser_.catalogue, chooser_.interpreter.encoder(), chooser_.situation,
            chooser_.connection};
  }

  /// Where its article stands, past an adjective. Its own start if it has none.
  size_t start_of(const Name& name) const {
    const size_t before = name.from - (sentence_.is_content(name.from - 1) ? 2 : 1);
    return sentence_.is(before, "grammar.determiners"_words) ? before : name.from;
  }

  bool is_described(size_t at) const {
    return std::ranges::count(reading_.mentions(), sentence_.word(at).begin, &Mention::begin) > 0;
  }

  /// "A raincoat" is no one row, and nor is "my rucksack", "the clinic" or "rain proof".
  bool singles_out(const Name& name, size_t rows) const {
    const size_t start = start_of(name);
    const bool is_definite = start < name.from && sentence_.is(start, "questions.naming"_words);
    const auto describes = [&](const Shape& area) { return has(keys_of(area.asks), name.keys[0]); };
    if (rows == 0 || rows > kMostMeant || name.whole) {
      return rows == 1;
    }
    if (name.size() == 1 && rows == 1 && !sentence_.is(start, "questions.pointing"_words) &&
        std::ranges::any_of(spec().areas, describes)) {
      return false;
    }
    if (is_definite) {
      const bool is_unit = name.size() == 1 && "rows.counters"_words.has(name.keys[0]);
      return !is_unit && (start + 1 == name.from || (name.solid && is_described(name.from - 1)));
    }
    const bool stands_out = name.size() > 1 || is_proper_noun(sentence_, name.from) ||
                            !is_real_word(sentence_[name.from], chooser_.interpreter.encoder()) ||
                            (sentence_.is(name.from - 1, "questions.before_name"_words) &&
                             !sentence_.is_content(name.to) && name.labelled.empty());
    return name.titled.size() == 1 && stands_out && (start == name.from || name.size() > 1);
  }

  Result<> add_meant(const Entity& entity, const Shape& shape, const Strings& ids, Span words) {
    TRY(add(entity, shape, ids, Tie::meant));
    const auto row = std::ranges::find(inquiry_.rows, Tie::meant, &TextSource::tie);
    if (row != inquiry_.rows.end() && !std::exchange(is_named_, true)) {
      const std::string& text = inquiry_.text;
      inquiry_.about_row = without_name(text, row->title);
      if (inquiry_.about_row == text) {
        inquiry_.about_row.replace(
            sentence_.word(words.from).begin,
            sentence_.word(words.to - 1).end - sentence_.word(words.from).begin,
            "questions.stand-in"_words.entries()[0]);
      }
    }
    return {};
  }

  /// "The blue one", "the second one".
  Result<> add_described(const Entity& entity, const Shape& shape) {
    Shape asking{.name = shape.name, .reads = shape.reads};
    asking.input.push_back(
        {.name = "row", .type = {.kind = Type::Kind::reference, .entity = entity.name}});
    for (size_t at = 1; at < sentence_.size(); ++at) {
      if (sentence_.is(at - 1, "questions.naming"_words) &&
          sentence_.is(at + 1, "grammar.one"_words)) {
        const Span words{at - 1, at + 2};
        const Arguments read =
            TRY(TRY(chooser_.read(sentence_.quote(words))).arguments_for(asking));
        return add_meant(
            entity, shape,
            read.unclear.empty() ? Strings{read.said["row"].text()} : read.unclear[0].candidates,
            words);
      }
    }
    return {};
  }

  Result<> add(const Entity& entity, const Shape& shape, const Strings& ids, Tie tie) {
    Rows rows(chooser_.connection, spec(), entity, chooser_.situation.viewer);
    for (const std::string& id : ids.size() <= kMostMeant ? ids : Strings()) {
      const auto is_it = [&](const TextSource& known) {
        return known.shape == &shape && known.row["id"].text() == id;
      };
      if (const auto known = std::ranges::find_if(inquiry_.rows, is_it);
          known != inquiry_.rows.end()) {
        known->tie = std::max(known->tie, tie);
      } else if (const auto row = TRY(rows.get(id))) {
        // A list shows the facts of only those rows that have no picture.
        const bool shows_all = gives_any_row(spec(), shape, entity) &&
                               (opens_row(shape, entity.name) ||
                                (!entity.show.contains("image") && !named(entity.fields, "image")));
        inquiry_.rows.push_back(source_of(*row, entity, spec().business.locale, shows_all));
        inquiry_.rows.back().shape = &shape;
        inquiry_.rows.back().tie = tie;
      }
    }
    return {};
  }

  const Chooser& chooser_;
  const Reading& reading_;
  Inquiry& inquiry_;
  Sentence sentence_{inquiry_.text};
  bool is_named_ = false;
};

}  // namespace

Result<> find_topic(const Chooser& chooser, const Reading& reading, Inquiry& inquiry) {
  const Spec& spec = chooser.interpreter.spec();
  std::vector<std::pair<const Entity*, const Shape*>> things;
  std::vector<std::pair<const Entity*, const Shape*>> pages;
  for (const Entity& entity : spec.entities) {
    // What is neither searched nor opened only groups other rows.
    if (const Shape* shape = entity.owned ? nullptr : shape_showing(spec, entity, inquiry.persona);
        shape && (!entity.search.empty() || opens_row(*shape, entity.name))) {
      (entity.holds_pages ? pages : things).emplace_back(&entity, shape);
    }
  }
  inquiry.about_row = inquiry.text;
  TopicFinder finder(chooser, reading, inquiry);
  for (const auto& [entity, shape] : things) {
    TRY(finder.add_named(*entity, *shape));
  }
  inquiry.names_row = finder.is_named();
  const bool asks_for_page = inquiry.favoured && inquiry.favoured->plan.empty();
  const bool points = points_at_row(Sentence(inquiry.text));
  for (const auto& [entity, shape] : things) {
    TRY(inquiry.names_row ? Result<>() : finder.add_in_focus(*entity, *shape, points));
  }
  std::ranges::stable_sort(inquiry.rows, std::greater(), &TextSource::tie);
  inquiry.means_row = !inquiry.rows.empty() && inquiry.rows[0].tie == Tie::meant;
  std::erase_if(inquiry.rows,
                [&](const TextSource& row) { return inquiry.names_row && row.tie < Tie::meant; });
  for (const auto& [entity, shape] : things) {
    TRY(inquiry.means_row || asks_for_page ? Result<>() : finder.add_worded(*entity, *shape));
  }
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
