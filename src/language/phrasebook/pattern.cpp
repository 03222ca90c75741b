#include "language/phrasebook/pattern.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "language/phrasebook/tokens.hpp"

namespace decant {
namespace {

constexpr size_t kMostWays = 4096;
constexpr size_t kLongestPattern = 2000;
constexpr size_t kMostSteps = 24;
/// Stands for a comma that separates no alternatives.
constexpr std::string_view kOwnComma = "\x01";

Error bad_phrase(std::string message) {
  return {"bad_phrase", std::move(message)};
}

/// Writes each `<list>` that a `$N` can stand for as `<list#N>`.
Result<std::string> with_slots(std::string_view text, size_t& slots) {
  std::string numbered;
  for (size_t open = text.find('<'); open != std::string_view::npos; open = text.find('<')) {
    const size_t close = text.find('>', open);
    if (close == std::string_view::npos) {
      return bad_phrase("a < has no >");
    }
    const std::string_view name = text.substr(open + 1, close - open - 1);
    const bool only_looks = (open > 0 && has(std::string_view("&!"), text[open - 1])) ||
                            name == "start" || name == "end";
    numbered += fmt::format("{}#{}>", text.substr(0, close), only_looks ? 0 : ++slots);
    text.remove_prefix(close + 1);
  }
  return numbered.append(text);
}

/// The alternatives of the group that opens there, and the place after it.
Result<std::pair<Strings, size_t>> group_at(std::string_view text, size_t open) {
  Strings choices(1);
  for (size_t at = open + 1, depth = 0; at < text.size(); ++at) {
    if (text[at] == ')' && depth == 0) {
      const bool is_optional = text.substr(at + 1).starts_with('?');
      choices.resize(choices.size() + (is_optional ? 1 : 0));
      return std::pair(choices, at + (is_optional ? 2 : 1));
    }
    depth += text[at] == '(' ? 1 : 0;
    depth -= text[at] == ')' ? 1 : 0;
    if (text[at] == ',' && depth == 0) {
      choices.emplace_back();
    } else {
      choices.back() += text[at];
    }
  }
  return bad_phrase("a ( has no )");
}

/// Writes each `word?` as `(word)?`.
std::string with_optional_groups(std::string text) {
  replace_each(text, " ,?", fmt::format(" {}?", kOwnComma));
  for (size_t at = text.find('?', 1); at != std::string::npos; at = text.find('?', at + 1)) {
    const size_t begin = text.find_last_of(" (),", at) + 1;
    if (begin < at) {
      text.insert(at, ")").insert(begin, "(");
      at += 2;
    }
  }
  return text;
}

Result<> expand_groups(const std::string& text, Strings& ways) {
  const size_t open = text.find('(');
  if (open == std::string::npos) {
    ways.push_back(text);
    return ways.size() > kMostWays
               ? bad_phrase(fmt::format("it can be read in over {} ways", kMostWays))
               : Result<>();
  }
  const auto [choices, end] = TRY(group_at(text, open));
  for (const std::string& choice : choices) {
    TRY(expand_groups(text.substr(0, open).append(trim(choice)) + text.substr(end), ways));
  }
  return {};
}

Result<PatternStep> list_step(std::string_view text) {
  using Kind = PatternStep::Kind;
  PatternStep step{text[0] == '&' ? Kind::ahead : text[0] == '!' ? Kind::not_ahead : Kind::list};
  const size_t open = step.kind == Kind::list ? 1 : 2;
  const size_t mark = text.rfind('#');
  if (!text.ends_with('>') || text[open - 1] != '<' || mark == std::string_view::npos) {
    return bad_phrase("put a space on either side of each <list>");
  }
  const Strings parts = split(text.substr(open, mark - open), ':');
  step.text = parts[0];
  step.slot = parse_integer(text.substr(mark + 1, text.size() - mark - 2)).value_or(0);
  if (parts.size() > 1) {
    const Strings bounds = split(parts[1], '-');
    const auto least = parse_integer(bounds.front());
    const auto most = parse_integer(bounds.back());
    if (!least || !most || step.text != "digits") {
      return bad_phrase("only <digits> takes a range, such as <digits:1-31>");
    }
    step.least = *least;
    step.most = *most;
  }
  return step;
}

Result<std::vector<PatternStep>> steps_in(std::string way) {
  std::vector<PatternStep> steps;
  replace_each(way, kOwnComma, ",");
  for (const char* elision : {"'<", "’<", "-<"}) {
    replace_each(way, elision, " <");
  }
  for (const std::string& text : split(way, ' ')) {
    if (has(text, '<')) {
      steps.push_back(TRY(list_step(text)));
    } else if (std::ranges::all_of(text, [](char c) { return c >= 'a' && c <= 'z'; })) {
      steps.insert(steps.end(), text.empty() ? 0 : 1, {.text = text});
    } else {
      for (const TypedWord& token : tokens_of(text)) {
        steps.push_back({.text = token.lower});
      }
    }
  }
  if (steps.size() > kMostSteps) {
    return bad_phrase(fmt::format("a pattern may have at most {} steps", kMostSteps));
  }
  return steps;
}

}  // namespace

Result<Pattern> parse_pattern(std::string_view text) {
  if (text.size() > kLongestPattern) {
    return bad_phrase(fmt::format("a pattern may hold at most {} bytes", kLongestPattern));
  }
  Pattern pattern;
  Strings ways;
  TRY(expand_groups(with_optional_groups(TRY(with_slots(text, pattern.slots))), ways));
  for (std::string& way : ways) {
    if (std::vector<PatternStep> steps = TRY(steps_in(std::move(way))); !steps.empty()) {
      pattern.ways.push_back(std::move(steps));
    }
  }
  return pattern;
}

Result<std::vector<GlossStep>> parse_gloss(std::string_view text, size_t slots) {
  std::vector<GlossStep> steps;
  for (const std::string& word : split(text == "_" ? "" : text, ' ')) {
    for (size_t at = 0; at < word.size();) {
      const bool is_slot = word[at] == '$' && word[at + 1] >= '1' && word[at + 1] <= '9';
      const size_t end = is_slot ? at + 2 : std::min(word.find('$', at + 1), word.size());
      const size_t slot = is_slot ? word[at + 1] - '0' : 0;
      if (slot > slots) {
        return bad_phrase(fmt::format("the pattern has no list for ${}", slot));
      }
      steps.push_back({is_slot ? "" : word.substr(at, end - at), slot, at > 0});
      at = end;
    }
  }
  return steps;
}

}  // namespace decant
