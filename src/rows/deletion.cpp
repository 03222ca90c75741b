#include "rows/deletion.hpp"

#include <fmt/core.h>

#include <set>

#include "base/text.hpp"
#include "db/columns.hpp"
#include "language/messages.hpp"
#include "rows/row_writer.hpp"

namespace decant {

namespace {

Result<Strings> ids_referring(Connection& connection, const Entity& entity, const Field& field,
                              const std::string& id) {
  const std::string column = "t." + column_of(field.name);
  const std::string test =
      field.type.list
          ? fmt::format("EXISTS (SELECT 1 FROM json_each({}) AS held WHERE held.value = $1)",
                        column)
          : column + " = $1";
  Strings ids;
  for (const Array& row : TRY(connection.query(
           fmt::format("SELECT t.id FROM {} AS t WHERE {}", table_of(entity.name), test), {id}))) {
    ids.push_back(row[0].text());
  }
  return ids;
}

/// It names kinds and counts only, since the rows may be another visitor's.
Error still_referred_to(const Locale& locale, const Entity& deleted, const Entity& holder,
                        int64_t count) {
  return {"refused", message(locale, "manage.still_referred",
                             {{"thing", deleted.noun}, {"count", count}, {"holder", holder.noun}})};
}

}  // namespace

Result<std::vector<HeldReference>> references_to(Connection& connection, const Spec& spec,
                                                 const RowKey& row) {
  std::vector<HeldReference> references;
  for (const Entity& holder : spec.entities) {
    for (const Field& field : holder.fields) {
      if (field.type.entity == row.entity->name && is_stored(field)) {
        for (const std::string& id : TRY(ids_referring(connection, holder, field, row.id))) {
          references.push_back({{&holder, id}, &field, row.id});
        }
      }
    }
  }
  return references;
}

Result<> redirect_reference(Transaction& transaction, const Spec& spec, const HeldReference& held,
                            const Value& replacement, const Signature& signature) {
  const auto& [entity, id] = held.row;
  const Viewer owner{.reach = {.across = true, .hidden = true}};
  Value value = replacement;
  if (held.field->type.list) {
    const auto row = TRY(Rows(transaction, spec, *entity, owner).get(id));
    Array ids = row ? (*row)[held.field->name].array() : Array();
    std::ranges::replace(ids, Value(held.target), replacement);
    std::erase(ids, Value());
    value = std::move(ids);
  }
  TRY(RowWriter(transaction, spec, *entity, owner, nullptr, signature)
          .update({{"id", id}}, {{held.field->name, value}}));
  return {};
}

Result<Deletion> plan_deletion(Connection& connection, const Spec& spec, const Entity& entity,
                               const Strings& ids) {
  Deletion deletion;
  std::set<std::pair<const Entity*, std::string>> going;
  const auto add = [&](const Entity& from, const std::string& id) {
    if (going.emplace(&from, id).second) {
      deletion.rows.push_back({&from, id});
    }
  };
  for (const std::string& id : ids) {
    add(entity, id);
  }
  std::vector<HeldReference> references;
  // By index, since each cascade adds to the rows.
  for (size_t next = 0; next < deletion.rows.size();) {
    const RowKey row = deletion.rows[next++];
    for (HeldReference& held : TRY(references_to(connection, spec, row))) {
      if (held.field->on_delete == OnDelete::cascade) {
        add(*held.row.entity, held.row.id);
      } else {
        references.push_back(std::move(held));
      }
    }
  }
  std::erase_if(references,
                [&](const auto& held) { return going.contains({held.row.entity, held.row.id}); });
  for (const HeldReference& held : references) {
    if (held.field->on_delete == OnDelete::refuse) {
      return still_referred_to(spec.business.locale, *spec.entity(held.field->type.entity),
                               *held.row.entity,
                               std::ranges::count(references, held.field, &HeldReference::field));
    }
  }
  deletion.cleared = std::move(references);
  return deletion;
}

}  // namespace decant
