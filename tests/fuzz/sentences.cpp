// The language's data files, and the readers of a whole message.
#include "interpret/learning/network.hpp"
#include "interpret/negation.hpp"
#include "language/assent.hpp"
#include "language/move.hpp"
#include "language/word_list.hpp"
#include "tests/fuzz/targets.hpp"

namespace decant::fuzz {

void sentences(std::string_view input) {
  for (const auto& [name, list] : parse_word_lists(input, "")) {
    for (const std::string& entry : list.entries()) {
      require(list.has(entry), "each entry of a list is found in it");
    }
  }
  require(read_assent(input) != Assent::yes || read_move(input) != Move::hesitation,
          "hesitation is never a yes");
  find_negation(input);
  if (const Network network(input); network.inputs() > 0) {
    network.run(std::vector<float>(network.inputs()));
  }
}

}  // namespace decant::fuzz
