#include "search/terms.hpp"

#include "encoder/encoder.hpp"

namespace decant {

bool is_real_word(std::string_view word, const Encoder& encoder) {
  return is_stop_word(word) || encoder.knows_word(word) || encoder.knows_word(singular(word));
}

}  // namespace decant
