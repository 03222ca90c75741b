#include "run/takings.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/json.hpp"

namespace decant {

namespace {

/// One edit for each row, in order: its first, with each count as it was before any.
std::vector<Edit> net_edits(const std::vector<Edit>& edits) {
  std::vector<Edit> net;
  std::map<std::pair<std::string, std::string>, size_t> places;
  for (const Edit& edit : edits) {
    const auto [place, is_new] = places.try_emplace({edit.entity, edit.id}, net.size());
    if (is_new) {
      net.push_back(edit);
    } else {
      Record counts = edit.counts;
      counts.merge(net[place->second].counts);
      net[place->second].counts = counts;
    }
  }
  return net;
}

/// The same for rows that have the same parents, and whose count went the same way.
std::string sibling_key(const Entity& entity, const Taking& taking) {
  Array key{entity.name, taking.count->name, taking.row[taking.count->name], taking.units};
  for (const Field& field : entity.fields) {
    if (field.type.kind == Type::Kind::reference) {
      key.push_back(taking.row[field.name]);
    }
  }
  const bool has_parent = key.size() > 4;
  return has_parent ? to_json(key) : to_json(key) + taking.row["id"].text();
}

void add_shared(const Entity& entity, const Edit& edit, const Record& row,
                std::set<std::string>& siblings, std::vector<Taking>& shared) {
  const size_t before = shared.size();
  for (const Field& field : entity.fields) {
    const Value& was = edit.counts[field.name];
    const Value& now = row[field.name];
    if (edit.kind == Edit::Kind::update && was.is_number() && now.is_number() && was != now) {
      // Bounded, so that no difference overflows.
      const auto bounded = [](const Value& count) {
        return std::clamp<int64_t>(count.integer(), -(int64_t{1} << 50), int64_t{1} << 50);
      };
      Taking taking{row, &field, bounded(was) - bounded(now)};
      taking.is_copy = !siblings.insert(sibling_key(entity, taking)).second;
      shared.push_back(std::move(taking));
    }
  }
  if (shared.size() == before) {
    shared.push_back({row, nullptr, 1, edit.kind == Edit::Kind::insert});
  }
}

}  // namespace

std::string row_key(const Record& row) {
  return row["_entity"].text() + " " + row["id"].text();
}

Result<Takings> takings_of(Connection& connection, const Spec& spec,
                           const std::vector<Edit>& edits) {
  Takings takings;
  std::set<std::string> siblings;
  for (const Edit& edit : net_edits(edits)) {
    const Entity& entity = *spec.entity(edit.entity);
    Rows rows(connection, spec, entity, {.reach = {true, true}});
    const auto row = TRY(rows.get(edit.id));
    if (!row) {
      takings.removed.push_back(row_key({{"_entity", edit.entity}, {"id", edit.id}}));
    } else if (entity.owned) {
      Record open = entity.open.record();
      open.set("id", edit.id);
      const bool is_closed = entity.open.truthy() && TRY(rows.count(open)) == 0;
      takings.owned.push_back({*row, edit.kind == Edit::Kind::insert, is_closed});
    } else {
      add_shared(entity, edit, *row, siblings, takings.shared);
    }
  }
  return takings;
}

bool is_order_by_itself(const Entity& entity) {
  if (!entity.open.is_null()) {
    return entity.open != Value(false);
  }
  return !entity.claim.empty() || std::ranges::any_of(entity.fields, [](const Field& field) {
    const Type::Kind kind = field.type.kind;
    return field.type.required() &&
           (kind == Type::Kind::date || kind == Type::Kind::time || kind == Type::Kind::daterange);
  });
}

double value_of_order(const Spec& spec, const Record& row) {
  const Entity& entity = *spec.entity(row["_entity"].text());
  if (const Value& amount = row[entity.show["amount"].text()]; amount.is<Money>()) {
    return std::max(0.0, amount.number());
  }
  double largest = 0;
  for (const auto& [name, value] : row) {
    largest = std::max(largest, value.is<Money>() ? value.number() : 0);
  }
  return largest;
}

}  // namespace decant
