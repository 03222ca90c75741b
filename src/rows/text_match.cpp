// The SQL for rows that hold a text, whatever its case and accents.
#include <fmt/core.h>

#include "base/text.hpp"
#include "db/columns.hpp"
#include "rows/selection.hpp"

namespace decant {
namespace {

constexpr size_t kMostWordsMatched = 8;

}  // namespace

std::string Selection::holds_text(const std::string& column, std::string_view text) {
  std::string literal = fold(text);
  for (const char* special : {"!", "%", "_"}) {
    replace_each(literal, special, std::string("!") + special);
  }
  return fmt::format("fold({}) LIKE {} ESCAPE '!'", column, bind("%" + literal + "%"));
}

Result<std::string> Selection::holds_words(const Entity& entity, const std::string& alias,
                                           const Value& wanted) {
  Strings own{"''"};
  std::vector<const Field*> references;
  for (const std::string& name : wanted["fields"].strings()) {
    const Field* field = TRY(own_field(spec_, entity, name));
    const Entity* target = field->type.list ? nullptr : spec_.entity(field->type.entity);
    if (target && !target->title.empty() && is_stored(*field)) {
      references.push_back(field);
    } else if (is_stored(*field)) {
      own.push_back(fmt::format("coalesce(CAST({}.{} AS TEXT), '')", alias, column_of(name)));
    }
  }
  Strings words = split(printable(wanted["text"].text()), ' ');
  std::erase(words, "");
  words.resize(std::min(words.size(), kMostWordsMatched));
  Strings all{"TRUE"};
  for (const std::string& word : words) {
    Strings any{holds_text(join(own, " || ' ' || "), word)};
    for (const Field* field : references) {
      const Entity& target = *spec_.entity(field->type.entity);
      const std::string seen = TRY(visibility(target, "named", 0));
      any.push_back(fmt::format(
          "{}.{} IN (SELECT named.id FROM {} AS named WHERE {} AND {})", alias,
          column_of(field->name), table_of(target.name),
          holds_text(fmt::format("CAST(named.{} AS TEXT)", column_of(target.title)), word), seen));
    }
    all.push_back("(" + join(any, " OR ") + ")");
  }
  return join(all, " AND ");
}

}  // namespace decant
