// Giving the rows of an answer the titles of those that they refer to.
#include <span>

#include "base/text.hpp"
#include "rows/files.hpp"
#include "rows/titles.hpp"
#include "run/parts.hpp"
#include "spec/builtin.hpp"

namespace decant {
namespace {

class Titling {
 public:
  Titling(Connection& connection, const Run& run, ReadSet& read)
      : connection_(connection), run_(run), read_(read) {
    viewer_.reach = is_whole_ && shape_.for_staff ? reach_of_steps(spec_, shape_) : Reach();
  }

  Result<> add_to(Value& answer) {
    if (auto* rows = answer.get<Array>()) {
      TRY(is_whole_ ? read_ahead(*rows) : Result<>());
      for (Value& row : *rows) {
        TRY(add_to(row));
      }
    } else if (answer["items"].is<Array>()) {
      Value items = answer["items"];
      TRY(add_to(items));
      answer.get<Record>()->set("items", std::move(items));
    }
    const Entity* entity = spec_.entity(answer["_entity"].text());
    return entity ? add_to_row(*entity, *answer.get<Record>()) : Result<>();
  }

 private:
  bool is_titled(const Entity& entity, const Field& field) const {
    const Value* facts = entity.show.find("facts");
    return has(shape_.reads, field.type.entity) &&
           (is_whole_ || !facts || has(facts->array(), Value(field.name)));
  }

  /// One statement for each reference fills the snapshot's cache of rows.
  Result<> read_ahead(const Array& rows) {
    const Entity* entity = rows.size() > 1 && connection_.row_cache()
                               ? spec_.entity(rows[0]["_entity"].text())
                               : nullptr;
    for (const Field& field : entity ? std::span(entity->fields) : std::span<const Field>()) {
      Strings ids;
      for (const Value& row :
           is_titled(*entity, field) ? std::span(rows) : std::span<const Value>()) {
        std::ranges::move(row[field.name].texts(), std::back_inserter(ids));
      }
      if (!ids.empty()) {
        TRY(Rows(connection_, spec_, *spec_.entity(field.type.entity), viewer_)
                .list({{{"id", ids}}}));
      }
    }
    return {};
  }

  Result<> add_to_row(const Entity& entity, Record& row) {
    Titles names(connection_, spec_, viewer_, shape_.reads);
    Record titles;
    for (const Field& field : entity.fields) {
      if (!is_titled(entity, field)) {
        continue;
      }
      const Entity& target = *spec_.entity(field.type.entity);
      add_entity(read_, spec_, target, viewer_.reach);
      if (is_whole_ || !target.title.empty()) {
        if (const std::string title = TRY(names.of_reference(field, row[field.name]));
            !title.empty()) {
          titles.set(field.name, title);
        }
      }
    }
    if (shape_.managed) {
      row.set("_title", TRY(names.of(row)));
    }
    if (!titles.empty()) {
      row.set("_titles", std::move(titles));
    }
    return {};
  }

  Connection& connection_;
  const Run& run_;
  ReadSet& read_;
  const Spec& spec_ = *run_.spec;
  const Shape& shape_ = *run_.shape;
  /// Any field may be shown, and not only the entity's facts.
  const bool is_whole_ = shape_.managed || shape_.layout != Layout::rows || !shape_.show.empty();
  Viewer viewer_ = run_.viewer;
};

}  // namespace

Result<> add_titles(Connection& connection, const Run& run, Outcome& outcome) {
  return outcome.answer ? Titling(connection, run, outcome.audit.basis).add_to(*outcome.answer)
                        : Result<>();
}

}  // namespace decant
