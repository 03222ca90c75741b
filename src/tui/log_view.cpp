#include "tui/log_view.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <system_error>

#include "base/text.hpp"
#include "base/value.hpp"

namespace decant::tui {

LogView::LogView() : caught_(std::tmpfile()), original_(dup(STDERR_FILENO)) {
  if (!caught_ || dup2(fileno(caught_), STDERR_FILENO) < 0) {
    throw std::system_error(errno, std::generic_category(), "making a file for the log");
  }
}

LogView::~LogView() {
  dup2(original_, STDERR_FILENO);
  close(original_);
  for (const std::string& row : has_news() || drawn_ > 0 ? split(trim(text_), '\n') : Strings()) {
    std::ignore = std::fputs((printable(row) + "\n").c_str(), stderr);
  }
  std::ignore = std::fclose(caught_);
}

bool LogView::has_news() {
  std::array<char, BUFSIZ> bytes{};
  ssize_t count = 0;
  while ((count = pread(fileno(caught_), bytes.data(), bytes.size(), std::ssize(text_))) > 0) {
    text_.append(bytes.data(), count);
  }
  return drawn_ < text_.size();
}

void LogView::press(Key key) {
  constexpr int kPage = 10;
  rows_back_ += key.name == Key::Name::up          ? 1
                : key.name == Key::Name::down      ? -1
                : key.name == Key::Name::page_up   ? kPage
                : key.name == Key::Name::page_down ? -kPage
                                                   : 0;
}

Frame LogView::draw(Size size) {
  Lines lines;
  for (const std::string& row : split(trim(text_), '\n')) {
    append(lines, Line(row).wrap(size.width));
  }
  drawn_ = text_.size();
  const int height = size.height - 1;
  const int hidden = std::max(0, static_cast<int>(lines.size()) - height);
  rows_back_ = std::clamp(rows_back_, 0, hidden);
  Frame frame{window(lines, hidden - rows_back_, height)};
  frame.lines.emplace_back(" The log, and with --dev the mail.  ↑↓ scroll", Style::faint);
  return frame;
}

}  // namespace decant::tui
