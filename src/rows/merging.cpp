#include "rows/merging.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "db/columns.hpp"
#include "rows/deletion.hpp"
#include "rows/row_writer.hpp"
#include "rows/totals.hpp"

namespace decant {

namespace {

Result<> remove_row(Transaction& transaction, const Spec& spec, const RowKey& row) {
  TRY(RowWriter(transaction, spec, *row.entity, {.reach = {.across = true, .hidden = true}})
          .remove({{"id", row.id}}));
  return {};
}

Result<> absorb_twin(Transaction& transaction, const Spec& spec, const RowKey& twin,
                     const std::string& kept) {
  // Past the field's bounds too, since signing in must not fail.
  TRY(keeping_totals(transaction, spec, *twin.entity, kept, [&]() -> Result<> {
    for (const std::string& field : twin.entity->merge) {
      TRY(transaction.execute(
          fmt::format("UPDATE {0} SET {1} = {1} + coalesce((SELECT {1} FROM {0} WHERE id = $2), 0) "
                      "WHERE id = $1",
                      table_of(twin.entity->name), column_of(field)),
          {kept, twin.id}));
    }
    return {};
  }));
  for (const HeldReference& held : TRY(references_to(transaction, spec, twin))) {
    const Result<> moved =
        transaction.attempt([&] { return redirect_reference(transaction, spec, held, kept); });
    // A row that would then break a `unique` has a twin that refers to the kept row already.
    const bool is_twin = !moved && moved.error().code == "conflict";
    TRY(is_twin ? remove_row(transaction, spec, held.row) : moved);
  }
  return remove_row(transaction, spec, twin);
}

}  // namespace

Result<> merge_twins(Transaction& transaction, const Spec& spec, const Entity& entity,
                     const std::string& id, std::string_view account) {
  for (const Strings& key : entity.unique) {
    Strings same;
    for (const std::string& field : key) {
      same.push_back(fmt::format("twin.{0} = t.{0}", column_of(field)));
    }
    const std::string twins = fmt::format(
        "SELECT twin.id FROM {0} AS t JOIN {0} AS twin ON {1} "
        "WHERE t.id = $1 AND twin._owner = $2 AND twin.id <> $1",
        table_of(entity.name), join(same, " AND "));
    for (const Array& twin : TRY(transaction.query(twins, {id, account}))) {
      TRY(absorb_twin(transaction, spec, {&entity, twin[0].text()}, id));
    }
  }
  return {};
}

}  // namespace decant
