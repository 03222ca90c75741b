#include "spec/reading/totals.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "spec/field_path.hpp"

namespace decant {

namespace {

void totals_fault(const Node& node, const std::string& message, const std::string& fix) {
  node.fault("bad_totals", message, fix);
}

const Field* field_on_path(const Node& node, const std::string& path, const Entity& source,
                           const Spec& spec) {
  const Field* field = follow_field_path(spec, source, path).field;
  if (!field) {
    totals_fault(node, fmt::format("\"{}\" is not a stored field of {}", path, source.name),
                 "name one of its fields, or \"reference.field\"");
  }
  return field;
}

void check_sum(const Node& node, const Field& sum, const Entity& source, const Spec& spec) {
  const Field* added = node.is_text() ? field_on_path(node, node.text(), source, spec) : nullptr;
  const bool is_whole = sum.type.kind == Type::Kind::integer;
  const bool fits = node.is_text()
                        ? !added || (added->type.kind == sum.type.kind && !added->type.list)
                        : is_whole && node.value().is<int64_t>();
  if (!fits || sum.type.list || (!is_whole && sum.type.kind != Type::Kind::money)) {
    totals_fault(node, fmt::format("this cannot be added to \"{}\"", sum.name),
                 "add an int field or a whole number to an int, or money to money");
  }
}

bool can_group(const Type& key, const Type& given) {
  const bool same = key.kind == given.kind ||
                    (key.kind == Type::Kind::date && given.kind == Type::Kind::timestamp) ||
                    (key.kind == Type::Kind::id && given.kind == Type::Kind::reference);
  return same && !key.list && !given.list && key.kind != Type::Kind::reference;
}

TotalsSource read_totals_source(const Node& node, const Entity& entity, const Strings& sums,
                                const Entity& source, const Spec& spec) {
  const Value times = node["times"].value();
  if (node["times"] && !times.is<int64_t>()) {
    totals_fault(node["times"], "\"times\" is not a whole number", "make it one");
  }
  TotalsSource read{.entity = source.name,
                    .where = node["where"].value().record(),
                    .add = node["add"].value().record(),
                    .times = times.is<int64_t>() ? times.integer() : 1};
  for (const Node& test : node["where"].members()) {
    field_on_path(test, test.name(), source, spec);
  }
  Strings keys;
  for (const Field& field : entity.fields) {
    if (has(sums, field.name)) {
      if (const Node added = node["add"][field.name]) {
        check_sum(added, field, source, spec);
      }
      continue;
    }
    const Node given = node["by"][keys.emplace_back(field.name)];
    const std::string path = given.text(field.name);
    read.by.set(field.name, path);
    if (const Field* key = field_on_path(given, path, source, spec);
        key && !can_group(field.type, key->type)) {
      totals_fault(given, fmt::format("\"{}\" cannot hold \"{}\"", field.name, path),
                   "give it that field's type: id for a reference, or date for a timestamp's day");
    }
  }
  node["by"].expect_keys(keys);
  node["add"].expect_keys(sums);
  return read;
}

}  // namespace

std::vector<TotalsSource> read_totals(const Node& node, const Entity& entity, const Spec& spec) {
  const std::vector<Node> entries = node["totals"].items();
  Strings sums;
  for (const Field& field : entity.fields) {
    if (std::ranges::any_of(entries,
                            [&](const Node& entry) { return !!entry["add"][field.name]; })) {
      sums.push_back(field.name);
    }
  }
  const bool derives = std::ranges::any_of(
      entity.fields, [](const Field& field) { return field.from.kind != Derivation::Kind::none; });
  if (!entries.empty() && (entity.owned || !entity.unique.empty() || derives || sums.empty())) {
    totals_fault(node["totals"], fmt::format("{} cannot hold totals", entity.name),
                 "give it a field to \"add\" to, and no \"owned\", \"unique\" or \"from\"");
  }
  std::vector<TotalsSource> sources;
  for (const Node& entry : entries) {
    entry.expect_keys({"of", "where", "by", "add", "times"});
    const Entity* source = spec.entity(entry["of"].text());
    if (source) {
      sources.push_back(read_totals_source(entry, entity, sums, *source, spec));
    } else {
      totals_fault(entry["of"], "\"of\" is not an entity",
                   "name the entity whose rows are added up");
    }
  }
  return sources;
}

void check_totals_are_flat(const Node& node, const Entity& entity, const Spec& spec) {
  const auto holds_totals = [&](const std::string& name) {
    const Entity* other = spec.entity(name);
    return other && !other->totals.empty();
  };
  if (std::ranges::any_of(entity.totals, holds_totals, &TotalsSource::entity) ||
      std::ranges::any_of(entity.fields,
                          [&](const Field& f) { return holds_totals(f.type.entity); })) {
    totals_fault(node, "rows of totals come and go, so nothing can refer to them or add them up",
                 "use the rows that they are made from");
  }
}

}  // namespace decant
