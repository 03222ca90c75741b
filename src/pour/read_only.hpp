// A pour for someone who cannot press anything in it.
#pragma once

#include "pour/pour.hpp"

namespace decant {

/// Null unless the pour asks for one.
const ConfirmWrite* confirmation_in(const Pour& pour);

/// Without its confirmation's token, and with only those chips that lead to another site. A form
/// beside a confirmation becomes the list of its answers.
Pour read_only(Pour pour);

}  // namespace decant
