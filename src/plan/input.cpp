#include "plan/input.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace decant {

namespace {

Error malformed(std::string message) {
  return {"bad_input", std::move(message)};
}

Result<std::string> text_member(const Value& body, std::string_view name) {
  if (!body[name].is<std::string>()) {
    return malformed(fmt::format("\"{}\" must be a string", name));
  }
  return body[name].text();
}

Result<Input::Say> read_say(const Value& body) {
  const std::string text = TRY(text_member(body, "text"));
  TRY(check_sentence(text));
  return Input::Say{std::string(trim(text))};
}

Result<Input::Pick> read_pick(const Value& body, const Spec& spec) {
  const char* key = body["shape"].is_null() ? "area" : "shape";
  const std::string name = TRY(text_member(body, key));
  const Shape* shape = body["shape"].is_null() ? spec.area(name) : spec.shape(name);
  if (!shape) {
    return Error{fmt::format("unknown_{}", key),
                 fmt::format("there is no {} named \"{}\"", key, shorten(name, 60))};
  }
  if (!body["args"].is_null() && !body["args"].is<Record>()) {
    return malformed("\"args\" must be an object");
  }
  Record args;
  for (const auto& [argument, value] : body["args"].record()) {
    if (named(shape->input, argument)) {
      args.set(argument, value);
    }
  }
  return Input::Pick{name, std::move(args)};
}

Result<Input::Confirm> read_confirm(const Value& body, const Spec& spec) {
  if (!body["confirm"].is<std::string>()) {
    return malformed("\"confirm\" must be the token of a confirm-write part");
  }
  Input::Confirm confirm{body["confirm"].text()};
  if (!body["shape"].is_null()) {
    confirm.fields = TRY(read_pick(body, spec)).args;
  }
  return confirm;
}

}  // namespace

Result<> check_sentence(std::string_view text) {
  if (!valid_utf8(text)) {
    return Error{"invalid_utf8", "the text is not valid UTF-8"};
  }
  if (trim(text).empty()) {
    return Error{"empty_text", "the text is empty"};
  }
  if (count_characters(text) > kMaxSentence) {
    return Error{"text_too_long", fmt::format("the text is over {} characters long", kMaxSentence)};
  }
  return {};
}

Result<Input> read_input(const Value& body, const Spec& spec) {
  const auto given = [&](const char* name) { return !body[name].is_null(); };
  const bool picks = (given("shape") || given("area")) && !given("confirm") && !given("cancel");
  if (given("text") + picks + given("confirm") + given("cancel") + given("rewind") != 1) {
    return malformed("send an object with one of text, shape, area, confirm, cancel and rewind");
  }
  Input input;
  if (given("after")) {
    input.after = TRY(text_member(body, "after"));
  }
  if (given("unsent")) {
    input.unsent = TRY(read_pick(body["unsent"], spec));
  }
  if (given("text")) {
    input.what = TRY(read_say(body));
  } else if (picks) {
    input.what = TRY(read_pick(body, spec));
  } else if (given("confirm")) {
    input.what = TRY(read_confirm(body, spec));
  } else if (given("rewind")) {
    input.what = Input::Rewind{TRY(text_member(body, "rewind"))};
  } else if (body["cancel"] == Value(true)) {
    input.what = Input::Cancel{};
  } else {
    return malformed("\"cancel\" must be true");
  }
  return input;
}

}  // namespace decant
