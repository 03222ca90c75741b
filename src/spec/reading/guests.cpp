// What a spec holds for visitors who have proved no email: their caps, and the way to disown a row
// that one of them placed in another's name.
#include <fmt/core.h>

#include "base/text.hpp"
#include "language/messages.hpp"
#include "spec/builtin.hpp"
#include "spec/reading/reading.hpp"

namespace decant {

namespace {

constexpr double kLargestCap = 1e12;

double read_cap(const Node& node, double otherwise, double most) {
  if (!node) {
    return otherwise;
  }
  const Value value = node.value();
  if (!value.is_number() || value.number() <= 0 || value.number() > most) {
    node.fault("bad_setting", fmt::format("\"{}\" is out of range", node.name()),
               fmt::format("write a number above 0 and at most {:.0f}", most));
    return otherwise;
  }
  return value.number();
}

Shape disowning_shape(const Spec& spec, const Entity& entity) {
  Shape shape;
  shape.name = disowning_name(entity.name);

  shape.effect = Effect::write;
  shape.allow = names_of(spec.personas);
  shape.reads = {entity.name};
  shape.vessels = {Vessel::receipt};
  shape.classify = false;
  shape.suggest = *Predicate::parse("false");

  Field& row = shape.input.emplace_back();
  row.name = "row";

  row.type.kind = Type::Kind::reference;
  row.type.entity = entity.name;

  Step& step = shape.plan.emplace_back();
  step.id = shape.last_step = "_disown";
  step.call = "identity.disown";
  step.with = Record{{"entity", entity.name}, {"id", "$row"}};
  step.deferred = step.uses_reference = true;

  word_disowning_shape(entity, Locale(), shape);
  return shape;
}

}  // namespace

GuestCaps read_guest_caps(const Node& node) {
  node.expect_keys({"orders", "units", "value", "share"});
  const auto count = [&](const char* key, int64_t otherwise) {
    return static_cast<int64_t>(read_cap(node[key], static_cast<double>(otherwise), kLargestCap));
  };
  const GuestCaps usual;
  return {count("orders", usual.orders), count("units", usual.units),
          read_cap(node["value"], usual.value, kLargestCap),
          read_cap(node["share"], usual.share, 1)};
}

void add_disowning_shapes(Spec& spec) {
  for (const Entity& entity : spec.entities) {
    const bool follows_another = std::ranges::any_of(entity.fields, [&](const Field& field) {
      const Entity* parent = spec.entity(field.type.entity);
      return parent && parent != &entity && !parent->claim.empty() && field.type.required();
    });
    if (!entity.claim.empty() && entity.folder.empty() && !follows_another && can_sign_in(spec) &&
        !spec.shape(disowning_name(entity.name))) {
      spec.shape_index[disowning_name(entity.name)] = spec.shapes.size();
      spec.shapes.push_back(disowning_shape(spec, entity));
    }
  }
}

void word_disowning_shape(const Entity& entity, const Locale& locale, Shape& shape) {
  const Record words{{"thing", entity.noun}, {"title", entity.title.empty() ? "" : " ($row)"}};
  shape.asks = shape.label = shape.phrase = message(locale, "guest.disown", words);
  shape.input[0].label = capitalise(entity.noun);
  shape.confirm = {message(locale, "guest.disown_summary", words),
                   message(locale, "guest.disown_button"), Array()};
  shape.say = message(locale, "guest.disowned");
}

}  // namespace decant
