#include "import/mapping.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "base/json.hpp"
#include "base/text.hpp"
#include "db/layout.hpp"
#include "language/words.hpp"

namespace decant {

namespace {

/// The field whose name has the most words, all of which the header has. Empty if there is none.
std::string field_worded_in(const std::string& header, const Strings& free) {
  Strings words = words_of(name_as_words(header));
  std::ranges::transform(words, words.begin(),
                         [](const std::string& word) { return singular(word); });
  std::string best;
  std::pair<size_t, ptrdiff_t> best_rank;
  for (const std::string& name : free) {
    const Strings own = words_of(name_as_words(name));
    if (!own.empty() && std::ranges::all_of(own, [&](const std::string& word) {
          return has(words, singular(word));
        })) {
      // In "category name" it is the category, and in "unit price" the price.
      const std::pair rank(own.size(), words.end() - std::ranges::find(words, singular(own[0])));
      best = rank > best_rank ? name : best;
      best_rank = std::max(best_rank, rank);
    }
  }
  return best;
}

}  // namespace

Record propose_columns(const Sheet& sheet, const Strings& known, const Entity& entity) {
  const auto is_among = [](const Strings& all, const std::string& header) {
    return std::ranges::count(all, header_key(header), header_key) > 0;
  };
  // Fields' names start in lower case, and the headers of other programs do not.
  Strings free;
  std::ranges::copy_if(known, std::back_inserter(free), [&](const std::string& name) {
    return name != "id" && name != entity.name &&
           std::islower(static_cast<unsigned char>(name[0])) != 0 &&
           !is_among(sheet.headers(), name);
  });
  Record columns;
  for (const std::string& header : sheet.headers()) {
    if (!header.empty() && !is_among(known, header)) {
      const std::string field = field_worded_in(header, free);
      columns.set(header, field.empty() ? Value() : Value(field));
      std::erase(free, field);
    }
  }
  // A row needs its title, which is mostly the first column of words.
  for (size_t at = 0; at < sheet.headers().size() && sheet.size() > 0 && has(free, entity.title);
       ++at) {
    const std::string& header = sheet.headers()[at];
    if (columns.contains(header) && columns[header].is_null() &&
        sheet.cell(0, at).find_first_of("0123456789") > 2 && !sheet.cell(0, at).empty()) {
      columns.set(header, entity.title);
      break;
    }
  }
  return columns;
}

Result<Record> columns_in_lines(const Strings& lines) {
  Record columns;
  for (const std::string& line : lines) {
    const size_t equals = line.rfind('=');
    if (equals == line.npos && !trim(line).empty()) {
      return Error{"bad_usage", printable(fmt::format(R"("{}" must be written as "Header = field")",
                                                      shorten(line, 60)))};
    }
    if (equals != line.npos) {
      const std::string field(trim(line.substr(equals + 1)));
      columns.set(std::string(trim(line.substr(0, equals))),
                  field.empty() ? Value() : Value(field));
    }
  }
  return columns;
}

Strings lines_of_columns(const Record& columns) {
  Strings lines;
  for (const auto& [header, field] : columns) {
    lines.push_back(printable(trim(header + " = " + field.text())));
  }
  return lines;
}

Result<Record> remembered_columns(Connection& connection, const Entity& entity) {
  const Result<Value> columns =
      parse_json(TRY(read_fact(connection, "columns of " + entity.name)).text());
  return columns ? columns->record() : Record();
}

Result<> remember_columns(Connection& connection, const Entity& entity, const Record& columns) {
  Record all = TRY(remembered_columns(connection, entity));
  all.merge(columns);
  return write_fact(connection, "columns of " + entity.name, to_json(all));
}

}  // namespace decant
