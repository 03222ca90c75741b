// The terminal in full-screen mode: keys in, and frames of lines out.
#pragma once

#include <memory>
#include <optional>

#include "base/clock.hpp"
#include "base/result.hpp"
#include "tui/lines.hpp"

namespace decant::tui {

struct Key {
  enum class Name {
    none,  ///< The wait ran out, the window changed size, or the key has no use here.
    character,
    control,
    function,
    enter,
    escape,
    tab,
    back_tab,
    backspace,
    remove,
    left,
    right,
    up,
    down,
    home,
    end,
    page_up,
    page_down,
    hang_up,
  };

  Name name = Name::none;
  wchar_t value = 0;  ///< The character, the letter held with Ctrl, or the function key's number.

  bool is(Name wanted, wchar_t with) const { return name == wanted && value == with; }
};

struct Size {
  int width = 0;
  int height = 0;
};

struct Frame {
  Lines lines;
  std::optional<int> caret;  ///< Its column, on the last line but one.
};

/// One at a time. Destruction gives the terminal back as it was.
class Terminal {
 public:
  static Result<std::unique_ptr<Terminal>> open();
  ~Terminal();

  Size size() const;
  void draw(const Frame& frame);
  /// Pasted text arrives as characters only, so that a line break in it presses nothing.
  Key read(Millis patience);

 private:
  struct Parts;
  explicit Terminal(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace decant::tui
