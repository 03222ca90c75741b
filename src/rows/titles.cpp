#include "rows/titles.hpp"

#include "base/file_address.hpp"
#include "base/json.hpp"
#include "base/text.hpp"

namespace decant {
namespace {

constexpr size_t kMostTitlePieces = 3;
constexpr size_t kLongestTitlePiece = 60;

}  // namespace

std::string display_field(const Field& field, const Value& value, const Locale& locale) {
  using enum Type::Kind;
  if (field.type.kind != file && field.type.kind != choice) {
    const bool is_nested = (field.type.kind == json || field.type.kind == record) &&
                           value.truthy() && !value.is<std::string>();
    return is_nested ? to_json(value) : locale.display(value);
  }
  Strings shown = value.texts();
  for (std::string& one : shown) {
    one = field.type.kind == file ? file_name_in(one) : field.label_of(one);
  }
  return join(shown, ", ");
}

Result<std::string> Titles::of(const Record& row, int depth) {
  using enum Type::Kind;
  const Entity& entity = *spec_.entity(row["_entity"].text());
  const Field* title = named(entity.fields, entity.title);
  if (title && title->type.entity.empty() && row["_title"].truthy()) {
    return row["_title"].text();
  }
  Strings pieces;
  for (const Field& field : entity.fields) {
    const bool tells = has(std::array{reference, string, email, date, daterange, time, timestamp},
                           field.type.kind);
    if (tells && (viewer_.staff || row["_own"].truthy() || field.type.kind > email) &&
        !field.type.list && pieces.size() < kMostTitlePieces && (!title || title == &field)) {
      const std::string piece = field.type.entity.empty()
                                    ? display_field(field, row[field.name], spec_.business.locale)
                                    : TRY(of_reference(field, row[field.name], depth + 1));
      pieces.insert(pieces.end(), piece.empty() ? 0 : 1, shorten(piece, kLongestTitlePiece));
    }
  }
  return pieces.empty() ? row["id"].text() : join(pieces, ", ");
}

Result<std::string> Titles::of_reference(const Field& field, const Value& ids, int depth) {
  Strings titles;
  for (const std::string& id :
       depth < 2 && has(readable_, field.type.entity) ? ids.texts() : Strings()) {
    if (const auto row =
            TRY(Rows(connection_, spec_, *spec_.entity(field.type.entity), viewer_).get(id))) {
      titles.push_back(TRY(of(*row, depth)));
    }
  }
  return join(titles, ", ");
}

Result<std::string> Titles::display(const Field& field, const Value& value) {
  const std::string titles = TRY(of_reference(field, value));
  return titles.empty() ? display_field(field, value, spec_.business.locale) : titles;
}

}  // namespace decant
