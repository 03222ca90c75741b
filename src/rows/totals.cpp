#include "rows/totals.hpp"

#include <fmt/core.h>

#include <map>

#include "base/json.hpp"
#include "base/text.hpp"
#include "db/columns.hpp"
#include "db/layout.hpp"
#include "rows/selection.hpp"
#include "spec/field_path.hpp"

namespace decant {

namespace {

/// What one row of totals gains. Both are by the field's name, and hold cells.
struct GroupGain {
  Record keys;
  Record sums;
};

/// By the row's id, which is its keys as JSON.
using GroupGains = std::map<std::string, GroupGain>;

/// One entry of `totals`, as SQL over its entity `t` and the rows that its paths refer to.
class SourceQuery {
 public:
  SourceQuery(const Spec& spec, const TotalsSource& source)
      : spec_(spec), source_(source), entity_(*spec.entity(source.entity)) {
    for (const auto& [path, wanted] : source.where) {
      join_for(path);
    }
    for (const Record* paths : {&source.by, &source.add}) {
      for (const auto& [name, path] : *paths) {
        join_for(path.text());
      }
    }
  }

  /// The columns of `t` that hold the id of a row of that entity on which the sums depend.
  Strings links_to(const Entity& entity) const {
    Strings links(entity.name == entity_.name ? 1 : 0, "t.id");
    for (const auto& [name, reference] : joined_) {
      if (reference->type.entity == entity.name) {
        links.push_back("t." + column_of(name));
      }
    }
    return links;
  }

  /// Adds `sign` times what the rows give: those with `id` in one of the links, or with no links
  /// all.
  Result<> add_to(GroupGains& gains, Connection& connection, const Entity& totals, int64_t sign,
                  const Strings& links, const std::string& id) const {
    const Viewer anyone;
    Selection selection(spec_, anyone);
    const std::string sql = TRY(select(selection, links, id));
    for (const Array& row : TRY(connection.query(sql, selection.parameters))) {
      auto cell = row.begin();
      Record keys;
      for (const auto& [name, path] : source_.by) {
        keys.set(name, as_key(*named(totals.fields, name), *cell++));
      }
      GroupGain& gain = gains.try_emplace(id_of(keys), GroupGain{keys}).first->second;
      for (const auto& [name, added] : source_.add) {
        const int64_t factor = sign * source_.times * (added.is<int64_t>() ? added.integer() : 1);
        int64_t sum = 0;
        if (__builtin_mul_overflow(factor, (cell++)->integer(), &sum) ||
            __builtin_add_overflow(sum, gain.sums[name].integer(), &sum)) {
          return Error{"invalid", fmt::format("{}.{} is too large", totals.name, name)};
        }
        gain.sums.set(name, sum);
      }
    }
    return {};
  }

 private:
  void join_for(std::string_view path) {
    if (const Field* reference = follow_field_path(spec_, entity_, path).reference) {
      joined_.emplace(reference->name, reference);
    }
  }

  static std::string alias_for(const Field* reference) {
    return reference ? column_of("r_" + reference->name) : "t";
  }

  std::string column_at(std::string_view path) const {
    const FieldPath found = follow_field_path(spec_, entity_, path);
    return alias_for(found.reference) + "." + column_of(found.field->name);
  }

  /// The keys, and then for each sum the total of its path or the number of rows.
  Result<std::string> select(Selection& selection, const Strings& links,
                             const std::string& id) const {
    Strings keys;
    for (const auto& [name, path] : source_.by) {
      keys.push_back(column_at(path.text()));
    }
    Strings columns = keys;
    for (const auto& [name, added] : source_.add) {
      columns.push_back(added.is<int64_t>() ? "count(*)"
                                            : fmt::format("sum({})", column_at(added.text())));
    }
    Strings tables{table_of(entity_.name) + " AS t"};
    for (const auto& [name, reference] : joined_) {
      tables.push_back(fmt::format("{0} AS {1} ON {1}.id = t.{2}", table_of(reference->type.entity),
                                   alias_for(reference), column_of(name)));
    }
    const std::string is_id = links.empty() ? "TRUE" : " = " + selection.bind(id);
    Strings tests{fmt::format("({}{})", join(links, is_id + " OR "), is_id)};
    for (const auto& [path, wanted] : source_.where) {
      const FieldPath found = follow_field_path(spec_, entity_, path);
      tests.push_back(TRY(selection.conditions(*found.holder, alias_for(found.reference),
                                               {{found.field->name, wanted}})));
    }
    return fmt::format("SELECT {} FROM {} WHERE {} {}{}", join(columns, ", "),
                       join(tables, " LEFT JOIN "), join(tests, " AND "),
                       keys.empty() ? "" : "GROUP BY ", join(keys, ", "));
  }

  Value as_key(const Field& field, const Value& cell) const {
    const auto instant =
        field.type.kind == Type::Kind::date ? parse_timestamp(cell.text()) : std::nullopt;
    return instant ? Value(date_text(spec_.business.locale.date_at(*instant))) : cell;
  }

  static std::string id_of(const Record& keys) {
    Array values;
    for (const auto& [name, value] : keys) {
      values.push_back(value);
    }
    return to_json(values);
  }

