// `decant tui`: a conversation, the owner's console and the log, in one terminal.
#pragma once

#include <memory>

#include "app/application.hpp"

namespace decant::tui {

/// An error unless standard input and output are a terminal.
Result<> expect_terminal();

/// Takes over the terminal until the user quits.
Result<> run(Application& application);

}  // namespace decant::tui
