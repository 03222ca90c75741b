#include "db/column_changes.hpp"

#include <fmt/core.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "db/columns.hpp"
#include "db/layout.hpp"

namespace decant {

namespace {

constexpr std::string_view kListForm = "list of ";
constexpr std::string_view kMoneyForm = "money in ";

std::string stored_form(const Type& type, const Locale& locale) {
  using Kind = Type::Kind;
  const bool is_text = has(std::array{Kind::id, Kind::string, Kind::text, Kind::email, Kind::url,
                                      Kind::file, Kind::choice, Kind::reference},
                           type.kind);
  const std::string form = is_text                    ? "text"
                           : type.kind == Kind::money ? std::string(kMoneyForm) + locale.currency()
                                                      : type_name(type);
  return type.list ? std::string(kListForm) + form : form;
}

/// The cells of a column of that form, as JSON would hold them.
Result<std::function<Value(const Value&)>> reader_of_form(Connection& connection,
                                                          const std::string& form) {
  const bool is_money = form.starts_with(kMoneyForm);
  const Field field{.type = type_of_form(form)};
  const Locale usual =
      TRY(Locale::make("en-US", is_money ? form.substr(kMoneyForm.size()) : "USD", "UTC"));
  const Locale locale = usual.with_money_digits(
      TRY(recorded_money_digits(connection, usual.currency())).value_or(usual.money_digits()));
  return [=](const Value& cell) {
    const Value value = from_column(field, cell, locale);
    return is_money ? Value(value.number()) : value;
  };
}

class TableColumns {
 public:
  TableColumns(Transaction& transaction, const Entity& entity)
      : transaction_(transaction), table_(table_of(entity.name)) {}

  Result<int64_t> held(std::string_view name) {
    const std::string sql = fmt::format("SELECT count({}) FROM {}", column_of(name), table_);
    return TRY(transaction_.query(sql))[0][0].integer();
  }

  Result<> rename(std::string_view from, std::string_view to) {
    return alter(fmt::format("RENAME COLUMN {} TO {}", column_of(from), column_of(to)));
  }

  Result<> drop(std::string_view name) { return alter("DROP COLUMN " + column_of(name)); }

  Result<> add(const Field& field) {
    TRY(alter(fmt::format("ADD COLUMN {} {}", column_of(field.name), column_type(field.type))));
    TRY(transaction_.execute(fmt::format("UPDATE {} SET {} = $1", table_, column_of(field.name)),
                             {to_column(field.type, field.type.fallback)}));
    return {};
  }

  /// Gives the number of values that did not fit.
  Result<int64_t> convert(const Field& field, const std::string& form, const Locale& locale) {
    const std::string column = column_of(field.name);
    const auto read = TRY(reader_of_form(transaction_, form));
    const auto rows = TRY(transaction_.query(
        fmt::format("SELECT id, {0} FROM {1} WHERE {0} IS NOT NULL", column, table_)));
    TRY(drop(field.name));
    TRY(add(field));
    const std::string update = fmt::format("UPDATE {} SET {} = $2 WHERE id = $1", table_, column);
    int64_t unfit = 0;
    for (const Array& row : rows) {
      const Value old = read(row[1]);
      const Result<Value> as_it_is = coerce(field, old, locale);
      const Result<Value> value = as_it_is ? as_it_is : coerce(field, to_json(old), locale);
      if (value) {
        TRY(transaction_.execute(update, {row[0], to_column(field.type, *value)}));
      } else {
        ++unfit;
      }
    }
    return unfit;
  }

 private:
  Result<> alter(const std::string& how) {
    TRY(transaction_.execute(fmt::format("ALTER TABLE {} {}", table_, how)));
    return {};
  }

  Transaction& transaction_;
  std::string table_;
};

Result<> follow_renames(TableColumns& columns, const Entity& entity, Record& known) {
  for (const Field& field : entity.fields) {
    if (!is_stored(field) || !known.contains(field.was)) {
      continue;
    }
    if (known.contains(field.name)) {
      if (named(entity.fields, field.was) || TRY(columns.held(field.name)) > 0) {
        continue;
      }
      TRY(columns.drop(field.name));
    }
    TRY(columns.rename(field.was, field.name));
    known.set(field.name, known[field.was]);
    known.erase(field.was);
  }
  return {};
}

}  // namespace

std::string rows_text(int64_t rows) {
  return fmt::format("{} {}", rows, rows == 1 ? "row" : "rows");
}

Type type_of_form(const std::string& form) {
  const bool is_json = form.starts_with(kListForm) || form == "record";
  const std::string_view kind = form.starts_with(kMoneyForm) ? "money"
                                : is_json                    ? "json"
                                                             : std::string_view(form);
  return {static_cast<Type::Kind>(std::ranges::find(kTypeNames, kind) - kTypeNames.begin())};
}

Record stored_forms(const Entity& entity, const Locale& locale) {
  Record forms;
  for (const Field& field : entity.fields) {
    if (is_stored(field)) {
      forms.set(field.name, stored_form(field.type, locale));
    }
  }
  return forms;
}

Result<> fit_columns(Transaction& transaction, const Entity& entity, const Locale& locale,
                     Record known, Strings& losses) {
  TableColumns columns(transaction, entity);
  TRY(follow_renames(columns, entity, known));
  const Record wanted = stored_forms(entity, locale);
  for (const auto& [name, form] : known) {
    if (wanted[name] == form) {
      continue;
    }
    const int64_t held = TRY(columns.held(name));
    std::string loss = "is no longer a stored field, and has a value in " + rows_text(held);
    if (wanted.contains(name)) {
      const int64_t unfit = TRY(columns.convert(*named(entity.fields, name), form.text(), locale));
      loss = fmt::format("changes from {} to {} in {}, of which {} cannot be converted",
                         form.text(), wanted[name].text(), rows_text(held), unfit);
    } else {
      TRY(columns.drop(name));
    }
    if (held > 0) {
      losses.push_back(fmt::format("{}.{} {}", entity.name, name, loss));
    }
  }
  for (const Field& field : entity.fields) {
    if (is_stored(field) && !known.contains(field.name)) {
      TRY(columns.add(field));
    }
  }
  return {};
}

}  // namespace decant
