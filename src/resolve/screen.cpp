#include "resolve/screen.hpp"

#include <set>

#include "base/text.hpp"
#include "search/indexer.hpp"

namespace decant {

namespace {

constexpr int64_t kMostInFocus = 8;

Result<std::vector<Record>> rows_listed(const Sources& sources, const Entity& entity,
                                        const Listed& listed, Reach reach = {}) {
  if (listed.ids.empty()) {
    return std::vector<Record>();
  }
  return sources.rows(entity, reach).list({{{"id", listed.ids}}});
}

/// Null if no entity has those ids.
Result<const Entity*> entity_listed(const Sources& sources, const Listed& listed) {
  if (!listed.entity.empty() || listed.ids.empty()) {
    return sources.spec.entity(listed.entity);
  }
  for (const Entity& entity : sources.spec.entities) {
    if (TRY(sources.rows(entity).count({{"id", listed.ids}})) > 0) {
      return &entity;
    }
  }
  return nullptr;
}

/// The entity of the arguments with that name, if they are references.
std::string entity_named_by(const Spec& spec, const std::string& argument) {
  for (const Shape& shape : spec.shapes) {
    if (const Field* field = named(shape.input, argument);
        field && !field->type.entity.empty() && !shape.managed) {
      return field->type.entity;
    }
  }
  return "";
}

}  // namespace

Result<Strings> rows_in_focus(const Sources& sources, const Entity& entity, Reach reach) {
  Strings ids;
  for (const auto& [argument, value] : sources.situation.focus) {
    const std::string of = argument == managed_focus(entity.name)
                               ? entity.name
                               : entity_named_by(sources.spec, argument);
    const Field* link = entity.owned && !of.empty() ? entity.link_to(of) : nullptr;
    if (value.is<std::string>() && (of == entity.name || link)) {
      const Query query{{{of == entity.name ? "id" : link->name, value}}, {}, kMostInFocus};
      const Strings found = ids_of(TRY(sources.rows(entity, reach).list(query)));
      ids = found.empty() ? ids : found;
    }
  }
  return ids;
}

Strings ids_of(const std::vector<Record>& rows) {
  Strings ids;
  for (const Record& row : rows) {
    ids.push_back(row["id"].text());
  }
  return ids;
}

Result<std::vector<Shown>> shown_as(const Sources& sources, const Entity& entity, Reach reach,
                                    const std::vector<Record>& own) {
  std::vector<Shown> parts;
  for (const Listed& listed : sources.situation.screen) {
    const Entity* of = TRY(entity_listed(sources, listed));
    // Ids that no entity has are taken on trust: the plan will say if there is no such row.
    const bool is_unknown = !of && listed.entity.empty();
    Shown shown{listed.part, {}, of == &entity || is_unknown};
    if (shown.direct) {
      shown.ids = listed.ids;
    } else if (const Field* parent = of && !of->owned && is_facet_child(sources.spec, *of)
                                         ? of->link_to(entity.name)
                                         : nullptr) {
      for (const Record& row : TRY(rows_listed(sources, *of, listed, reach))) {
        if (const std::string& id = row[parent->name].text(); !has(shown.ids, id)) {
          shown.ids.push_back(id);
        }
      }
    } else if (const Field* link = of && of->owned ? of->link_to(entity.name) : nullptr) {
      const std::vector<Record> rows = TRY(rows_listed(sources, *of, listed, reach));
      for (const std::string& id : listed.ids) {
        const auto row = std::ranges::find(rows, id, [](auto& each) { return each["id"].text(); });
        if (row != rows.end()) {
          shown.ids.push_back((*row)[link->name].text());
        }
      }
    } else if (const Field* back =
                   of && listed.ids.size() == 1 ? entity.link_to(of->name) : nullptr) {
      for (const Record& row : own) {
        if (row[back->name].text() == listed.ids[0]) {
          shown.ids.push_back(row["id"].text());
        }
      }
    }
    if (!shown.ids.empty()) {
      parts.push_back(std::move(shown));
    }
  }
  return parts;
}

const Field* price_field(const Entity& entity) {
  const Field* shown = named(entity.fields, entity.show["amount"].text());
  const auto first = std::ranges::find(entity.fields, Type::Kind::money,
                                       [](const Field& field) { return field.type.kind; });
  return shown ? shown : first == entity.fields.end() ? nullptr : &*first;
}

Result<std::vector<Money>> prices_on_screen(const Sources& sources) {
  std::set<Money> prices;
  const std::vector<Listed>& screen = sources.situation.screen;
  const Entity* entity = screen.empty() ? nullptr : TRY(entity_listed(sources, screen[0]));
  if (const Field* price = entity ? price_field(*entity) : nullptr) {
    for (const Record& row : TRY(rows_listed(sources, *entity, screen[0]))) {
      if (const auto* money = row[price->name].get<Money>()) {
        prices.insert(*money);
      }
    }
  }
  return std::vector(prices.begin(), prices.end());
}

}  // namespace decant
