#include "present/chips.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "plan/drafts.hpp"
#include "spec/expression.hpp"
#include "spec/translation/translated.hpp"

namespace decant {

namespace {

constexpr size_t kMostChips = 8;

/// A shape that is about a row makes no sense without it. Any other reference, its form asks for.
bool has_its_rows(const Shape& shape, const Record& args) {
  const Field* subject = subject_of(shape);
  return !subject || !args[subject->name].is_null();
}

}  // namespace

std::string address_of(const Spec& spec, const Shape& shape, const Record& scope) {
  if (shape.is_area) {
    return spec.top_area(shape) == &shape ? "/" + shape.name : "";
  }
  if (!shape.address) {
    return {};
  }
  const Address& address = *shape.address;
  for (const Field& field : shape.input) {
    const Value& value = scope[field.name];
    if (field.name != address.argument && field.name != "page" && !value.is_null() &&
        value != field.type.fallback) {
      return {};
    }
  }
  std::string path = address.path;
  if (!address.argument.empty()) {
    const std::string& slug = scope[address.argument][address.field].text();
    if (slug.empty()) {
      return {};
    }
    path += "/" + percent_encode(slug);
  }
  const int64_t page = scope["page"].integer();
  return page > 1 ? fmt::format("{}?page={}", path, page) : path;
}

std::string address_of(const Spec& spec, const Record& row) {
  for (const Shape& shape : spec.shapes) {
    const Field* argument = shape.address ? named(shape.input, shape.address->argument) : nullptr;
    if (argument && argument->type.entity == row["_entity"].text()) {
      const Record slug{{shape.address->field, row[shape.address->field]}};
      return address_of(spec, shape, {{argument->name, slug}});
    }
  }
  return {};
}

Chip chip_for(const Spec& spec, const Shape& shape, const Record& args) {
  return {shape.label, shape.name, args, address_of(spec, shape, args),
          shape.effect == Effect::write};
}

Chips::Chips(const Spec& spec, const Identity& identity, const Shape& shape, const Record& args)
    : spec_(spec), identity_(identity), shape_(shape), args_(args) {}

std::vector<Hop> Chips::candidates() const {
  const Area* area = spec_.area(shape_.is_area ? shape_.name : shape_.area);
  std::vector<Hop> hops;
  for (const std::string& name : area ? area->shapes : spec_.top) {
    // Its list offers it.
    if (!spec_.shape(name)->is(Managed::Verb::add)) {
      hops.push_back({name});
    }
  }
  // A row's own page comes first among its actions, and removing it last.
  std::ranges::stable_sort(hops, {}, [&](const Hop& hop) {
    const Shape& target = *spec_.shape(hop.shape);
    return target.is(Managed::Verb::show) ? -1 : int{target.is(Managed::Verb::remove)};
  });
  for (const Hop& hop : shape_.next) {
    if (hop.each || hop.args.is_null()) {
      std::erase_if(hops,
                    [&](const Hop& other) { return other.shape == hop.shape && !other.each; });
      hops.push_back(hop);
    }
  }
  return hops;
}

bool Chips::offered(const Shape& target) const {
  return &target != &shape_ && identity_.may_use(target) && identity_.satisfies(target.suggest);
}

Record Chips::kept_for(const Shape& target) const {
  Record kept;
  if (shape_.managed || target.managed) {
    return kept;
  }
  for (const Field& field : target.input) {
    const Field* ours = named(shape_.input, field.name);
    const Value& value = args_[field.name];
    if (ours && shape_.effect == Effect::read && field.name != "page" && !value.is_null() &&
        value != ours->type.fallback && type_name(ours->type) == type_name(field.type)) {
      kept.set(field.name, value);
    }
  }
  return kept;
}

std::optional<Chip> Chips::follow(const Hop& hop, const Record& scope, Record args) const {
  const Locale& locale = spec_.business.locale;
  const Shape& target = *spec_.shape(hop.shape);
  args.merge(evaluate(hop.args, scope, locale).record());
  if (!identity_.may_use(target) || !has_its_rows(target, args) ||
      (!hop.when.is_null() && !evaluate(hop.when, scope, locale).truthy())) {
    return std::nullopt;
  }
  Chip chip = chip_for(spec_, target, args);
  if (!hop.label.empty()) {
    chip.label = interpolate(
        hop.label, has(hop.label, '$') ? rows_in_language(scope, spec_, locale).record() : scope,
        locale);
  }
  return chip;
}

std::vector<Chip> Chips::for_row(const Record& row, const Value& answer) const {
  std::vector<Chip> actions;
  Record scope = args_;
  const std::string& entity = row["_entity"].text();
  for (const Hop& hop : candidates()) {
    const Shape& target = *spec_.shape(hop.shape);
    const auto taker = std::ranges::find_if(target.input, [&](const Field& field) {
      return !field.hidden && !field.type.list && (!target.managed || field.name == "id") &&
             !field.type.entity.empty() && field.type.entity == entity;
    });
    if (!hop.each && (taker == target.input.end() || !offered(target))) {
      continue;
    }
    if (const auto& change = target.state_change;
        change && target.input[0].type.entity == entity &&
        !named(spec_.entity(entity)->fields, change->field)
             ->may_change(row[change->field], change->to)) {
      continue;
    }
    // Copied only for a hop that may refer to them.
    if ((hop.each || !hop.when.is_null() || !hop.label.empty()) && !scope.contains("answer")) {
      scope.set("item", row);
      scope.set("answer", answer);
    }
    Record args = kept_for(target);
    if (taker != target.input.end()) {
      args.set(taker->name, row["id"]);
    }
    if (auto chip = follow(hop, scope, std::move(args))) {
      if (target.address && taker != target.input.end()) {
        Record with_row = chip->args;
        const std::string& slug = target.address->field;
        with_row.set(taker->name, Record{{slug, row[slug]}});
        chip->href = address_of(spec_, target, with_row);
      }
      actions.push_back(*std::move(chip));
    }
  }
  return actions;
}

std::vector<Chip> Chips::for_part(const Value& answer) const {
  std::vector<Chip> actions;
  for (const Hop& hop : shape_.next) {
    if (hop.each || hop.args.is_null()) {
      continue;
    }
    Record scope = args_;
    scope.set("answer", answer);
    if (auto chip = follow(hop, scope, {})) {
      actions.push_back(*std::move(chip));
    }
  }
  return actions;
}

std::vector<Chip> Chips::for_pour(const std::vector<Part>& shown) const {
  std::vector<Chip> chips;
  for (const Hop& hop : candidates()) {
    const Shape& target = *spec_.shape(hop.shape);
    if (hop.each || !offered(target) || std::ranges::count(shown, hop.shape, &Part::id) > 0) {
      continue;
    }
    if (auto chip = follow(hop, args_, kept_for(target));
        chip && (chips.size() < kMostChips || target.managed)) {
      chips.push_back(*std::move(chip));
    }
  }
  return chips;
}

std::vector<Chip> ways_on(const Dialogue& dialogue) {
  const Spec& spec = dialogue.spec;
  const Record none;
  std::vector<Chip> chips;
  if (const Area* here = spec.area(dialogue.before.area)) {
    chips = Chips(spec, dialogue.identity, *here, none).for_pour({});
  }
  const Shape nowhere;
  for (Chip& chip : Chips(spec, dialogue.identity, nowhere, none).for_pour({})) {
    if (chips.size() < kMostChips && chip.shape != dialogue.before.area &&
        std::ranges::count(chips, chip.shape, &Chip::shape) == 0) {
      chips.push_back(std::move(chip));
    }
  }
  return chips;
}

std::string audience_of(const Spec& spec, const Identity& identity) {
  std::string audience = identity.persona + " " + identity.role + " ";
  const auto add = [&](const Shape& shape) {
    if (!shape.suggest.always()) {
      audience += identity.satisfies(shape.suggest) ? '1' : '0';
    }
  };
  std::ranges::for_each(spec.shapes, add);
  std::ranges::for_each(spec.areas, add);
  return audience;
}

}  // namespace decant
