#include "tui/editor.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace decant::tui {

bool LineEditor::press(Key key) {
  const size_t before = caret_ == 0 ? 0 : caret_ - 1;
  switch (key.name) {
    case Key::Name::character:
      text_.insert(caret_++, 1, key.value);
      return true;
    case Key::Name::backspace:
      erase_back_to(before);
      return true;
    case Key::Name::remove:
      text_.erase(caret_, 1);
      return true;
    case Key::Name::left:
      caret_ = before;
      return true;
    case Key::Name::right:
      caret_ = std::min(caret_ + 1, text_.size());
      return true;
    case Key::Name::home:
      return press_control(L'a');
    case Key::Name::end:
      return press_control(L'e');
    case Key::Name::control:
      return press_control(key.value);
    default:
      return false;
  }
}

bool LineEditor::press_control(wchar_t letter) {
  const std::wstring_view typed(text_.data(), caret_);
  switch (letter) {
    case L'a':
      caret_ = 0;
      return true;
    case L'e':
      caret_ = text_.size();
      return true;
    case L'u':
      erase_back_to(0);
      return true;
    case L'w':
      erase_back_to(typed.rfind(L' ', typed.find_last_not_of(L' ')) + 1);
      return true;
    default:
      return false;
  }
}

void LineEditor::erase_back_to(size_t from) {
  from = std::min(from, caret_);
  text_.erase(from, caret_ - from);
  caret_ = from;
}

void LineEditor::set(std::string_view text) {
  text_ = to_wide(printable(text));
  caret_ = text_.size();
}

void LineEditor::draw(const Line& prompt, int width, Frame& frame) const {
  const std::wstring_view text = text_;
  const int room = width - prompt.width() - 2;
  size_t first = caret_;
  while (first > 0 && cells(text.substr(first - 1, caret_ - first + 1)) <= room) {
    --first;
  }
  frame.lines.push_back(Line(prompt).add(from_wide(text.substr(first))));
  frame.caret = prompt.width() + Line(from_wide(text.substr(first, caret_ - first))).width();
}

}  // namespace decant::tui
