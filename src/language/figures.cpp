#include "language/figures.hpp"

#include "base/text.hpp"
#include "language/calendar_names.hpp"

namespace decant {

namespace {

bool is_day_or_month(std::string_view digits) {
  const int64_t number = digits.size() <= 2 ? parse_integer(digits).value_or(0) : 0;
  return number >= 1 && number <= 31;
}

/// "1.500" and "1.500,25", where the mark is ".".
bool groups_thousands(const std::string& digits, char mark) {
  const Strings groups = split(digits.substr(0, digits.find(mark == '.' ? ',' : '.')), mark);
  return groups.size() > 1 && groups[0].size() <= 3 && groups[0] != "0" &&
         std::all_of(groups.begin() + 1, groups.end(),
                     [](const std::string& group) { return group.size() == 3; });
}

}  // namespace

void convert_figures(std::vector<TypedWord>& tokens, const Locale& typed_in,
                     const Locale& read_in) {
  const bool swaps = puts_month_first(typed_in) != puts_month_first(read_in);
  const char grouping = typed_in.decimal_mark() == "," ? '.' : ',';
  const auto joined = [&](size_t at, std::string_view marks) {
    return at > 0 && at < tokens.size() && tokens[at - 1].end == tokens[at].begin &&
           marks.find(tokens[at].lower) != std::string_view::npos;
  };
  for (size_t at = 0; at < tokens.size(); ++at) {
    std::string& digits = tokens[at].lower;
    if (tokens[at].kind != Word::Kind::digits || joined(at - 1, "/-")) {
      continue;
    }
    Strings parts = split(digits, '.');
    const bool is_dashed_date = joined(at + 1, "-") && joined(at + 3, "-");
    if (groups_thousands(digits, grouping)) {
      std::erase(digits, grouping);
    } else if ((parts.size() == 3 ||
                (parts.size() == 2 && grouping == '.' && joined(at + 1, "."))) &&
               is_day_or_month(parts[0]) && is_day_or_month(parts[1]) &&
               *parse_integer(parts[puts_month_first(typed_in) ? 0 : 1]) <= 12) {
      std::swap(parts[0], parts[swaps ? 1 : 0]);
      digits = join(parts, "/");
    } else if (swaps && (joined(at + 1, "/") || is_dashed_date) && at + 2 < tokens.size() &&
               is_day_or_month(digits) && is_day_or_month(tokens[at + 2].lower)) {
      std::swap(digits, tokens[at + 2].lower);
    }
  }
}

}  // namespace decant
