// Standard error while the screen is in use: the log, and with `--dev` the mail.
#pragma once

#include <cstdio>
#include <memory>
#include <string>

#include "tui/terminal.hpp"

namespace decant::tui {

/// Catches what the process prints on standard error, which would tear the screen, and prints it
/// there when it is destroyed.
class LogView {
 public:
  LogView();
  ~LogView();
  LogView(const LogView&) = delete;
  LogView& operator=(const LogView&) = delete;

  /// Takes in what has been printed, and says whether any of it is yet to be drawn.
  bool has_news();
  void press(Key key);
  Frame draw(Size size);

 private:
  std::FILE* caught_;
  int original_;
  std::string text_;
  size_t drawn_ = 0;
  int rows_back_ = 0;
};

}  // namespace decant::tui
