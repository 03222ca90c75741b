#include "tools/eval/eval_cases.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/calendar.hpp"
#include "base/json.hpp"
#include "base/text.hpp"

namespace decant {

namespace {

Error bad_case(std::string message) {
  return {"invalid_case", std::move(message)};
}

/// Empty when the key is absent or null.
template <class Named>
Result<std::string> read_known_name(const Value& line, std::string_view key,
                                    const std::vector<Named>& known) {
  const Value& given = line[key];
  if (given.is_null() || (given.is<std::string>() && named(known, given.text()))) {
    return given.text();
  }
  Strings names;
  for (const Named& each : known) {
    names.push_back(each.name);
  }
  const std::string meant = nearest(given.text(), names);
  return bad_case(fmt::format("the spec has no {} {}{}", key, to_json(given),
                              meant.empty() ? "" : fmt::format(": did you mean \"{}\"?", meant)));
}

Result<Strings> read_string_list(const Value& line, std::string_view key) {
  const Value& given = line[key];
  if (!given.is_null() &&
      !(given.is<Array>() && std::ranges::all_of(given.array(), &Value::is<std::string>))) {
    return bad_case(fmt::format("`{}` must be an array of strings", key));
  }
  return given.strings();
}

Result<Case> read_case(std::string_view json, const Spec& spec) {
  const Value line = TRY(parse_json(json));
  Case labelled{TRY(read_question(line, spec))};
  if (!line.record().contains("shape")) {
    return bad_case("`shape` is missing: give a shape's name, or null for a refusal");
  }
  labelled.shape = spec.area(line["shape"].text())
                       ? line["shape"].text()
                       : TRY(read_known_name(line, "shape", spec.shapes));
  labelled.tags = TRY(read_string_list(line, "tags"));
  if (line["args"].is_null()) {
    return labelled;
  }
  if (!line["args"].is<Record>()) {
    return bad_case("`args` must be an object");
  }
  labelled.args = line["args"].record();
  for (const auto& [name, value] : *labelled.args) {
    if (labelled.shape.empty() || !named(spec.shape(labelled.shape)->input, name)) {
      return bad_case(fmt::format("{} takes no argument \"{}\"",
                                  labelled.shape.empty() ? "a refusal" : labelled.shape, name));
    }
  }
  return labelled;
}

}  // namespace

Result<Question> read_question(const Value& line, const Spec& spec) {
  if (trim(line["text"].text()).empty()) {
    return bad_case("each line must be an object whose `text` is a sentence");
  }
  Question question{line["text"].text(), {.now = system_time()}};
  Situation& situation = question.situation;
  if (!line["now"].is_null()) {
    const auto now = parse_timestamp(line["now"].text());
    if (!now) {
      return bad_case("`now` must be an RFC 3339 time, such as \"2027-01-12T15:00:00Z\"");
    }
    situation.now = *now;
  }
  situation.area = TRY(read_known_name(line, "area", spec.areas));
  situation.persona = TRY(read_known_name(line, "persona", spec.personas));
  if (situation.persona.empty()) {
    situation.persona = spec.newcomer();
  }
  if (Strings ids = TRY(read_string_list(line, "listed")); !ids.empty()) {
    situation.screen.push_back({.ids = std::move(ids)});
  }
  return question;
}

Result<std::vector<Case>> read_cases(const Path& file, const Spec& spec) {
  const Strings lines = split(TRY(read_text(file)), '\n');
  std::vector<Case> cases;
  for (size_t i = 0; i < lines.size(); ++i) {
    if (trim(lines[i]).empty()) {
      continue;
    }
    auto labelled = read_case(lines[i], spec);
    if (!labelled) {
      return bad_case(fmt::format("{}:{}: {}", file.string(), i + 1, labelled.error().message));
    }
    labelled->line = i + 1;
    cases.push_back(*std::move(labelled));
  }
  if (cases.empty()) {
    return bad_case(file.string() + " holds no cases");
  }
  return cases;
}

}  // namespace decant
