#include "interpret/fit.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "language/sentence.hpp"
#include "language/words_literal.hpp"
#include "spec/builtin.hpp"

namespace decant {

namespace {

bool is_kind(const Field& field, std::initializer_list<Type::Kind> kinds) {
  return has(kinds, field.type.kind);
}

bool takes_row(const Field& field) {
  return !field.type.entity.empty() && !field.hidden;
}

/// One shape's input, against a sentence and a screen.
struct InputFit {
  const Shape& shape;
  const Spec& spec;
  const Grounds& grounds;
  const Situation& situation;

  /// A line of an order is named by its dish, as the dish itself is.
  bool refers_to(const Field& field, const std::string& entity) const {
    const Entity* taken = takes_row(field) ? spec.entity(field.type.entity) : nullptr;
    return taken && std::ranges::any_of(
                        taken->fields, [&](const Field& own) { return own.type.entity == entity; });
  }

  /// Bare ids on screen may be of any entity that has no owner.
  bool is_shown(const Field& field, const Listed& listed) const {
    return takes_row(field) && (listed.entity.empty() ? !spec.entity(field.type.entity)->owned
                                                      : listed.entity == field.type.entity);
  }

  bool is_shown(const Field& field) const {
    return std::ranges::any_of(situation.screen,
                               [&](const Listed& listed) { return is_shown(field, listed); });
  }

  bool is_owned(const Field& field) const {
    return takes_row(field) && spec.entity(field.type.entity)->owned;
  }

  bool uses(const Field& field, const Mention& mention) const {
    using enum Type::Kind;
    switch (mention.kind) {
      case Mention::Kind::row:
      case Mention::Kind::catalogue:
        return (takes_row(field) && field.type.entity == mention.entity) ||
               field.searches == mention.entity || refers_to(field, mention.entity);
      case Mention::Kind::on_screen:
        return is_shown(field) || is_owned(field);
      case Mention::Kind::facet:
        return !field.facet.empty() || !field.searches.empty();
      case Mention::Kind::money:
        return is_kind(field, {money});
      case Mention::Kind::number:
        return !field.hidden && field.name != "page" && is_kind(field, {integer, number, money});
      case Mention::Kind::date:
        return is_kind(field, {date, daterange, timestamp});
      case Mention::Kind::time:
        return is_kind(field, {time, timestamp});
      case Mention::Kind::email:
        return is_kind(field, {email});
    }
    return false;
  }

  template <class Test>
  bool any_field(Test test) const {
    return std::ranges::any_of(shape.input, test);
  }

  bool uses(const Mention& mention) const {
    return any_field([&](const Field& field) { return uses(field, mention); });
  }

  /// Whether a mention of one of those kinds is, or is not, of use.
  bool any_mention(std::initializer_list<Mention::Kind> kinds, bool used) const {
    return std::ranges::any_of(grounds.mentions, [&](const Mention& mention) {
      return has(kinds, mention.kind) && uses(mention) == used;
    });
  }

  bool is_given(const Field& field) const {
    return std::ranges::any_of(grounds.mentions,
                               [&](const Mention& mention) { return uses(field, mention); });
  }

  bool lacks_row(const Field& field) const {
    return takes_row(field) && field.type.required() && !is_owned(field) && !is_given(field) &&
           !is_shown(field);
  }

  bool lacks_value(const Field& field) const {
    using enum Type::Kind;
    return field.type.required() && !is_given(field) &&
           is_kind(field, {integer, number, money, date, daterange, time, timestamp});
  }
};

bool says_choice(const Field& field, const Sentence& sentence) {
  Strings wordings;
  std::ranges::transform(field.type.values, std::back_inserter(wordings), name_as_words);
  std::erase(wordings, "");
  for (size_t at = 0; !wordings.empty() && at < sentence.size(); ++at) {
    if (sentence.is_content(at) && sentence.wording_at(at, wordings) > 0) {
      return true;
    }
  }
  return false;
}

}  // namespace

std::string own_rows_needed(const Spec& spec, const Shape& shape) {
  for (const Field& field : shape.input) {
    if (takes_row(field) && field.type.required() && spec.entity(field.type.entity)->owned) {
      return field.type.entity;
    }
  }
  const auto call = entity_call(spec, shape.plan.empty() ? "" : shape.plan[0].call);
  const bool lists_them = call && call->entity->owned && !shape.plan[0].reach.across &&
                          call->operation == EntityCall::Operation::list;
  return lists_them && shape.effect == Effect::read ? call->entity->name : "";
}

void append_fit(std::vector<float>& features, const Shape& shape, const Spec& spec,
                const Sentence& sentence, const Grounds& grounds, const Situation& situation) {
  using enum Mention::Kind;
  const InputFit fit{shape, spec, grounds, situation};
  const std::string own = own_rows_needed(spec, shape);
  const Listed* lead = situation.screen.empty() ? nullptr : &situation.screen.front();
  const auto rows = std::ranges::count_if(
      shape.input, [](const Field& field) { return takes_row(field) && field.type.required(); });
  const auto named_rows = std::ranges::count_if(grounds.mentions, [&](const Mention& mention) {
    return (mention.kind == row || mention.kind == on_screen) && fit.uses(mention);
  });
  const bool uses_all = std::ranges::all_of(
      grounds.mentions, [&](const Mention& mention) { return fit.uses(mention); });
  // model/fitting/ranker.py varies the first two.
  features.insert(features.end(),
                  {static_cast<float>(!own.empty()), static_cast<float>(has(grounds.owned, own))});
  for (const bool holds : {
           shape.input.empty(),
           fit.any_field([](const Field& f) { return !f.searches.empty(); }),
           fit.any_field([](const Field& f) { return f.type.kind == Type::Kind::text; }),
           fit.any_field([&](const Field& f) { return says_choice(f, sentence); }),
           fit.any_field([&](const Field& f) { return fit.lacks_row(f); }),
           fit.any_field([&](const Field& f) { return fit.lacks_value(f); }),
           fit.any_field([&](const Field& f) { return fit.is_shown(f); }),
           fit.any_field([&](const Field& f) {
             return lead && lead->ids.size() == 1 && fit.is_shown(f, *lead);
           }),
           rows > 1 && named_rows < rows,
           rows > 1 && named_rows >= rows,
           uses_all && !grounds.mentions.empty(),
           fit.any_mention({row}, true),
           fit.any_mention({catalogue}, true),
           fit.any_mention({on_screen}, true),
           fit.any_mention({facet}, true),
           fit.any_mention({number}, true),
           fit.any_mention({money}, true),
           fit.any_mention({date, time, email}, true),
           fit.any_mention({row, catalogue}, false),
           fit.any_mention({on_screen}, false),
           fit.any_mention({facet}, false),
           fit.any_mention({number}, false),
           fit.any_mention({money, date, time, email}, false),
       }) {
    features.push_back(holds ? 1 : 0);
  }
}

size_t count_own_words(const Sentence& sentence, const std::vector<Mention>& mentions) {
  size_t count = 0;
  for (size_t at = 0; at < sentence.size(); ++at) {
    const Word& word = sentence.word(at);
    const auto covers = [&](const Mention& m) { return m.begin < word.end && word.begin < m.end; };
    if (sentence.is_content(at) && !sentence.is(at, "requests.filler"_words) &&
        std::ranges::none_of(mentions, covers)) {
      ++count;
    }
  }
  return count;
}

}  // namespace decant
