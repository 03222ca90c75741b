#include "interpret/remote_model.hpp"

#include <fmt/core.h>

#include "base/calendar.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "interpret/scope.hpp"
#include "spec/tool_schema.hpp"

namespace decant {

namespace {

constexpr size_t kMostToolCalls = 4;
constexpr size_t kMostCompletionBytes = 256 << 10;
constexpr int kMostCompletionTokens = 2000;  ///< A model's reasoning counts too.

using Offered = std::vector<const Shape*>;

std::string setting_or_variable(const std::string& written) {
  return written.starts_with("$env.") ? environment(written.substr(sizeof "$env." - 1)) : written;
}

/// With `others`, each further area stands for its shapes.
Offered tools_in(const Spec& spec, const Situation& situation, const Area* area, bool others) {
  const bool is_flat =
      situation.scope.value_or(spec.settings.scope.value_or(kDefaultScope)) == ScopeMode::flat;
  Offered offered;
  for (const Shape& shape : spec.shapes) {
    if (!shape.classify || !shape.allows(situation.persona) ||
        (shape.for_owner && situation.viewer.role != kOwnerRole)) {
      continue;
    }
    const Area* top = spec.top_area(shape);
    if (is_flat || (!top && others) || (area && is_expected(spec, shape, area->name))) {
      offered.push_back(&shape);
    } else if (others && !has(offered, top)) {
      offered.push_back(top);
    }
  }
  return offered;
}

/// An area is told by what the visitor may do in it.
Record function_for(const Spec& spec, const Situation& situation, const Shape& shape) {
  std::string description = shape.asks;
  if (shape.is_area) {
    Strings inside;
    for (const Shape* held : tools_in(spec, situation, spec.area(shape.name), false)) {
      if (spec.inside(*held, shape.name)) {
        inside.push_back(name_as_words(held->name));
      }
    }
    description = fmt::format("{}: {}", shape.asks, join(inside, ", "));
  }
  std::vector<Field> fields = shape.input;
  std::erase_if(fields, [](const Field& field) { return field.hidden && field.facet.empty(); });
  Record parameters = object_schema(fields, spec.business.locale);
  // A model makes up what it is told that it must give. A form asks for what is missing.
  parameters.erase("required");
  return {{"name", shape.name}, {"description", description}, {"parameters", parameters}};
}

HttpClient::Request completion_request(const Spec& spec, const Situation& situation,
                                       const std::string& sentence, const Offered& offered) {
  const RemoteModel& model = *spec.settings.interpreter;
  Array tools;
  for (const Shape* shape : offered) {
    tools.emplace_back(
        Record{{"type", "function"}, {"function", function_for(spec, situation, *shape)}});
  }
  const std::string brief = fmt::format(
      "You choose the tool for what a visitor says to {}. Today is {}. Give only the arguments "
      "that the visitor states. For a thing that they name or point at, give their own words. "
      "If no tool fits, call none.",
      spec.business.name, date_text(spec.business.locale.date_at(situation.now)));
  const Record body{{"model", setting_or_variable(model.name)},
                    {"messages", Array{Record{{"role", "system"}, {"content", brief}},
                                       Record{{"role", "user"}, {"content", sentence}}}},
                    {"tools", tools},
                    {"tool_choice", "auto"},
                    {"temperature", 0},
                    {"max_completion_tokens", kMostCompletionTokens}};
  const std::string url = setting_or_variable(model.url);
  HttpClient::Request request{.method = "POST",
                              .url = url + (url.ends_with('/') ? "" : "/") + "chat/completions",
                              .headers = {{"Content-Type", "application/json"}},
                              .body = to_json(body),
                              .max_bytes = kMostCompletionBytes};
  if (const std::string key = setting_or_variable(model.key); !key.empty()) {
    request.headers.emplace_back("Authorization", "Bearer " + key);
  }
  return request;
}

/// One wrong call spoils them all, since the others may depend on it.
Result<std::vector<ToolCall>> calls_in(const Result<HttpClient::Response>& response,
                                       const Offered& offered, int64_t& prompt_tokens) {
  if (!response) {
    return response.error().code == "timeout"
               ? Error{"late", "ran out of its budget"}
               : Error{"failed", "failed: " + response.error().message};
  }
  if (response->status != 200) {
    return Error{"failed", fmt::format("answered with the status {}", response->status)};
  }
  const Result<Value> completion = parse_json(response->body);
  if (!completion || !completion->at("choices.0.message").is<Record>()) {
    return Error{"failed", "answered with something that is no chat completion"};
  }
  prompt_tokens += completion->at("usage.prompt_tokens").integer();
  if (completion->at("choices.0.finish_reason").text() == "length") {
    return Error{"failed", fmt::format("was cut off at {} tokens", kMostCompletionTokens)};
  }
  std::vector<ToolCall> calls;
  for (const Value& call : completion->at("choices.0.message.tool_calls").array()) {
    const auto shape = std::ranges::find(offered, call.at("function.name").text(), &Shape::name);
    const Value& given = call.at("function.arguments");
    const Result<Value> arguments = given.is<Record>() ? given
                                    : given.truthy()   ? parse_json(given.text())
                                                       : Value(Record());
    if (shape == offered.end()) {
      return Error{"failed", "called a tool that it was not offered"};
    }
    if (!arguments || !arguments->is<Record>()) {
      return Error{"failed", "gave arguments that are no JSON object"};
    }
    const auto is_same = [&](const ToolCall& earlier) {
      return earlier.shape == *shape && earlier.arguments == arguments->record();
    };
    if (std::ranges::none_of(calls, is_same)) {
      calls.push_back({*shape, arguments->record()});
    }
    if (calls.size() > kMostToolCalls) {
      return Error{"failed", fmt::format("called more than {} tools", kMostToolCalls)};
    }
  }
  return calls;
}

Task<Result<HttpClient::Response>> completed(HttpClient& http, HttpClient::Request request) {
  Result<HttpClient::Response> response = Error{};
  const std::function<void(Resume)> start = [&](const Resume& resume) {
    http.send(request, [&response, resume](Result<HttpClient::Response> arrived) {
      response = std::move(arrived);
      resume();
    });
  };
  co_await until_resumed(start);
  co_return response;
}

}  // namespace

Task<Consultation> consult(HttpClient& http, const Spec& spec, const Situation& situation,
                           std::string sentence) {
  const Deadline deadline(spec.settings.interpreter->budget);
  const Area* here = spec.area(situation.area);
  Offered offered = tools_in(spec, situation, here ? spec.top_area(*here) : nullptr, true);
  Consultation consultation;
  while (!offered.empty()) {
    HttpClient::Request request = completion_request(spec, situation, sentence, offered);
    request.deadline = deadline;
    const Result<HttpClient::Response> response = co_await completed(http, request);
    const auto calls = calls_in(response, offered, consultation.prompt_tokens);
    if (!calls) {
      co_return Consultation{{}, "the model " + calls.error().message, consultation.prompt_tokens};
    }
    const bool enters =
        std::ranges::any_of(*calls, [](const ToolCall& call) { return call.shape->is_area; });
    // An area in which the model then finds nothing is itself an answer.
    std::erase_if(consultation.calls, [&](const ToolCall& earlier) {
      return !earlier.shape->is_area || std::ranges::any_of(*calls, [&](const ToolCall& call) {
        return is_expected(spec, *call.shape, earlier.shape->name);
      });
    });
    consultation.calls.insert(consultation.calls.begin(), calls->begin(), calls->end());
    offered.clear();
    for (const ToolCall& call : enters ? *calls : std::vector<ToolCall>()) {
      const Area* area = spec.area(call.shape->name);
      for (const Shape* shape :
           area ? tools_in(spec, situation, area, false) : Offered{call.shape}) {
        if (!has(offered, shape)) {
          offered.push_back(shape);
        }
      }
    }
  }
  co_return consultation;
}

}  // namespace decant
