#include "rows/derivation.hpp"

#include <gtest/gtest.h>

#include <random>

#include "base/json.hpp"
#include "db/columns.hpp"
#include "rows/open.hpp"
#include "rows/row_writer.hpp"
#include "tests/support/entities.hpp"

namespace decant {
namespace {

constexpr const char* kCrates = R"json("shapes": {"hello": {"asks": "Say hello"}}, "entities": {
  "crate": {"show": {"amount": "cost", "was": "costBefore"}, "fields": {
    "cost": {"type": "money?", "from": "min(fruit.cost)"},
    "costBefore": {"type": "money?", "from": "min(fruit.costBefore)"},
    "ofLargest": {"type": "string?", "from": "max_by(fruit.kind, fruit.size)"},
    "ofLightest": {"type": "money?", "from": "min_by(fruit.cost, fruit.weight)"},
    "last": {"type": "string?", "from": "max(fruit.kind)"},
    "kinds": {"type": "string[]?", "from": "list(fruit.kind)"},
    "sizes": {"type": "int[]?", "from": "list(fruit.size)"},
    "bulk": {"type": "int?", "from": "sum(fruit.size)"},
    "weight": {"type": "number?", "from": "sum(fruit.weight)"},
    "priced": {"type": "int?", "from": "count(fruit.cost)"}}},
  "fruit": {"visible": {"ripe": true}, "fields": {"crate": "crate", "cost": "money?",
    "costBefore": "money?", "kind": "string?", "size": "int?", "weight": "number?",
    "ripe": "boolean"}}})json";

Result<> fill_crates(Transaction& transaction, const Spec& spec) {
  std::mt19937 dice(1);
  const auto any = [&](const Array& choices) { return choices[dice() % choices.size()]; };
  for (int crate = 0; crate < 40; ++crate) {
    const std::string id = TRY(RowWriter(transaction, spec, *spec.entity("crate"), {}).insert({}));
    for (int fruit = 0; fruit < crate % 6; ++fruit) {
      TRY(RowWriter(transaction, spec, *spec.entity("fruit"), {})
              .insert({{"crate", id},
                       {"cost", any({nullptr, 1, 2})},
                       {"costBefore", any({nullptr, 3, 4, 5})},
                       {"kind", any({nullptr, "fig", "Plum", "Äpfel"})},
                       {"size", any({nullptr, -1, 2, 10})},
                       {"weight", any({nullptr, 0.25, 1.5})},
                       {"ripe", any({true, true, false})}}));
    }
  }
  return {};
}

TEST(Derivation, GivesWhatASubqueryWould) {
  const Scratch folder;
  write_spec(folder, kCrates);
  const auto spec = must_load(folder.path());
  const Entity& crate = *spec->entity("crate");
  const Viewer anyone;
  must(must(open_store_copy("", *spec))->write([&](Transaction& transaction) -> Result<> {
    TRY(fill_crates(transaction, *spec));
    for (const Record& where : {Record(), Record{{"fruit.size", Record{{"gt", 0}}}}}) {
      const auto rows = TRY(Rows(transaction, *spec, crate, anyone).list({where}));
      EXPECT_GT(rows.size(), 10);
      for (const Field& field : crate.fields) {
        EXPECT_TRUE(is_derived_together(crate, field));
        Selection selection(*spec, anyone);
        std::string sql = "SELECT " + TRY(selection.value(crate, field, where));
        sql += " " + TRY(selection.page(crate, {where}));
        const auto cells = TRY(transaction.query(sql, selection.parameters));
        for (size_t at = 0; at < rows.size(); ++at) {
          EXPECT_EQ(rows[at][field.name], from_column(field, cells[at][0], spec->business.locale))
              << field.name << " of row " << at;
        }
      }
    }
    return {};
  }));
}

using DerivedBy = DeclaredEntities;

TEST_F(DerivedBy, TakesTheValueOfOneChild) {
  declare(R"json("crate": {"show": {"amount": "cost", "was": "before"}, "fields": {
      "cost": {"type": "money?", "from": "min(fruit.cost)"},
      "before": {"type": "money?", "from": "min(fruit.before)"},
      "largest": {"type": "money?", "from": "max_by(fruit.cost, fruit.size)"}}},
    "fruit": {"fields": {"crate": "crate", "cost": "money", "before": "money", "size": "int?"}})json");
  insert("crate", {{"id", "c"}});
  insert("fruit", {{"crate", "c"}, {"cost", 3}, {"before", 4}});
  insert("fruit", {{"crate", "c"}, {"cost", 1}, {"before", 9}, {"size", 1}});
  insert("fruit", {{"crate", "c"}, {"cost", 2}, {"before", 5}, {"size", 2}});
  EXPECT_EQ(rows("crate")[0]["before"], Value(Money{900}));
  EXPECT_EQ(rows("crate")[0]["largest"], Value(Money{200}));
}

}  // namespace
}  // namespace decant
