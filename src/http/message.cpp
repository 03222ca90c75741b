#include "http/message.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"

namespace decant {

std::string_view find_header(const Headers& headers, std::string_view name) {
  const auto found = std::ranges::find(headers, name, &Headers::value_type::first);
  return found == headers.end() ? std::string_view() : found->second;
}

std::string_view Request::path() const {
  return std::string_view(target).substr(0, target.find('?'));
}

std::string Request::content_type() const {
  const std::string_view type = header("content-type");
  return lower(trim(type.substr(0, type.find(';'))));
}

std::string Request::cookie(std::string_view name) const {
  for (const std::string& pair : split(header("cookie"), ';')) {
    const std::string_view bare = trim(pair);
    if (bare.starts_with(name) && bare.substr(name.size()).starts_with('=')) {
      return std::string(bare.substr(name.size() + 1));
    }
  }
  return {};
}

Response json_response(const Value& value, int status) {
  return {status, std::string(kJsonType), to_json(value) + "\n"};
}

Response error_response(int status, const Error& error) {
  const Record told{{"code", error.code}, {"message", error.message}};
  return json_response(Record{{"error", told}}, status);
}

Response redirect_response(int status, std::string_view location) {
  return {.status = status, .headers = {{"Location", printable(location)}}};
}

}  // namespace decant
