#include "import/staging.hpp"

#include <fmt/core.h>

#include "base/ids.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "db/columns.hpp"
#include "import/staged_table.hpp"
#include "rows/defaults.hpp"

namespace decant {

namespace {

constexpr size_t kMostFaultsListed = 50;

bool is_picture(const Entity& entity, const Field& field) {
  return (field.type.kind == Type::Kind::url || field.type.kind == Type::Kind::file) &&
         (field.name.starts_with("image") || entity.show["image"].text() == field.name);
}

}  // namespace

Staging::Staging(Store* store, Connection& snapshot, const Spec& spec, Pictures& pictures,
                 const ImportOptions& options, const MergeRules& rules)
    : store_(store),
      snapshot_(snapshot),
      spec_(spec),
      pictures_(pictures),
      options_(options),
      rules_(rules) {
  if (store) {
    baselines_.emplace(*store);
  }
}

Staging::~Staging() {
  for (const auto& [entity, pile] : piles_) {
    for (const Buffer* buffer : {&pile.changes, &pile.replaced}) {
      if (!buffer->table.empty()) {
        // A temporary table ends with its connection in any case.
        store_->write(std::bind_front(drop_staged, buffer->table), [](const Result<>&) {});
      }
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
    rows.push_back(stored_row(entity, cells, spec_.business.locale));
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

/// All the fields of a new row, or those that the file has of one that is there.
Record Staging::fitted(const Entity& entity, int row, const Record& values, bool is_new) {
  Record fields;
  for (const Field& field : entity.fields) {
    if (!is_stored(field) || (!is_new && !values.contains(field.name))) {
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
    fields.set(field.name, *std::move(value));
  }
  return fields;
}

Result<> Staging::add_defaults(const Entity& entity, int row, Record& values) {
  TRY(add_fresh_values(snapshot_, spec_, entity.fields, {}, options_.now, values));
  for (const Field& field : entity.fields) {
    if (field.type.fresh == Type::Fresh::next) {
      int64_t& next = next_numbers_[&field];
      next = next > 0 ? next : TRY(next_number(snapshot_, entity, field));
      values.set(field.name, values[field.name].is_null() ? next : values[field.name]);
      next = std::max(next, values[field.name].integer() + 1);
    } else if (field.type.fresh == Type::Fresh::visitor && !field.type.optional &&
               values[field.name].is_null()) {
      fault(row, field.label + " is needed.");
    }
  }
  add_worded_values(entity, spec_.business.locale, values);
  return {};
}

void Staging::gather(ImportPlan& plan, size_t most) {
  plan_ = &plan;
  most_planned_ = most;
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
                      const Record* there, const std::function<void(Record& changes)>& settle) {
  Record given = fitted(entity, row, values, there == nullptr);
  Baseline baseline = TRY(Baseline::read(snapshot_, entity, id));
  Record changes = there ? changes_to({entity, row, *there, baseline}, given) : given;
  if (settle) {
    settle(changes);
  }
  // A plan's rows get theirs as they are written.
  TRY(there || plan_ ? Result<>() : add_defaults(entity, row, changes));
  Record whole = there ? *there : Record{{"id", id}};
  whole.merge(changes);
  TRY(check_unique(entity, row, whole, changes));

  ImportReport::Tally& tally = piles_[&entity].tally;
  ++(!there ? tally.added : changes.empty() ? tally.same : tally.changed);
  if ((!baselines_ && !plan_) || !faults_.empty()) {
    return {};
  }
  for (const Field& field : entity.fields) {
    if (!values.contains(field.name) && is_live_count(entity, field)) {
      given.erase(field.name);
    }
  }
  const bool is_news = baseline.add_import(rules_.source, given);
  const bool is_same = there && changes.empty();
  if (!plan_) {
    TRY(is_news ? baselines_->add(baseline) : Result<>());
    return is_same ? Result<>() : stage(entity, id, changes, there);
  }
  if (is_news && plan_->baselines.size() < 2 * most_planned_) {
    plan_->baselines.push_back(baseline.cells());
  }
  if (!is_same) {
    plan_->rows.push_back(
        {&entity, row, id, std::move(changes), there ? std::optional(*there) : std::nullopt});
  }
  return plan_->rows.size() > most_planned_
             ? Error{"too_many_rows", "the file changes too many rows"}
             : Result<>();
}

Result<> Staging::stage(const Entity& entity, const std::string& id, const Record& changes,
                        const Record* there) {
  Pile& pile = piles_[&entity];
  pile.changes.waiting.push_back(staged_row(entity, id, changes, there != nullptr));
  Record replaced;
  for (const Field& field : entity.fields) {
    if (there && changes.contains(field.name) &&
        !(is_counter(entity, field) ? options_.overwrite_counts : options_.overwrite_edits)) {
      replaced.set(field.name, (*there)[field.name]);
    }
  }
  if (!replaced.empty()) {
    pile.replaced.waiting.push_back(staged_row(entity, id, replaced, true));
  }
  if (pile.changes.waiting.size() < kRowsSetAsideTogether) {
    return {};
  }
  TRY(set_aside(entity, pile.replaced));
  return set_aside(entity, pile.changes);
}

Result<> Staging::set_aside(const Entity& entity, Buffer& buffer) {
  if (buffer.waiting.empty()) {
    return {};
  }
  const bool first = buffer.table.empty();
  buffer.table = first ? random_id("staged_") : buffer.table;
  TRY(store_->write([&](Transaction& transaction) -> Result<> {
    TRY(first ? create_staged(transaction, entity, buffer.table) : Result<>());
    return add_staged(transaction, buffer.table, buffer.waiting);
  }));
  buffer.waiting.clear();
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

void Staging::tell(ImportReport& report) const {
  for (const auto& [entity, pile] : piles_) {
    report.tallies[entity->name] = pile.tally;
  }
  for (const auto& [message, remark] : notes_) {
    const std::string more = remark.times > 1 ? fmt::format(" and {} more", remark.times - 1) : "";
    report.notes.push_back(printable(
        remark.first_row > 0 ? fmt::format("row {}{}: {}", remark.first_row, more, message)
                             : message));
  }
  report.conflicts = conflicts_;
}

Result<> Staging::commit(ImportReport& report) {
  for (auto& [entity, pile] : piles_) {
    TRY(set_aside(*entity, pile.replaced));
    TRY(set_aside(*entity, pile.changes));
  }
  tell(report);
  const Stopwatch stopwatch;
  TRY(store_->write([&](Transaction& transaction) -> Result<> {
    for (const auto& [entity, pile] : piles_) {
      if (!pile.replaced.table.empty()) {
        TRY(check_unedited(transaction, *entity, pile.replaced.table));
      }
      if (!pile.changes.table.empty()) {
        TRY(apply_staged(transaction, spec_, *entity, pile.changes.table));
      }
    }
    return {};
  }));
  report.locked_ms = stopwatch.ms();
  if (const Result<> saved = baselines_ ? baselines_->save() : Result<>(); !saved) {
    report.notes.push_back(
        "the rows were imported, but the next import may take their changes "
        "for edits: " +
        saved.error().message);
  }
  return {};
}

}  // namespace decant
