#include "tools/eval/talk.hpp"

#include <fmt/core.h>

#include "base/json.hpp"
#include "base/text.hpp"

namespace decant {

namespace {

const Strings kWantKeys{"shape", "args",  "show",    "any",  "hide",  "holds",
                        "says",  "never", "propose", "keep", "quote", "unknown"};

Error bad_talk(std::string message) {
  return {"invalid_case", std::move(message)};
}

Result<> check_turn(const Value& turn, const Spec& spec) {
  if (!turn["say"].truthy()) {
    return turn["confirm"].truthy() || turn["as"].is<std::string>() ||
                   spec.shape(turn["shape"].text())
               ? Result<>()
               : bad_talk(
                     "a turn needs `say`, `confirm`, `as`, or the `shape` of the spec to set up");
  }
  if (!turn["want"].is<Record>()) {
    return bad_talk(fmt::format("{} has no `want`", to_json(turn["say"])));
  }
  for (const auto& [key, _] : turn["want"].record()) {
    if (std::ranges::count(kWantKeys, key) == 0) {
      return bad_talk(fmt::format("`want` has no key \"{}\": use {}", key, join(kWantKeys, ", ")));
    }
  }
  for (const std::string& shape : wanted_shapes(turn["want"])) {
    if (!spec.shape(shape) && !spec.area(shape)) {
      return bad_talk(fmt::format("the spec has no shape \"{}\"", shape));
    }
  }
  return {};
}

Result<Talk> read_talk(std::string_view json, const Spec& spec) {
  const Value line = TRY(parse_json(json));
  Talk talk{.starts = parse_timestamp(line["starts"].text()), .turns = line["turns"].array()};
  if (talk.turns.empty()) {
    return bad_talk("each line must be an object with `turns`");
  }
  if (!line["starts"].is_null() && !talk.starts) {
    return bad_talk("write `starts` as \"2027-01-11T15:00:00Z\"");
  }
  for (const Value& turn : talk.turns) {
    TRY(check_turn(turn, spec));
  }
  return talk;
}

}  // namespace

Strings wanted_shapes(const Value& want) {
  const Value& shape = want["propose"].truthy() ? want["propose"]["shape"] : want["shape"];
  return shape.is<std::string>() ? Strings{shape.text()} : shape.strings();
}

bool holds_talks(const Path& file) {
  const auto text = read_text(file);
  const auto first = parse_json(text ? split(trim(*text), '\n').front() : "");
  return first && first->record().contains("turns");
}

Result<std::vector<Talk>> read_talks(const Path& file, const Spec& spec) {
  const Strings lines = split(TRY(read_text(file)), '\n');
  std::vector<Talk> talks;
  for (size_t i = 0; i < lines.size(); ++i) {
    if (trim(lines[i]).empty()) {
      continue;
    }
    auto talk = read_talk(lines[i], spec);
    if (!talk) {
      return bad_talk(fmt::format("{}:{}: {}", file.string(), i + 1, talk.error().message));
    }
    talk->line = i + 1;
    talks.push_back(*std::move(talk));
  }
  return talks;
}

}  // namespace decant
