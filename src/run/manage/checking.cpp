// What adding, editing or removing would do, for its confirmation.
#include "base/text.hpp"
#include "rows/deletion.hpp"
#include "run/manage/managed.hpp"
#include "run/manage/row_change.hpp"

namespace decant {
namespace {

constexpr size_t kMostRowsAtOnce = 200;

Record figure(const std::string& label, const std::string& value) {
  return {{"label", label}, {"value", value}};
}

class WriteCheck {
 public:
  explicit WriteCheck(DataHandle& data) : data_(data) {}

  Result<Value> run(Array& options) {
    TRY(gather());
    Array rows;
    Array bound;
    for (RowChange& change : changes_) {
      TRY(apply_rules(data_, change, options));
      TRY(check_keys(data_, change));
      TRY(check_holder(data_, change));
      rows.push_back(change.encoded());
      bound.emplace_back(Record{{"change", rows.back()}, {"was", replaced_by(change)}});
    }
    Array figures = TRY(is_of_several() ? figures_by_row() : figures_by_field());
    TRY(action() == "remove" ? add_consequences(figures) : Result<>());
    bind_figures(figures, bound);
    const std::string title = is_of_several() ? "" : TRY(title_of(changes_[0]));
    const Record words{{"action", action()},       {"titled", title.empty() ? "false" : "true"},
                       {"thing", entity_.noun},    {"things", entity_.nouns},
                       {"count", changes_.size()}, {"title", title}};
    return Record{{"summary", is_of_several() ? spec_.message("manage.summary_of_several", words)
                                              : spec_.message("manage.summary", words)},
                  {"figures", figures},
                  {"rows", rows},
                  {"words", words}};
  }

 private:
  using Verb = Managed::Verb;

  bool is_of_several() const { return shape_.is(Verb::edit_many) || shape_.is(Verb::remove_many); }
  std::string action() const {
    return shape_.is(Verb::add)                                  ? "add"
           : shape_.is(Verb::edit) || shape_.is(Verb::edit_many) ? "edit"
                                                                 : "remove";
  }

  Result<> gather() {
    const Record& args = data_.run().args;
    TRY(data_.permit_read(entity_.name));
    Record values;
    for (const std::string& name : shape_.managed->fields) {
      if (args.contains(name)) {
        values.set(name, args[name]);
      }
    }
    if (action() == "add") {
      changes_.push_back({&entity_, "add", args["id"].text(), values});
      return {};
    }
    const Strings ids = is_of_several() ? args["ids"].strings() : Strings{args["id"].text()};
    if (ids.size() > kMostRowsAtOnce) {
      return Error{"refused", spec_.message("manage.too_many", {{"count", kMostRowsAtOnce}}),
                   "ids"};
    }
    const Value rows = TRY(data_.call(entity_.name + ".list", {{"id", ids}}));
    for (const Value& row : rows.array()) {
      RowChange& change = changes_.emplace_back(
          RowChange{&entity_, action(), row["id"].text(), Record(), row.record()});
      for (const auto& [name, value] : values) {
        change.values.merge(value == row[name] ? Record() : Record{{name, value}});
      }
    }
    return changes_.empty() ? Error{"refused", spec_.message("dialogue.gone")} : Result<>();
  }

  /// The values that it does away with.
  Record replaced_by(const RowChange& change) const {
    Record was;
    for (const Field& field : entity_.fields) {
      if (change.action == "remove" || change.values.contains(field.name)) {
        was.set(field.name, change.was[field.name]);
      }
    }
    return was;
  }

  Result<std::string> title_of(const RowChange& change) {
    Record row =
        shown_part(change.was.empty() ? change.after() : change.was, spec_, *shape_.managed);
    row.set("_title", spec_.business.locale.display(row[entity_.title]));
    row.set("_own", true);
    return titles_.of(row);
  }

  Result<Array> figures_by_field() {
    const RowChange& change = changes_[0];
    const Value was = change.was.empty() ? Value() : change.was;
    const Value became = change.action == "remove" ? Value() : change.values;
    Array figures;
    if (const Field* id = named(shape_.input, "id"); change.action == "add" && !change.id.empty()) {
      figures.emplace_back(figure(id->label, change.id));
    }
    for (const std::string& name : shape_.managed->shown) {
      const Field& field = *named(entity_.fields, name);
      const bool tells = became.is_null() ? !was[name].is_null() && figures.size() < 4
                                          : became.record().contains(name);
      if (tells) {
        figures.emplace_back(figure(field.label, TRY(difference_of(titles_, field, was, became))));
      }
    }
    return figures;
  }

  Result<Array> figures_by_row() {
    Array figures;
    for (const RowChange& change : changes_) {
      if (std::ssize(figures) == kTableRows) {
        figures.emplace_back(figure(
            "", spec_.message("manage.more", {{"count", changes_.size() - figures.size()}})));
        break;
      }
      const Strings lines =
          TRY(differences_in(titles_, entity_, change.was, change.values, &shape_.managed->shown));
      figures.emplace_back(figure(TRY(title_of(change)), join(lines, "; ")));
    }
    return figures;
  }

  /// What removing the rows does to others, or else why it cannot be done.
  Result<> add_consequences(Array& figures) {
    Strings ids;
    std::ranges::transform(changes_, std::back_inserter(ids), &RowChange::id);
    const Deletion deletion = TRY(plan_deletion(data_.connection(), spec_, entity_, ids));
    std::map<std::pair<std::string, std::string>, int64_t> counts;
    for (size_t at = ids.size(); at < deletion.rows.size(); ++at) {
      ++counts[{spec_.message("manage.also_removed"), deletion.rows[at].entity->name}];
    }
    for (const HeldReference& held : deletion.cleared) {
      ++counts[{spec_.message("manage.also_cleared"), held.row.entity->name}];
    }
    for (const auto& [what, count] : counts) {
      figures.emplace_back(
          figure(what.first,
                 spec_.message("manage.count", {{"count", count},
                                                {"thing", spec_.entity(what.second)->noun},
                                                {"things", spec_.entity(what.second)->nouns}})));
    }
    return {};
  }

  DataHandle& data_;
  const Spec& spec_ = *data_.run().spec;
  const Shape& shape_ = *data_.run().shape;
  const Entity& entity_ = *spec_.entity(shape_.managed->entity);
  Titles titles_ = titles_for(data_);
  std::vector<RowChange> changes_;
};

}  // namespace

Result<Value> check_managed_write(DataHandle& data, Array& options) {
  return data.run().shape->is(Managed::Verb::import) ? check_managed_import(data)
                                                     : WriteCheck(data).run(options);
}

}  // namespace decant
