#include "tui/terminal.hpp"

#include <unistd.h>

#include <array>
#include <map>

#include "base/files.hpp"

// Its macros would otherwise take words such as `move` and `erase`.
#define NCURSES_NOMACROS
#include <ncurses.h>

namespace decant::tui {

namespace {

constexpr int kPasteBegins = KEY_MAX + 1;
constexpr int kPasteEnds = KEY_MAX + 2;
constexpr int kEscapeDelayMs = 40;

attr_t attributes_of(Style style) {
  switch (style) {
    case Style::plain:
      break;
    case Style::strong:
      return A_BOLD;
    case Style::faint:
      return A_DIM;
    case Style::accent:
      return COLOR_PAIR(COLOR_CYAN);
    case Style::good:
      return COLOR_PAIR(COLOR_GREEN);
    case Style::warning:
      return COLOR_PAIR(COLOR_YELLOW);
    case Style::bad:
      return COLOR_PAIR(COLOR_RED);
    case Style::bar:
      return A_REVERSE;
    case Style::chosen:
      return COLOR_PAIR(COLOR_CYAN) | A_REVERSE | A_BOLD;
  }
  return A_NORMAL;
}

Key named_key(int code) {
  using Name = Key::Name;
  static const std::map<int, Name> names{
      {KEY_ENTER, Name::enter}, {KEY_BTAB, Name::back_tab}, {KEY_BACKSPACE, Name::backspace},
      {KEY_DC, Name::remove},   {KEY_LEFT, Name::left},     {KEY_RIGHT, Name::right},
      {KEY_UP, Name::up},       {KEY_DOWN, Name::down},     {KEY_HOME, Name::home},
      {KEY_END, Name::end},     {KEY_PPAGE, Name::page_up}, {KEY_NPAGE, Name::page_down}};
  if (code > KEY_F0 && code <= KEY_F(12)) {
    return {Name::function, code - KEY_F0};
  }
  return names.contains(code) ? Key{names.at(code)} : Key{};
}

Key typed_key(wchar_t character) {
  switch (character) {
    case L'\r':
    case L'\n':
      return {Key::Name::enter};
    case L'\t':
      return {Key::Name::tab};
    case L'\x1b':
      return {Key::Name::escape};
    case L'\b':
    case L'\x7f':
      return {Key::Name::backspace};
    default:
      return character < L' ' ? Key{Key::Name::control, character + L'a' - 1}
                              : Key{Key::Name::character, character};
  }
}

void mark_pastes(bool marked) {
  std::ignore = std::fputs(marked ? "\x1b[?2004h" : "\x1b[?2004l", stdout);
  std::ignore = std::fflush(stdout);
}

}  // namespace

struct Terminal::Parts {
  SCREEN* screen = nullptr;
  WINDOW* window = nullptr;
  bool pasting = false;
};

Result<std::unique_ptr<Terminal>> Terminal::open() {
  measure_in_utf8();
  SCREEN* screen = newterm(nullptr, stdout, stdin);
  if (!screen) {
    return Error{"bad_usage", "TERM=" + environment("TERM") +
                                  " is no terminal that this system knows: try TERM=xterm"};
  }
  raw();
  noecho();
  keypad(stdscr, true);
  set_escdelay(kEscapeDelayMs);
  define_key("\x1b[200~", kPasteBegins);
  define_key("\x1b[201~", kPasteEnds);
  mark_pastes(true);
  if (environment("NO_COLOR").empty()) {
    start_color();
    use_default_colors();
    for (const short colour :
         std::array<short, 4>{COLOR_RED, COLOR_GREEN, COLOR_YELLOW, COLOR_CYAN}) {
      init_pair(colour, colour, -1);
    }
  }
  return std::unique_ptr<Terminal>(new Terminal(std::make_unique<Parts>(screen, stdscr)));
}

Terminal::Terminal(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Terminal::~Terminal() {
  mark_pastes(false);
  endwin();
  delscreen(parts_->screen);
}

Size Terminal::size() const {
  return {getmaxx(parts_->window), getmaxy(parts_->window)};
}

void Terminal::draw(const Frame& frame) {
  WINDOW* const canvas = parts_->window;
  const auto [width, height] = size();
  werase(canvas);
  int row = 0;
  for (Line line : window(frame.lines, 0, height)) {
    wmove(canvas, row++, 0);
    for (const Line::Run& run : line.fit(width).runs()) {
      const attr_t attributes = attributes_of(run.style);
      wattr_set(canvas, attributes, static_cast<short>(PAIR_NUMBER(static_cast<int>(attributes))),
                nullptr);
      waddwstr(canvas, run.text.c_str());
    }
  }
  wmove(canvas, height - 2, frame.caret.value_or(0));
  curs_set(frame.caret ? 1 : 0);
  wrefresh(canvas);
}

Key Terminal::read(Millis patience) {
  wtimeout(parts_->window, static_cast<int>(patience.count()));
  wint_t got = 0;
  const int kind = wget_wch(parts_->window, &got);
  const auto code = static_cast<int>(got);
  if (kind == ERR) {
    parts_->pasting = false;
    return {isatty(STDIN_FILENO) == 0 ? Key::Name::hang_up : Key::Name::none};
  }
  if (kind == KEY_CODE_YES && (code == kPasteBegins || code == kPasteEnds)) {
    parts_->pasting = code == kPasteBegins;
    return {};
  }
  const Key key = kind == KEY_CODE_YES ? named_key(code) : typed_key(code);
  return parts_->pasting && key.name != Key::Name::character ? Key{Key::Name::character, L' '}
                                                             : key;
}

}  // namespace decant::tui
