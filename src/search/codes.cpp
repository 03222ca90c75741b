#include "search/codes.hpp"

#include <set>

#include "base/text.hpp"
#include "language/words_literal.hpp"
#include "search/indexer.hpp"
#include "search/terms.hpp"

namespace decant {

namespace {

constexpr size_t kShortestCode = 4;
constexpr size_t kShortestNumericCode = 5;
constexpr int64_t kMostWithCode = 100;

bool holds_codes(const Field& field) {
  return field.type.kind == Type::Kind::string && !field.type.list && field.autocomplete.empty() &&
         "search.code_fields"_words.has(split(name_as_words(field.name), ' ').back());
}

Result<std::vector<Record>> rows_coded(Rows rows, const Field& field, const std::string& typed) {
  std::string capitals = typed;
  std::ranges::transform(capitals, capitals.begin(),
                         [](unsigned char letter) { return std::toupper(letter); });
  std::vector<Record> found;
  for (const std::string& code : std::set{typed, capitals, lower(typed)}) {
    // A range uses the field's index, and holds the longer codes in any collation.
    const Record range{{"gte", code}, {"lt", code + "zzzz"}};
    for (Record& row : TRY(rows.list({{{field.name, range}}, {field.name}, kMostWithCode}))) {
      const std::string& held = row[field.name].text();
      if (held.starts_with(code) &&
          std::isalnum(static_cast<unsigned char>(held[code.size()])) == 0) {
        found.push_back(std::move(row));
      }
    }
  }
  return found;
}

}  // namespace

bool looks_like_code(std::string_view typed) {
  const auto digits = static_cast<size_t>(
      std::ranges::count_if(typed, [](char each) { return each >= '0' && each <= '9'; }));
  const size_t letters = typed.find_first_not_of("0123456789.,:/-");
  if (letters == std::string_view::npos) {
    return digits == typed.size() && digits >= kShortestNumericCode;
  }
  return digits > 0 && typed.size() >= kShortestCode &&
         measure_key(1, fold(typed.substr(letters))).empty();
}

Result<CodeMatch> rows_with_code(Connection& connection, const Spec& spec, const Entity& entity,
                                 const Viewer& viewer, const std::string& typed) {
  CodeMatch match;
  for (const Entity& holder : spec.entities) {
    const Field* link = is_facet_child(spec, holder) ? holder.link_to(entity.name) : nullptr;
    for (const Field& field : holder.fields) {
      if ((!link && &holder != &entity) || !holds_codes(field)) {
        continue;
      }
      for (const Record& row : TRY(rows_coded({connection, spec, holder, viewer}, field, typed))) {
        const std::string& id = row[link ? link->name : "id"].text();
        if (!has(match.ids, id)) {
          match.ids.push_back(id);
        }
        if (link) {
          match.children.push_back(row["id"].text());
        }
      }
    }
  }
  return match;
}

}  // namespace decant
