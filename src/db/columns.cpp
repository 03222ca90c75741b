#include "db/columns.hpp"

#include <fmt/core.h>

#include "base/json.hpp"

namespace decant {

namespace {

bool is_kept_as_json(const Type& type) {
  return type.list || type.kind == Type::Kind::json || type.kind == Type::Kind::record;
}

}  // namespace

std::string table_of(std::string_view entity) {
  return fmt::format("\"e_{}\"", entity);
}

std::string column_of(std::string_view field) {
  return std::string(1, '"').append(field).append(1, '"');
}

std::string_view column_type(const Type& type) {
  switch (type.list ? Type::Kind::json : type.kind) {
    case Type::Kind::integer:
    case Type::Kind::money:
    case Type::Kind::boolean:
      return "BIGINT";
    case Type::Kind::number:
      return "DOUBLE PRECISION";
    default:
      return "TEXT";
  }
}

Value to_column(const Type& type, const Value& value) {
  if (value.is_null()) {
    return {};
  }
  if (is_kept_as_json(type)) {
    return to_json(value);
  }
  return type.kind == Type::Kind::daterange ? value["from"].text() + "/" + value["to"].text()
                                            : value;
}

Value from_column(const Field& field, Value cell, const Locale& locale) {
  const Type& type = field.type;
  if (cell.is_null()) {
    return cell;
  }
  if (is_kept_as_json(type)) {
    Result<Value> parsed = parse_json(cell.text());
    // JSON has no money, so only the type can tell an amount from a number.
    if (parsed && (type.kind == Type::Kind::money || type.kind == Type::Kind::record)) {
      if (Result<Value> typed = coerce(field, *parsed, locale)) {
        return *std::move(typed);
      }
    }
    return parsed ? *std::move(parsed) : cell;
  }
  switch (type.kind) {
    case Type::Kind::money:
      return Money{cell.integer(), locale.money_digits()};
    case Type::Kind::boolean:
      return cell.truthy();
    case Type::Kind::daterange: {
      const size_t slash = cell.text().find('/');
      return Record{{"from", cell.text().substr(0, slash)}, {"to", cell.text().substr(slash + 1)}};
    }
    default:
      return cell;
  }
}

}  // namespace decant