  const Spec& spec_;
  const TotalsSource& source_;
  const Entity& entity_;
  std::map<std::string, const Field*> joined_;
};

/// A group whose sums are all zero has no row, so nothing is left of rows that were deleted.
Result<> apply_gain(Transaction& transaction, const Entity& totals, const std::string& id,
                    const GroupGain& gain) {
  const std::string table = table_of(totals.name);
  Strings columns{"id"};
  Strings places{"$1"};
  Strings additions;
  Strings zeros;
  Array cells{id};
  for (const Field& field : totals.fields) {
    const std::string column = columns.emplace_back(column_of(field.name));
    const bool is_key = gain.keys.contains(field.name);
    cells.push_back(is_key ? gain.keys[field.name] : Value(gain.sums[field.name].integer()));
    places.push_back(fmt::format("${}", cells.size()));
    if (!is_key) {
      additions.push_back(fmt::format("{0} = {1}.{0} + excluded.{0}", column, table));
      zeros.push_back(column + " = 0");
    }
  }
  const auto emptied = TRY(transaction.query(
      fmt::format("INSERT INTO {} ({}) VALUES ({}) ON CONFLICT (id) DO UPDATE SET {} RETURNING {}",
                  table, join(columns, ", "), join(places, ", "), join(additions, ", "),
                  join(zeros, " AND ")),
      cells));
  if (emptied[0][0].truthy()) {
    TRY(transaction.execute(fmt::format("DELETE FROM {} WHERE id = $1", table), {id}));
  }
  return {};
}

Result<> apply_gains(Transaction& transaction, const Entity& totals, const GroupGains& gains) {
  bool changed = false;
  for (const auto& [id, gain] : gains) {
    if (std::ranges::any_of(gain.sums, [](const auto& sum) { return sum.second.truthy(); })) {
      TRY(apply_gain(transaction, totals, id, gain));
      changed = true;
    }
  }
  if (changed) {
    transaction.announce({Change::Kind::row, totals.name});
  }
  return {};
}

Result<> recount(Transaction& transaction, const Spec& spec, const Entity& totals) {
  GroupGains gains;
  for (const TotalsSource& source : totals.totals) {
    TRY(SourceQuery(spec, source).add_to(gains, transaction, totals, 1, {}, ""));
  }
  TRY(transaction.execute("DELETE FROM " + table_of(totals.name)));
  transaction.announce({Change::Kind::row, totals.name});
  return apply_gains(transaction, totals, gains);
}

bool depends_on(const Spec& spec, const Entity& totals, const Entity& entity) {
  return std::ranges::any_of(totals.totals, [&](const TotalsSource& source) {
    return !SourceQuery(spec, source).links_to(entity).empty();
  });
}

/// Everything but the rows that decides what the totals come to.
Value declaration_of(const Spec& spec, const Entity& totals, const Record& tables) {
  Array all{spec.business.locale.timezone()};
  for (const TotalsSource& source : totals.totals) {
    all.emplace_back(Array{source.entity, source.where, source.by, source.add, source.times});
  }
  for (const Entity& entity : spec.entities) {
    if (&entity == &totals || depends_on(spec, totals, entity)) {
      all.push_back(tables[entity.name]["columns"]);
    }
  }
  return all;
}

}  // namespace

bool is_kept_sum(const Entity& entity, std::string_view field) {
  return std::ranges::any_of(
      entity.totals, [&](const TotalsSource& source) { return source.add.contains(field); });
}

Result<> keeping_totals(Transaction& transaction, const Spec& spec, const Entity& entity,
                        const std::string& id, const std::function<Result<>()>& change) {
  if (!entity.totals.empty()) {
    return Error{"invalid", fmt::format("{} holds totals, which cannot be written", entity.name)};
  }
  std::map<const Entity*, GroupGains> gains;
  const auto count = [&](int64_t sign) -> Result<> {
    for (const Entity& totals : spec.entities) {
      for (const TotalsSource& source : totals.totals) {
        const SourceQuery query(spec, source);
        if (const Strings links = query.links_to(entity); !links.empty()) {
          TRY(query.add_to(gains[&totals], transaction, totals, sign, links, id));
        }
      }
    }
    return {};
  };
  TRY(count(-1));
  TRY(change());
  TRY(count(1));
  for (const auto& [totals, gained] : gains) {
    TRY(apply_gains(transaction, *totals, gained));
  }
  return {};
}

Result<> recount_totals(Transaction& transaction, const Spec& spec, const Entity& changed) {
  for (const Entity& totals : spec.entities) {
    if (!totals.totals.empty() && (&totals == &changed || depends_on(spec, totals, changed))) {
      TRY(recount(transaction, spec, totals));
    }
  }
  return {};
}

Result<> fit_totals(Transaction& transaction, const Spec& spec) {
  const Value counted = TRY(read_fact(transaction, "totals"));
  const Record tables = TRY(known_tables(transaction));
  Record declared;
  for (const Entity& totals : spec.entities) {
    if (totals.totals.empty()) {
      continue;
    }
    declared.set(totals.name, declaration_of(spec, totals, tables));
    if (declared[totals.name] != counted[totals.name]) {
      TRY(recount(transaction, spec, totals));
    }
  }
  return declared == counted.record() ? Result<>() : write_fact(transaction, "totals", declared);
}

}  // namespace decant
