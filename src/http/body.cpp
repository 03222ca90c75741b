#include "http/body.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"
#include "http/multipart.hpp"
#include "run/filling.hpp"

namespace decant {

namespace {

constexpr size_t kMostFormFields = 500;
constexpr size_t kMostFilesAtOnce = 20;

using FormPairs = std::vector<std::pair<std::string, std::string>>;

/// Browsers send each line break as CRLF, whatever was typed.
Result<std::string> form_text(std::string text) {
  std::erase(text, '\r');
  if (!valid_utf8(text)) {
    return Error{"invalid_utf8", "the form is not valid UTF-8"};
  }
  return text;
}

Result<FormPairs> read_pairs(std::string body) {
  std::ranges::replace(body, '+', ' ');
  const Strings pieces = split(body, '&');
  if (pieces.size() > kMostFormFields) {
    return Error{"too_large", fmt::format("the form has over {} fields", kMostFormFields)};
  }
  FormPairs pairs;
  for (const std::string& piece : pieces) {
    const size_t equals = std::min(piece.find('='), piece.size());
    pairs.emplace_back(
        TRY(form_text(percent_decode(piece.substr(0, equals)))),
        TRY(form_text(percent_decode(piece.substr(std::min(equals + 1, piece.size()))))));
  }
  return pairs;
}

/// The argument as an Array or a Record, to add to in place. Copying it for each field of the form
/// would take quadratic time.
template <class Container>
Container& argument_as(Record& args, std::string_view name) {
  if (!args[name].is<Container>()) {
    args.set(name, Container());
  }
  return *args.find(name)->get<Container>();
}

void set_argument(Record& args, std::string_view key, const std::string& text) {
  const std::string_view name = key.substr(0, key.find_first_of(".[{"));
  const std::string_view suffix = key.substr(name.size());
  if (suffix == "[]") {
    auto& items = argument_as<Array>(args, name);
    for (const std::string& line : split(text, '\n')) {
      if (!trim(line).empty()) {
        items.emplace_back(line);
      }
    }
    if (items.empty()) {
      args.set(name, "");
    }
  } else if (suffix.starts_with('.')) {
    auto& members = argument_as<Record>(args, name);
    if (!text.empty()) {
      members.set(suffix.substr(1), text);
    }
    if (members.empty()) {
      args.set(name, "");
    }
  } else {
    const Result<Value> parsed = suffix == "{}" ? parse_json(text) : Value(text);
    args.set(name, parsed ? *parsed : text);
  }
}

Result<Record> read_fields(const FormPairs& pairs) {
  Record fields;
  Record args;
  for (const auto& [key, text] : pairs) {
    if (key.starts_with("args.")) {
      set_argument(args, std::string_view(key).substr(5), text);
    } else {
      fields.set(key, key == "cancel" ? Value(text == "true") : text);
    }
  }
  for (const auto& [key, text] : pairs) {
    if (const std::string name = key.starts_with("find.") ? key.substr(5) : "";
        !name.empty() && !trim(text).empty()) {
      args.set(name, Record{{std::string(kFindMember), text},
                            {"id", args[name].is<Array>() ? args[name] : Value()}});
    }
  }
  if (fields["args"].truthy()) {
    const Value pressed = TRY(parse_json(fields["args"].text()));
    args.merge(pressed.record());
  }
  fields.set("args", std::move(args));
  return fields;
}

/// With a form on screen, the message box and the chips post that form's fields too.
Result<Value> with_form_set_aside(Record fields) {
  const bool in_form = fields.contains("shape");
  if (in_form && (trim(fields["text"].text()).empty() || fields.contains("confirm") ||
                  fields.contains("cancel") || fields.contains("pick"))) {
    fields.erase("text");
  }
  if (in_form && (fields.contains("text") || fields.contains("pick"))) {
    fields.set("unsent", Record{{"shape", fields["shape"]}, {"args", fields["args"]}});
    fields.erase("shape");
  } else if (fields["unsent"].truthy()) {
    fields.set("unsent", TRY(read_fields(TRY(read_pairs(fields["unsent"].text())))));
  }
  if (fields.contains("pick")) {
    const Value picked = TRY(parse_json(fields["pick"].text()));
    fields.set("shape", picked["shape"]);
    fields.set("args", picked["args"]);
  }
  return fields;
}

/// A file's part is named as its argument, with or without `args.` and `[]`.
Result<Posted> read_form_with_files(const Request& request, const Spec& spec) {
  FormPairs pairs;
  std::vector<Input::Upload> uploads;
  size_t typed = 0;
  for (const FormPart& part :
       TRY(read_multipart(request.header("content-type"), request.body, kMostFormFields))) {
    const std::string name = TRY(form_text(part.name));
    if (!part.file_name) {
      typed += part.bytes.size();
      if (typed > kMostBodyBytes) {
        return Error{"too_large",
                     fmt::format("the form's fields are over {} bytes", kMostBodyBytes)};
      }
      pairs.emplace_back(name, TRY(form_text(std::string(part.bytes))));
    } else if (!part.file_name->empty() || !part.bytes.empty()) {
      const std::string argument = name.substr(name.starts_with("args.") ? 5 : 0);
      uploads.push_back({argument.substr(0, argument.find('[')), *part.file_name,
                         std::make_shared<const std::string>(part.bytes)});
    }
  }
  if (uploads.size() > kMostFilesAtOnce) {
    return Error{"too_large", fmt::format("the form has over {} files", kMostFilesAtOnce)};
  }
  const Record fields = TRY(read_fields(pairs));
  Input input = TRY(read_input(TRY(with_form_set_aside(fields)), spec));
  input.form = fields["shape"].text();
  input.uploads = std::move(uploads);
  return Posted{std::move(input)};
}

/// json-render's hook posts `{prompt, context, currentSpec}`, and its context may hold any input.
Value input_of_hook(const Value& body) {
  Record input = body["context"].record();
  if (body["prompt"].truthy()) {
    input.set("text", body["prompt"]);
  }
  return input;
}

}  // namespace

Result<Value> read_form(std::string_view body) {
  return with_form_set_aside(TRY(read_fields(TRY(read_pairs(std::string(body))))));
}

Result<Posted> read_posted(const Request& request, const Spec& spec) {
  const std::string type = request.content_type();
  if (type == kMultipartType) {
    return read_form_with_files(request, spec);
  }
  if (type != kJsonType && type != kFormType) {
    return Error{"unsupported_type",
                 fmt::format("send {}, {} or {}", kJsonType, kFormType, kMultipartType)};
  }
  if (!valid_utf8(request.body)) {
    return Error{"invalid_utf8", "the body is not valid UTF-8"};
  }
  const Value body = TRY(type == kJsonType ? parse_json(request.body) : read_form(request.body));
  const bool from_hook = body.record().contains("prompt");
  return Posted{TRY(read_input(from_hook ? input_of_hook(body) : body, spec)), body["currentSpec"]};
}

int status_of_mistake(const Error& error) {
  return error.code == "unsupported_type" ? 415 : error.code == "too_large" ? 413 : 400;
}

}  // namespace decant
