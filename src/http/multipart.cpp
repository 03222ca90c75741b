#include "http/multipart.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace decant {
namespace {

constexpr size_t kLongestBoundary = 70;
constexpr size_t kLongestPartHead = 4096;

Error malformed_form(std::string_view why) {
  return {"bad_request", fmt::format("the multipart form is malformed: {}", why)};
}

/// A header's parameter, as browsers write it: a quote or a line break inside one is %-escaped.
std::optional<std::string> parameter_of(std::string_view header, std::string_view wanted) {
  for (size_t at = header.find(';'); at != header.npos; at = header.find(';', at)) {
    const size_t equals = header.find('=', ++at);
    if (equals == header.npos) {
      break;
    }
    const std::string name = lower(trim(header.substr(at, equals - at)));
    const bool is_quoted = header.substr(equals + 1).starts_with('"');
    const size_t begin = equals + (is_quoted ? 2 : 1);
    at = std::min(header.find(is_quoted ? '"' : ';', begin), header.size());
    if (name == wanted) {
      std::string value(header.substr(begin, at - begin));
      replace_each(value, "%22", "\"");
      return is_quoted ? value : std::string(trim(value));
    }
  }
  return std::nullopt;
}

Result<FormPart> read_form_part(std::string_view whole) {
  const size_t end = whole.substr(0, kLongestPartHead).find("\r\n\r\n");
  if (end == whole.npos) {
    return malformed_form("a part's headers do not end");
  }
  for (const std::string& line : split(whole.substr(0, end), '\n')) {
    if (const auto name = lower(line).starts_with("content-disposition:")
                              ? parameter_of(line, "name")
                              : std::nullopt) {
      return FormPart{*name, parameter_of(line, "filename"), whole.substr(end + 4)};
    }
  }
  return malformed_form("a part has no name");
}

}  // namespace

Result<std::vector<FormPart>> read_multipart(std::string_view content_type, std::string_view body,
                                             size_t most) {
  const std::string boundary = parameter_of(content_type, "boundary").value_or("");
  if (boundary.empty() || boundary.size() > kLongestBoundary) {
    return malformed_form("its type gives no boundary");
  }
  const std::string delimiter = "\r\n--" + boundary;
  size_t at = body.starts_with(delimiter.substr(2)) ? delimiter.size() - 2 : body.find(delimiter);
  at += at == body.npos || body.starts_with(delimiter.substr(2)) ? 0 : delimiter.size();
  std::vector<FormPart> parts;
  while (at != body.npos && !body.substr(at).starts_with("--")) {
    if (parts.size() == most) {
      return Error{"too_large", fmt::format("the form has over {} fields", most)};
    }
    const size_t end = body.find(delimiter, at);
    if (end != body.npos) {
      parts.push_back(TRY(read_form_part(body.substr(at, end - at))));
    }
    at = end == body.npos ? end : end + delimiter.size();
  }
  return at == body.npos ? Result<std::vector<FormPart>>(malformed_form("it was cut short"))
                         : std::move(parts);
}

}  // namespace decant
