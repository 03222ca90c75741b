#include "tui/tui.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "tui/console.hpp"
#include "tui/log_view.hpp"
#include "tui/talk.hpp"

namespace decant::tui {

namespace {

constexpr Millis kBetweenLooks{300};
constexpr Size kSmallest{40, 14};

class Tui {
 public:
  Tui(Application& application, Terminal& terminal, LogView& log)
      : business_(application.edition().spec->business.name),
        terminal_(&terminal),
        log_(&log),
        talk_(application, [this] { draw(); }),
        console_(application, [this] { draw(); }) {}

  void run() {
    talk_.open("/");
    for (;;) {
      draw();
      const Key key = terminal_->read(kBetweenLooks);
      if (key.name == Key::Name::hang_up || key.is(Key::Name::control, L'c')) {
        return;
      }
      press(key);
    }
  }

 private:
  /// In the order of their function keys.
  enum class Screen { talk, console, log };
  static constexpr std::array kScreenNames{"Talk", "Console", "Log"};
  static constexpr int kScreens = kScreenNames.size();

  void press(Key key) {
    if (key.name == Key::Name::none) {
      talk_.look_for_notifications();
    } else if (key.name == Key::Name::function && key.value <= kScreens) {
      turn_to(key.value - 1);
    } else if (key.is(Key::Name::control, L'o')) {
      turn_to((static_cast<int>(screen_) + 1) % kScreens);
    } else if (screen_ == Screen::talk) {
      talk_.press(key);
    } else if (screen_ == Screen::console) {
      console_.press(key);
    } else {
      log_->press(key);
    }
  }

  void turn_to(int screen) {
    screen_ = static_cast<Screen>(screen);
    if (screen_ == Screen::console) {
      console_.refresh();
    }
  }

  Line title_bar(int width) {
    Line tabs;
    for (int i = 0; i < kScreens; ++i) {
      const auto screen = static_cast<Screen>(i);
      const bool news = screen == Screen::log && log_->has_news() && screen != screen_;
      tabs.add(fmt::format(" F{} {}{} ", i + 1, kScreenNames.at(i), news ? " ●" : ""),
               screen == screen_ ? Style::chosen : Style::bar);
    }
    const Line name(fmt::format(" {}  {}", business_, talk_.address()), Style::bar);
    return spread(name, tabs, width, Style::bar);
  }

  void draw() {
    const Size size = terminal_->size();
    if (size.width < kSmallest.width || size.height < kSmallest.height) {
      terminal_->draw({Line("The window is too small.").wrap(size.width)});
      return;
    }
    const Line title = title_bar(size.width);
    const Size below{size.width, size.height - 1};
    Frame frame = screen_ == Screen::talk      ? talk_.draw(below)
                  : screen_ == Screen::console ? console_.draw(below)
                                               : log_->draw(below);
    frame.lines.insert(frame.lines.begin(), title);
    terminal_->draw(frame);
  }

  std::string business_;
  Terminal* terminal_;
  LogView* log_;
  Talk talk_;
  Console console_;
  Screen screen_ = Screen::talk;
};

}  // namespace

Result<> expect_terminal() {
  if (isatty(STDIN_FILENO) == 0 || isatty(STDOUT_FILENO) == 0) {
    return Error{"bad_usage", "tui needs a terminal. In a pipe or a script, use `decant run`"};
  }
  return {};
}

Result<> run(Application& application) {
  LogView log;
  const auto terminal = TRY(Terminal::open());
  Tui(application, *terminal, log).run();
  return {};
}

}  // namespace decant::tui
