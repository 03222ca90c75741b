#include "interpret/common.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "language/sentence.hpp"
#include "language/words.hpp"
#include "language/words_literal.hpp"
#include "spec/builtin.hpp"

namespace decant {

namespace {

constexpr size_t kEnoughExamples = 20;

/// What a shape is, as far as its verb, its input and its plan agree.
struct ShapeKind {
  std::string name;               ///< A heading in common.txt. Empty if it has none.
  const Entity* offer = nullptr;  ///< What is on offer.
  const Entity* own = nullptr;    ///< The visitor's own row.
};

const Entity* entity_taken(const Spec& spec, const Shape& shape, bool owned) {
  for (const Field& field : shape.input) {
    if (const Entity* entity = spec.entity(field.type.entity); entity && entity->owned == owned) {
      return entity;
    }
  }
  return nullptr;
}

bool takes_kind(const Shape& shape, std::initializer_list<Type::Kind> kinds) {
  return std::ranges::any_of(shape.input, [&](const Field& field) {
    return !field.hidden && field.name != "page" && has(kinds, field.type.kind);
  });
}

/// Whether its rows are things that a visitor has put aside, with no day of their own.
bool is_tally(const Spec& spec, const Entity& entity) {
  const auto is_thing = [&](const Field& field) {
    const Entity* other = spec.entity(field.type.entity);
    return other && !other->owned &&
           std::ranges::count(other->fields, Type::Kind::date,
                              [](const Field& its) { return its.type.kind; }) == 0;
  };
  const auto is_dated = [](const Field& field) {
    return field.type.kind == Type::Kind::date || field.type.kind == Type::Kind::daterange;
  };
  return entity.owned && std::ranges::any_of(entity.fields, is_thing) &&
         std::ranges::none_of(entity.fields, is_dated);
}

bool finishes_order(const Spec& spec, const Shape& shape) {
  return Sentence(name_as_words(shape.name)).phrase_at(0, "common.finishing"_words) > 0 &&
         std::ranges::any_of(spec.entities,
                             [&](const Entity& entity) { return is_tally(spec, entity); });
}

ShapeKind kind_of_write(const Spec& spec, const Shape& shape) {
  const std::string verb = kind_of_verb(shape);
  ShapeKind kind{verb, entity_taken(spec, shape, false), entity_taken(spec, shape, true)};
  const bool is_dated = takes_kind(shape, {Type::Kind::date, Type::Kind::daterange});
  if (kind.own) {
    const bool is_cancellation = verb == "cancel" && !takes_kind(shape, {Type::Kind::text});
    return is_cancellation || verb == "change" ? kind : ShapeKind();
  }
  if (!kind.offer && finishes_order(spec, shape)) {
    return {"finish"};
  }
  if (!kind.offer && !is_dated) {
    const bool takes_phone = std::ranges::count(shape.input, "tel", &Field::autocomplete) > 0;
    const Sentence wording(name_as_words(shape.name) + " " + shape.asks);
    if (takes_phone && wording.says_any("common.phoning"_words)) {
      return {"callback"};
    }
    return {takes_kind(shape, {Type::Kind::text}) && wording.says_any("common.writing"_words) &&
                    shape.allows(spec.newcomer())
                ? "message"
                : ""};
  }
  for (const Step& step : shape.plan) {
    const auto call = entity_call(spec, step.call);
    kind.own = call && call->writes() && call->entity->owned ? call->entity : kind.own;
  }
  return verb == "create" ? kind : ShapeKind();
}

ShapeKind kind_of_read(const Spec& spec, const Shape& shape) {
  using Operation = EntityCall::Operation;
  const auto is_required = [](const Field& field) { return field.type.required(); };
  const auto call = entity_call(spec, shape.plan.empty() ? "" : shape.plan[0].call);
  const bool needs_nothing = std::ranges::none_of(shape.input, is_required);
  const auto needs_day = [](const Field& field) {
    return field.type.required() && field.type.kind == Type::Kind::date;
  };
  if (std::ranges::any_of(shape.input, needs_day)) {
    return {"availability", entity_taken(spec, shape, false)};
  }
  if (!call) {
    return {};
  }
  if (call->entity->owned) {
    return {needs_nothing && call->operation == Operation::list ? "mine" : "", nullptr,
            call->entity};
  }
  if (call->operation == Operation::get) {
    return {shape.input.size() == 1 && !needs_nothing ? "details" : "", call->entity};
  }
  const bool lists = call->operation == Operation::search || call->operation == Operation::list;
  return {lists && needs_nothing && !entity_taken(spec, shape, false) ? "browse" : "",
          call->entity};
}

/// The entity's name, and what the shape's examples call the visitor's own: "my rentals".
Strings nouns_for(const Entity* entity, const Shape& shape) {
  Strings nouns;
  if (entity) {
    nouns.push_back(name_as_words(entity->name));
  }
  for (const Example& example : entity && entity->owned ? shape.examples : std::vector<Example>()) {
    const Sentence sentence(example.text);
    for (size_t at = 1; at < sentence.size() && example.marks.empty(); ++at) {
      if (sentence.is(at - 1, "grammar.possessives"_words) && sentence.is_content(at) &&
          at + 1 == sentence.size()) {
        nouns.push_back(singular(sentence[at]));
      }
    }
  }
  return nouns;
}

/// What any example marks as a row of the entity.
Strings names_marked(const Spec& spec, const Entity& entity) {
  Strings names;
  for (const Shape& shape : spec.shapes) {
    for (const Example& example : shape.examples) {
      for (const Example::Mark& mark : example.marks) {
        const std::string name = example.text.substr(mark.begin, mark.end - mark.begin);
        if (named(shape.input, mark.argument)->type.entity == entity.name && !has(names, name) &&
            Sentence(name).is_content(0)) {
          names.push_back(name);
        }
      }
    }
  }
  return names;
}

Strings headings_for(const Spec& spec, const Shape& shape, const ShapeKind& kind) {
  using enum Type::Kind;
  Strings headings{kind.name};
  const auto add = [&](std::string_view argument, bool takes, std::string_view kinds) {
    if (takes && among(kind.name, kinds)) {
      headings.push_back(kind.name + " " + std::string(argument));
    }
  };
  add("date", takes_kind(shape, {date, daterange, timestamp}), "browse create change finish");
  add("count", takes_kind(shape, {integer}), "browse create change");
  add("time", takes_kind(shape, {time, timestamp}), "create change finish");
  add("money", takes_kind(shape, {money}), "browse");
  add("row", kind.offer != nullptr, "change");
  if (kind.name == "mine" && is_tally(spec, *kind.own)) {
    headings.emplace_back("tally");
  }
  return headings;
}

}  // namespace

std::string kind_of_verb(const Shape& shape) {
  const auto kind_of = [](const std::string& text) {
    return "common.verbs"_words.value(Sentence(text)[0]);
  };
  const std::string kind = kind_of(name_as_words(shape.name));
  return kind.empty() ? kind_of(shape.asks) : kind;
}

std::vector<Example> common_examples(const Spec& spec, const Shape& shape) {
  const auto sees_others = [](const Step& step) { return step.reach.across; };
  const ShapeKind kind =
      shape.effect == Effect::write ? kind_of_write(spec, shape) : kind_of_read(spec, shape);
  if (kind.name.empty() || shape.examples.size() >= kEnoughExamples ||
      (kind.own && kind.name != "create" && std::ranges::any_of(shape.plan, sees_others))) {
    return {};
  }
  const Entity* named_entity = kind.offer ? kind.offer : kind.own;
  const Strings rows = named_entity ? names_marked(spec, *named_entity) : Strings();
  const auto argument = std::ranges::find_if(shape.input, [&](const Field& field) {
    return named_entity && field.type.entity == named_entity->name;
  });
  const Strings kinds = nouns_for(kind.offer, shape);
  const Strings things = nouns_for(kind.own, shape);

  std::vector<Example> examples;
  for (const std::string& heading : headings_for(spec, shape, kind)) {
    for (std::string text : word_list("common." + heading).entries()) {
      const size_t turn = examples.size();
      for (const auto& [slot, nouns] : {std::pair("{kind", kinds), {"{thing", things}}) {
        if (!nouns.empty()) {
          replace_each(text, std::string(slot) + "}", nouns[turn % nouns.size()]);
          replace_each(text, std::string(slot) + "s}", plural(nouns[turn % nouns.size()]));
        }
      }
      Example example;
      if (const size_t at = text.find("{row}"); at != std::string::npos && !rows.empty()) {
        const std::string& name = rows[turn % rows.size()];
        replace_each(text, "{row}", name);
        if (argument != shape.input.end()) {
          example.marks.push_back({at, at + name.size(), argument->name});
        }
      }
      if (!has(text, '{')) {
        example.text = std::move(text);
        examples.push_back(std::move(example));
      }
    }
  }
  return examples;
}

std::string verb_of(const Shape& shape) {
  return split(name_as_words(shape.name), ' ').front();
}

}  // namespace decant
