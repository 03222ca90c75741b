#include "run/http/http_call.hpp"

#include <fmt/core.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "net/url.hpp"
#include "spec/expression.hpp"

namespace decant {

namespace {

constexpr int kMostRedirects = 3;
constexpr size_t kLongestReason = 400;

enum class Place { url, header };

Result<std::string> filled_in(std::string_view text, const Record& args, Place place) {
  Result<> fault;
  std::string filled = substitute(text, args, [&](std::string_view path, const Value& value) {
    if (path.starts_with("env.")) {
      std::string secret = environment(std::string(path.substr(4)));
      if (secret.empty() && fault) {
        fault = Error{"not_configured", fmt::format("{} is not set", path.substr(4))};
      }
      return secret;
    }
    const std::string plain = as_plain_text(value);
    if (place == Place::url && (plain == "." || plain == "..")) {
      fault = Error{"invalid", fmt::format("\"{}\" cannot stand in a URL", plain)};
    }
    return place == Place::url ? percent_encode(plain) : printable(plain);
  });
  TRY(fault);
  return filled;
}

/// Nested values take brackets: `lines[0][name]=Mug`.
void add_pairs(const std::string& name, const Value& value, Strings& pairs) {
  for (const auto& [key, member] : value.record()) {
    add_pairs(name.empty() ? percent_encode(key) : fmt::format("{}[{}]", name, percent_encode(key)),
              member, pairs);
  }
  for (size_t i = 0; i < value.array().size(); ++i) {
    add_pairs(fmt::format("{}[{}]", name, i), value.array()[i], pairs);
  }
  if (!value.is<Record>() && !value.is<Array>() && !value.is_null()) {
    pairs.push_back(name + "=" + percent_encode(as_plain_text(value)));
  }
}

std::string form_encoded(const Value& value) {
  Strings pairs;
  add_pairs("", value, pairs);
  return join(pairs, "&");
}

Task<Result<HttpClient::Response>> send_once(HttpClient& client,
                                             const HttpClient::Request& request) {
  Result<HttpClient::Response> response = HttpClient::Response();
  const std::function<void(Resume)> start = [&](Resume resume) {
    client.send(request, [&, resume = std::move(resume)](Result<HttpClient::Response> arrived) {
      response = std::move(arrived);
      resume();
    });
  };
  co_await until_resumed(start);
  co_return response;
}

/// Turns the request to where the response leads. Secrets never go on to another origin.
Result<> redirect(HttpClient::Request& request, const HttpClient::Response& response,
                  const Call& call, const UrlOrigin& home) {
  request.url = TRY(resolve_url(request.url, std::string(response.header("location"))));
  const UrlOrigin origin = TRY(origin_of(request.url));
  bool declared = origin == home;
  for (const std::string& host : call.http.hosts) {
    const std::string url = TRY(filled_in(host, {}, Place::url));
    declared |=
        origin == TRY(origin_of(url.find("://") == std::string::npos ? "https://" + url : url));
  }
  if (!declared) {
    return Error{"undeclared_host",
                 fmt::format("it was redirected to {}, which is not among its hosts", origin.host)};
  }
  if (origin != home) {
    std::erase_if(request.headers,
                  [&](const auto& header) { return call.http.headers.contains(header.first); });
  }
  if (response.status != 307 && response.status != 308) {
    if (call.effect == Effect::write && response.status != 303) {
      return Error{"bad_status", fmt::format("{} has moved, and a write cannot follow a {}",
                                             home.host, response.status)};
    }
    request.method = "GET";
    request.body.clear();
  }
  return {};
}

/// A service may quote the credentials that it refused.
std::string without_secrets(std::string words, const HttpCall& http) {
  const auto hide = [&](std::string_view path, const Value&) {
    constexpr std::string_view kHidden = "[secret]";
    const std::string secret =
        path.starts_with("env.") ? environment(std::string(path.substr(4))) : "";
    for (size_t at = words.find(secret); !secret.empty() && at != std::string::npos;
         at = words.find(secret, at + kHidden.size())) {
      words.replace(at, secret.size(), kHidden);
    }
    return std::string();
  };
  substitute(http.url, {}, hide);
  for (const auto& [name, value] : http.headers) {
    substitute(value.text(), {}, hide);
  }
  return words;
}

Fetched read_failure(const HttpClient::Response& response, const HttpCall& http,
                     const std::string& host) {
  const int status = response.status;
  std::string message = fmt::format("{} answered with the status {}", host, status);
  if (const Result<Value> body = http.reason.empty() ? Value() : parse_json(response.body);
      body && !body->at(http.reason).text().empty()) {
    const std::string words = without_secrets(body->at(http.reason).text(), http);
    message += ": " + shorten(printable(words), kLongestReason);
  }
  const std::string advice = lower(response.header(lower(http.retry_header)));
  const bool passing = status >= 500 || has(std::array{408, 409, 425, 429}, status);
  return {.answer = Error{"bad_status", message},
          .worth_retrying = advice == "true" || (advice != "false" && passing),
          .retry_after = retry_after(response, system_time()),
          .key_spent = advice != "true" && (status == 500 || (status > 500 && advice == "false"))};
}

Fetched read_answer(const HttpClient::Response& response, const Call& call, const Locale& locale,
                    const std::string& host) {
  if (const Value* declared = call.http.statuses.find(std::to_string(response.status))) {
    const Result<Value> body = parse_json(response.body);
    return {evaluate(*declared, {{"body", body ? *body : Value()}}, locale)};
  }
  if (response.status / 100 != 2) {
    return read_failure(response, call.http, host);
  }
  Result<Value> answer = trim(response.body).empty() ? Value() : parse_json(response.body);
  if (answer && call.out) {
    answer = coerce(*call.out, *answer, locale);
  }
  if (!answer) {
    return {Error{"bad_answer",
                  fmt::format("{} gave a malformed answer: {}", host, answer.error().message)},
            true};
  }
  return {std::move(answer)};
}

}  // namespace

Result<HttpClient::Request> request_for(const Call& call, const Record& args) {
  const HttpCall& http = call.http;
  Record scope = args;
  scope.set("settings", call.settings);
  const auto plainly = [](std::string_view, const Value& value) { return as_plain_text(value); };
  HttpClient::Request request{.method = http.method,
                              .url = TRY(filled_in(http.url, args, Place::url)),
                              .headers = {{"Accept", "application/json"}}};
  if (const std::string query = form_encoded(evaluate(http.query, scope, plainly));
      !query.empty()) {
    request.url += (request.url.find('?') == std::string::npos ? "?" : "&") + query;
  }
  if (http.method != "GET") {
    const Value body = http.body.is_null() ? args : evaluate(http.body, scope, plainly);
    request.body = http.as_form ? form_encoded(body) : to_json(body);
    request.headers.emplace_back(
        "Content-Type", http.as_form ? "application/x-www-form-urlencoded" : "application/json");
  }
  for (const auto& [name, value] : http.headers) {
    request.headers.emplace_back(name, TRY(filled_in(value.text(), args, Place::header)));
  }
  return request;
}

Task<Fetched> fetch(HttpClient& client, const Call& call, Record args, Locale locale,
                    Deadline deadline, std::string idempotency_key) {
  Result<HttpClient::Request> request = request_for(call, args);
  const Result<UrlOrigin> home = request ? origin_of(request->url) : request.error();
  if (!home) {
    co_return Fetched{home.error(), true};
  }
  request->deadline = deadline.or_sooner(Deadline(call.http.timeout));
  if (!idempotency_key.empty()) {
    request->headers.emplace_back("Idempotency-Key", idempotency_key);
  }
  for (int redirects = 0;; ++redirects) {
    const Result<HttpClient::Response> response = co_await send_once(client, *request);
    if (!response) {
      const Error late{"late", home->host + " did not answer in time"};
      co_return Fetched{response.error().code == "timeout" ? late : response.error(), true};
    }
    if (response->status / 100 != 3 || response->header("location").empty() ||
        redirects == kMostRedirects) {
      co_return read_answer(*response, call, locale, home->host);
    }
    if (const Result<> turned = redirect(*request, *response, call, *home); !turned) {
      co_return Fetched{turned.error()};
    }
  }
}

}  // namespace decant
