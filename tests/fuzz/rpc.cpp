// A message of the Model Context Protocol.
#include "base/json.hpp"
#include "mcp/message.hpp"
#include "tests/fuzz/targets.hpp"

namespace decant::fuzz {

void rpc(std::string_view input) {
  const size_t tab = std::min(input.find('\t'), input.size());
  const HeaderNamed header = [&](std::string_view /*name*/) { return input.substr(0, tab); };
  Value id;
  const auto message = read_rpc(input.substr(tab), header, id);
  const Record answer = message ? rpc_result(*message, introduction(*message, "Shop", ""), "Shop")
                                : rpc_error(id, message.error());
  require(static_cast<bool>(parse_json(to_json(answer))), "every answer is JSON");
}

}  // namespace decant::fuzz
