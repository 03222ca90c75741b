// Finds the clause in which a visitor says what they do not want done. The encoder barely tells
// "place the order" from "don't place the order", so this is read from the words.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "interpret/evidence.hpp"

namespace decant {

struct Negation {
  std::string verb;         ///< What is denied: "buy" in "I don't want to buy it". May be empty.
  std::string affirmative;  ///< The clause from that verb on.
  std::string rest;         ///< The sentence without the clause.
  bool order = false;       ///< It forbids, as "don't add it" does, and does not only state.
  bool unwanted = false;    ///< It declines an action: "I don't want to", "no need to".
  bool past = false;        ///< It tells of what did not happen: "I didn't mean to".
  bool ceases = false;      ///< It gives something up: "I don't need it any more".
};

/// The first such clause. A denied quality ("not red", "that isn't wool") is none.
std::optional<Negation> find_negation(std::string_view text);

/// With spaces for each denial that only urges, as "don't forget to" does, and for a
/// closing "but not the cake". Both would sway the encoder.
std::string blank_misleading(std::string_view text);

/// Whether it denies the shape by its name: "I don't want it removed", for `removeLine`.
bool names_as_done(const Shape& shape, const Negation& negation);

/// Whether the candidate's own sentences deny the same verb, as those of a shape that records
/// dislikes say "I don't like it". Denying it then asks for the shape.
bool asks_by_denying(const Candidate& candidate, const Negation& negation);

}  // namespace decant
