#include "rows/defaults.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "db/columns.hpp"
#include "db/layout.hpp"
#include "spec/expression.hpp"

namespace decant {
namespace {

std::string counter_name(const Entity& entity, const Field& field) {
  return fmt::format("counted {}.{}", entity.name, field.name);
}

}  // namespace

Result<Value> viewers_own(Connection& connection, const Spec& spec, const Field& field,
                          const Viewer& viewer) {
  const Entity* target = spec.entity(field.type.entity);
  if (viewer.email.empty() || !target) {
    return viewer.email.empty() ? Value() : viewer.email;
  }
  const auto email = std::ranges::find(target->fields, Type::Kind::email,
                                       [](const Field& one) { return one.type.kind; });
  if (email == target->fields.end()) {
    return Value();
  }
  const auto rows =
      TRY(Rows(connection, spec, *target, viewer).list({{{email->name, viewer.email}}, {}, 2}));
  return rows.size() == 1 ? rows[0]["id"] : Value();
}

Result<Value> fresh_value(Connection& connection, const Spec& spec, const Field& field,
                          const Viewer& viewer, Instant now) {
  const Locale& locale = spec.business.locale;
  switch (field.type.fresh) {
    case Type::Fresh::today:
      return date_text(locale.date_at(now));
    case Type::Fresh::now:
      return field.type.kind == Type::Kind::time ? time_text(locale.time_at(now))
                                                 : timestamp_text(now);
    case Type::Fresh::visitor:
      return viewers_own(connection, spec, field, viewer);
    default:
      return Value();
  }
}

Result<> add_fresh_values(Connection& connection, const Spec& spec,
                          const std::vector<Field>& fields, const Viewer& viewer, Instant now,
                          Record& values) {
  for (const Field& field : fields) {
    if (field.type.fresh != Type::Fresh::none && !values[field.name].truthy()) {
      if (Value fresh = TRY(fresh_value(connection, spec, field, viewer, now)); !fresh.is_null()) {
        values.set(field.name, std::move(fresh));
      }
    }
  }
  return {};
}

Result<int64_t> next_number(Connection& connection, const Entity& entity, const Field& field) {
  const std::string sql =
      fmt::format("SELECT max({}) FROM {}", column_of(field.name), table_of(entity.name));
  const int64_t held = TRY(connection.query(sql))[0][0].integer();
  const int64_t given = TRY(read_fact(connection, counter_name(entity, field))).integer();
  return std::max({held + 1, given + 1, field.type.min.integer()});
}

Result<> note_number(Connection& connection, const Entity& entity, const Field& field,
                     int64_t number) {
  const std::string name = counter_name(entity, field);
  return number > TRY(read_fact(connection, name)).integer() ? write_fact(connection, name, number)
                                                             : Result<>();
}

void add_worded_values(const Entity& entity, const Locale& locale, Record& values) {
  for (const Field& field : entity.fields) {
    if (field.type.fresh == Type::Fresh::worded && !values[field.name].truthy()) {
      values.set(field.name, interpolate(field.type.wording, values, locale));
    }
  }
}

}  // namespace decant
