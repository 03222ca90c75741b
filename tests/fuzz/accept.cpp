// Accept and Accept-Encoding.
#include "http/negotiation.hpp"
#include "tests/fuzz/targets.hpp"

namespace decant::fuzz {

void accept(std::string_view input) {
  for (const std::string_view offer : {kHtmlType, kJsonType, std::string_view("gzip")}) {
    const double quality = quality_of(input, offer);
    require(quality >= 0 && quality <= 1, "a quality is from 0 to 1");
  }
  const Request request{.headers = {{"accept", std::string(input)}}};
  const std::string_view chosen = preferred_type(request, {kHtmlType, kJsonType});
  const double best = std::max(quality_of(input, kHtmlType), quality_of(input, kJsonType));
  require(input.empty() || (chosen.empty() ? best == 0 : quality_of(input, chosen) == best),
          "the offer that is liked best is chosen");
}

}  // namespace decant::fuzz
