#include "rows/row_texts.hpp"

#include <set>

#include "base/text.hpp"
#include "rows/rows.hpp"

namespace decant {

namespace {

constexpr int64_t kMostRowsNamed = 5000;

bool is_joined_of(std::string_view name, const std::set<std::string>& pieces) {
  std::string apart(name);
  for (const std::string_view joint : kNameJoints) {
    replace_each(apart, joint, "\n");
  }
  const auto is_known = [&](const std::string& piece) {
    return piece.empty() || pieces.contains(piece);
  };
  return apart != name && std::ranges::all_of(split(apart, '\n'), is_known);
}

bool names_rows(const Spec& spec, const Entity& entity, const Field& field) {
  const auto filters_by_it = [&](const Entity& searched) {
    return has(searched.facets, &searched == &entity ? field.name : entity.name + "." + field.name);
  };
  return field.type.kind == Type::Kind::string &&
         (field.name == entity.title || has(entity.search, field.name) ||
          has(entity.translate, field.name) || std::ranges::any_of(spec.entities, filters_by_it));
}

}  // namespace

Result<Strings> texts_in_rows(Connection& connection, const Spec& spec) {
  Strings texts;
  std::set<std::string> seen;
  for (const Entity& entity : spec.entities) {
    if (entity.translate.empty() || entity.owned) {
      continue;
    }
    for (const Record& row :
         TRY(Rows(connection, spec, entity, {.reach = {.hidden = true}, .staff = true}).list())) {
      for (const std::string& name : entity.translate) {
        for (const std::string& text : row[name].texts()) {
          if (seen.emplace(trim(text)).second) {
            texts.emplace_back(trim(text));
          }
        }
      }
    }
  }
  std::erase_if(texts,
                [&](const std::string& text) { return text.empty() || is_joined_of(text, seen); });
  return texts;
}

bool is_open_to_all(const Spec& spec, const Entity& entity) {
  const auto reads_it = [&](const Shape& shape) {
    return !shape.for_staff && has(shape.reads, entity.name);
  };
  return !entity.owned && !entity.is_restricted && !entity.holds_pages && entity.totals.empty() &&
         std::ranges::any_of(spec.shapes, reads_it);
}

Result<RowWords> words_in_rows(Connection& connection, const Spec& spec) {
  std::set<std::string> names;
  std::set<std::string> prose;
  for (const Entity& entity : spec.entities) {
    Strings fields;
    for (const Field& field : entity.fields) {
      fields.insert(fields.end(), names_rows(spec, entity, field) ? 1 : 0, field.name);
    }
    if (fields.empty() || !is_open_to_all(spec, entity)) {
      continue;
    }
    for (const Record& row :
         TRY(Rows(connection, spec, entity, {}).list({.limit = kMostRowsNamed}))) {
      for (const std::string& field : fields) {
        std::ranges::copy(row[field].texts(), std::inserter(names, names.end()));
      }
      for (const std::string& field : entity.translate) {
        if (named(entity.fields, field)->type.kind == Type::Kind::text) {
          prose.emplace(trim(row[field].text()));
        }
      }
    }
  }
  return RowWords{{names.begin(), names.end()}, {prose.begin(), prose.end()}};
}

}  // namespace decant
