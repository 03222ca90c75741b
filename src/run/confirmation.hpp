// Checking a confirmation that was pressed, before anything is written.
#pragma once

#include "run/run.hpp"

namespace decant {

/// `Confirmed`, or else what to show instead: the receipt of a spent one, or a new confirmation.
Result<Answers> run_confirmation(Pass& pass, const Input::Confirm& pressed);

/// The guard, the answers and the rules that only read. Nothing if any of them fails now, or if
/// the figures are no longer those that the token stands for.
Result<std::optional<Checked>> check_write(Pass& pass, const Shape& shape, const Token& token);

/// Proposes the open draft again, since what it showed no longer holds.
Result<Answers> run_moved(Pass& pass, const Shape& shape);

Remark stale_remark(const Dialogue& dialogue, const std::optional<Token>& token);

/// What a confirmation says, and the digest that binds its token to that.
struct Terms {
  std::string summary;
  Value figures;  ///< The declared ones, or else each step's answer by its id.
  std::string digest;
};
Terms terms_of(const Spec& spec, const Shape& shape, const Filling& filling, const Record& steps);

}  // namespace decant
