// The line that is being typed.
#pragma once

#include <string>

#include "tui/terminal.hpp"

namespace decant::tui {

class LineEditor {
 public:
  /// False for a key that means nothing to a line of text.
  bool press(Key key);
  void set(std::string_view text);
  std::string text() const { return from_wide(text_); }

  /// Adds a line of the prompt and as much text as fits around the caret, and places the caret.
  void draw(const Line& prompt, int width, Frame& frame) const;

 private:
  bool press_control(wchar_t letter);
  void erase_back_to(size_t from);

  std::wstring text_;
  size_t caret_ = 0;
};

}  // namespace decant::tui
