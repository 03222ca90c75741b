// A spec whose money has another number of decimal places than the installed ICU gives it.
#pragma once

#include "spec/spec.hpp"

namespace decant {

/// The same spec if it has that many already. It fails if a default is finer than they allow.
Result<std::shared_ptr<const Spec>> with_money_digits(std::shared_ptr<const Spec> spec, int digits);

}  // namespace decant
