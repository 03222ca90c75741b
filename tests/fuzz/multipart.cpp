// A form with files.
#include "http/multipart.hpp"

#include "tests/fuzz/targets.hpp"

namespace decant::fuzz {

void multipart(std::string_view input) {
  constexpr size_t kMostParts = 8;
  const size_t tab = std::min(input.find('\t'), input.size());
  std::string body;
  for (const char c : input.substr(std::min(tab + 1, input.size()))) {
    body += c == '|' ? "\r\n" : std::string(1, c);
  }
  const auto parts = read_multipart(input.substr(0, tab), body, kMostParts);
  if (!parts) {
    require(parts.error().code == "bad_request" || parts.error().code == "too_large",
            "a refusal has one of its two codes");
    return;
  }
  require(parts->size() <= kMostParts, "there are no more parts than were allowed");
  const char* reached = body.data();
  for (const FormPart& part : *parts) {
    require(part.bytes.data() >= reached, "the parts follow one another");
    reached = part.bytes.data() + part.bytes.size();
    require(reached <= body.data() + body.size(), "a part lies within the body");
  }
}

}  // namespace decant::fuzz
