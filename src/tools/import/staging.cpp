#include "tools/import/staging.hpp"

#include <fmt/core.h>

#include "base/ids.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "db/columns.hpp"
#include "tools/import/staged_table.hpp"

namespace decant {

namespace {

/// Few enough that another process's write waits only a few milliseconds for each batch.
constexpr size_t kRowsSetAsideTogether = 500;
constexpr size_t kMostFaultsListed = 50;

/// A count that the application changes as it runs: one that decides whether a row is available.
bool is_live_count(const Entity& entity, const Field& field) {
  const Value& role = entity.show["available"];
  return field.type.kind == Type::Kind::integer &&
         (role.text() == field.name || has(role.strings(), field.name));
}

bool is_picture(const Entity& entity, const Field& field) {
  return field.type.kind == Type::Kind::url &&
         (field.name.starts_with("image") || entity.show["image"].text() == field.name);
}

}  // namespace

Staging::Staging(Store* store, Connection& snapshot, const Spec& spec, Pictures& pictures,
                 const ImportOptions& options)
    : store_(store), snapshot_(snapshot), spec_(spec), pictures_(pictures), options_(options) {}

Staging::~Staging() {
  for (const auto& [entity, pile] : piles_) {
    if (!pile.table.empty()) {
      // A temporary table ends with its connection in any case.
      store_->write(std::bind_front(drop_staged, pile.table), [](const Result<>&) {});
    }
  }
}

Result<std::vector<Record>> Staging::find(const Entity& entity, const Record& where) {
  Strings tests;
  Array parameters;
  for (const auto& [name, value] : where) {
    const Field* field = named(entity.fields, name);
    parameters.push_back(field ? to_column(field->type, value) : value);
    tests.push_back(fmt::format("{} = ${}", column_of(name), parameters.size()));
  }
  const std::string sql = fmt::format("SELECT {} FROM {} WHERE {}", stored_columns(entity),
                                      table_of(entity.name), join(tests, " AND "));
  std::vector<Record> rows;
  for (Array& cells : TRY(snapshot_.query(sql, parameters))) {
    auto cell = cells.begin();
    Record& row = rows.emplace_back(Record{{"id", *cell++}});
    for (const Field& field : entity.fields) {
      if (is_stored(field)) {
        row.set(field.name, from_column(field, std::move(*cell++), spec_.business.locale));
      }
    }
  }
  return rows;
}

Result<std::optional<Record>> Staging::find_one(const Entity& entity, const Record& where) {
  std::vector<Record> rows = TRY(find(entity, where));
  return rows.size() == 1 ? std::optional(std::move(rows[0])) : std::nullopt;
}

Result<Strings> Staging::distinct(const Entity& entity, const std::string& field) {
  Strings values;
  for (const Array& row : TRY(snapshot_.query(
           fmt::format("SELECT DISTINCT {} FROM {}", column_of(field), table_of(entity.name))))) {
    values.push_back(row[0].text());
  }
  return values;
}

Result<bool> Staging::is_free(const Entity& entity, const std::string& id) {
  const std::string sql = fmt::format("SELECT 1 FROM {} WHERE id = $1", table_of(entity.name));
  return !piles_[&entity].taken.contains("id " + id) && TRY(snapshot_.query(sql, {id})).empty();
}

/// The fields to write: all of a new row, and those that differ in one that is there.
Record Staging::fitted(const Entity& entity, int row, const Record& values, const Record* there) {
  Record changes;
  for (const Field& field : entity.fields) {
    if (!is_stored(field) || (there && !values.contains(field.name))) {
      continue;
    }
    Result<Value> value = coerce(field, values[field.name], spec_.business.locale);
    if (!value) {
      const Value& given = values[field.name];
      fault(row, value.error().message +
                     (given.truthy() ? " (found " + shorten(to_json(given), 60) + ")" : ""));
      continue;
    }
    if (is_picture(entity, field)) {
      *value = pictures_.at_best_address(*value);
      if (value->text().starts_with("http://")) {
        note(row, "browsers do not show a picture from http://, so use --copy-images");
      }
    }
    if (there && (*there)[field.name] == *value) {
      continue;
    }
    // A row that was not counted has no live count to lose.
    if (there && !options_.overwrite_stock && is_live_count(entity, field) &&
        !(*there)[field.name].is_null() && !(*there)["untracked"].truthy()) {
      note(row, fmt::format("kept the live {}; --overwrite-stock takes the file's", field.name));
      continue;
    }
    changes.set(field.name, *std::move(value));
  }
  return changes;
}

Result<> Staging::check_unique(const Entity& entity, int row, const Record& whole,
                               const Record& changes) {
  const auto take = [&](const std::string& what) {
    const auto [holder, is_new] = piles_[&entity].taken.try_emplace(what, row);
    if (!is_new) {
      fault(row, fmt::format("row {} has the same {}", holder->second, what));
    }
    return is_new;
  };
  if (!take("id " + whole["id"].text()) || entity.owned) {
    return {};
  }
  for (const Strings& key : entity.unique) {
    Record values;
    Strings shown;
    for (const std::string& name : key) {
      values.set(name, whole[name]);
      shown.push_back(name + " " + to_json(whole[name]));
    }
    const auto is_null = [&](const std::string& name) { return whole[name].is_null(); };
    const auto is_changed = [&](const std::string& name) { return changes.contains(name); };
    if (std::ranges::any_of(key, is_changed) && std::ranges::none_of(key, is_null) &&
        take(join(shown, " and ")) && !TRY(find(entity, values)).empty()) {
      fault(row, fmt::format("another {} has the {}", entity.name, join(shown, " and ")));
    }
  }
  return {};
}

Result<> Staging::put(const Entity& entity, int row, const std::string& id, const Record& values,
                      const Record* there) {
  const Record changes = fitted(entity, row, values, there);
  Record whole = there ? *there : Record{{"id", id}};
  whole.merge(changes);
  TRY(check_unique(entity, row, whole, changes));

  Pile& pile = piles_[&entity];
  ++(!there ? pile.tally.added : changes.empty() ? pile.tally.same : pile.tally.changed);
  if (store_ && faults_.empty() && (!there || !changes.empty())) {
    pile.waiting.push_back(staged_row(entity, id, changes, there != nullptr));
  }
  return pile.waiting.size() < kRowsSetAsideTogether ? Result<>() : set_aside(entity, pile);
}

Result<> Staging::set_aside(const Entity& entity, Pile& pile) {
  if (pile.waiting.empty()) {
    return {};
  }
  const bool first = pile.table.empty();
  pile.table = first ? random_id("staged_") : pile.table;
  TRY(store_->write([&](Transaction& transaction) -> Result<> {
    TRY(first ? create_staged(transaction, entity, pile.table) : Result<>());
    return add_staged(transaction, pile.table, pile.waiting);
  }));
  pile.waiting.clear();
  return {};
}

void Staging::fault(int row, std::string_view message) {
  faults_.emplace_back(row, printable(message));
}

void Staging::note(int row, const std::string& message) {
  ++notes_.try_emplace(message, Remark{row}).first->second.times;
}

Result<> Staging::verdict() {
  if (faults_.empty()) {
    return {};
  }
  std::ranges::sort(faults_);
  faults_.erase(std::ranges::unique(faults_).begin(), faults_.end());
  std::string text = fmt::format("{} {}, so nothing was imported", faults_.size(),
                                 faults_.size() == 1 ? "fault" : "faults");
  for (size_t at = 0; at < std::min(faults_.size(), kMostFaultsListed); ++at) {
    text += fmt::format("\n  row {}: {}", faults_[at].first, faults_[at].second);
  }
  if (faults_.size() > kMostFaultsListed) {
    text += fmt::format("\n  and {} more", faults_.size() - kMostFaultsListed);
  }
  return Error{"bad_rows", text};
}

Result<> Staging::commit(ImportReport& report) {
  for (auto& [entity, pile] : piles_) {
    TRY(set_aside(*entity, pile));
    report.tallies[entity->name] = pile.tally;
  }
  for (const auto& [message, remark] : notes_) {
    const std::string more = remark.times > 1 ? fmt::format(" and {} more", remark.times - 1) : "";
    report.notes.push_back(printable(
        remark.first_row > 0 ? fmt::format("row {}{}: {}", remark.first_row, more, message)
                             : message));
  }
  const Stopwatch stopwatch;
  TRY(store_->write([&](Transaction& transaction) -> Result<> {
    for (const auto& [entity, pile] : piles_) {
      if (!pile.table.empty()) {
        TRY(apply_staged(transaction, spec_, *entity, pile.table));
      }
    }
    return {};
  }));
  report.locked_ms = stopwatch.ms();
  return {};
}

}  // namespace decant
