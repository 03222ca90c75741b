// `decant tui`.
#include "cli/opening.hpp"
#include "tui/tui.hpp"

namespace decant {

Result<> command_tui(const Flags& flags) {
  TRY(tui::expect_terminal());
  const auto application = TRY(open_application(flags, stderr));
  return tui::run(*application);
}

}  // namespace decant
