#include "tui/lines.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <clocale>
#include <cwchar>
#include <tuple>

#include "base/text.hpp"

namespace decant::tui {

namespace {

constexpr wchar_t kUnshowable = L'\uFFFD';

int cells_of(wchar_t character) {
  return std::max(0, wcwidth(character));
}

/// These reorder the text around them, and so can make a line say what it does not hold.
bool steers_direction(wchar_t character) {
  return (character >= L'\x202A' && character <= L'\x202E') ||
         (character >= L'\x2066' && character <= L'\x2069');
}

/// The characters from `at` that must stay on one line: a control, a word, or one space.
std::wstring_view unbroken(const Line::Run& run, size_t at) {
  const std::wstring_view rest = std::wstring_view(run.text).substr(at);
  return run.control != Line::kInert ? rest : rest.substr(0, std::max<size_t>(1, rest.find(L' ')));
}

Line rule(int width, Style style) {
  return Line(from_wide(std::wstring(std::max(0, width), L'─')), style);
}

}  // namespace

void measure_in_utf8() {
  std::ignore = std::setlocale(LC_CTYPE, "C.UTF-8");
}

std::wstring to_wide(std::string_view text) {
  std::wstring wide;
  while (!text.empty()) {
    std::mbstate_t state{};
    wchar_t character = 0;
    const size_t used = std::mbrtowc(&character, text.data(), text.size(), &state);
    const bool whole = used > 0 && used <= text.size();
    wide += whole ? character : kUnshowable;
    text.remove_prefix(whole ? used : 1);
  }
  return wide;
}

std::string from_wide(std::wstring_view text) {
  std::string narrow;
  for (const wchar_t character : text) {
    std::mbstate_t state{};
    std::array<char, MB_LEN_MAX> bytes{};
    const size_t used = std::wcrtomb(bytes.data(), character, &state);
    narrow.append(bytes.data(), used <= bytes.size() ? used : 0);
  }
  return narrow;
}

int cells(std::wstring_view text) {
  int sum = 0;
  for (const wchar_t character : text) {
    sum += cells_of(character);
  }
  return sum;
}

Line::Line(std::string_view text, Style style, int control) {
  add(text, style, control);
}

Line& Line::add(std::string_view text, Style style, int control) {
  const Run like{.style = style, .control = control};
  for (const wchar_t character : to_wide(printable(text))) {
    append(wcwidth(character) < 0 || steers_direction(character) ? kUnshowable : character, like);
  }
  return *this;
}

Line& Line::add(const Line& more) {
  runs_.insert(runs_.end(), more.runs_.begin(), more.runs_.end());
  return *this;
}

void Line::append(wchar_t character, const Run& like) {
  if (runs_.empty() || runs_.back().style != like.style || runs_.back().control != like.control) {
    runs_.push_back({.style = like.style, .control = like.control});
  }
  runs_.back().text += character;
}

Line& Line::fit(int width, Style padding) {
  int used = this->width();
  if (used > width) {
    for (; !runs_.empty() && used >= width; runs_.pop_back()) {
      Run& last = runs_.back();
      for (; !last.text.empty() && used >= width; last.text.pop_back()) {
        used -= cells_of(last.text.back());
      }
      if (used < width) {
        last.text += L'…';
        ++used;
        break;
      }
    }
  }
  return add(std::string(std::max(0, width - used), ' '), padding);
}

bool Line::highlight(int control) {
  bool found = false;
  for (Run& run : runs_) {
    if (control == kInert || run.control == control) {
      run.style = Style::chosen;
      found = true;
    }
  }
  return found;
}

Lines Line::wrap(int width) const {
  Lines lines(1);
  int used = 0;
  const auto make_room = [&](int wanted) {
    if (used > 0 && used + wanted > width) {
      lines.emplace_back();
      used = 0;
    }
  };
  for (const Run& run : runs_) {
    for (size_t at = 0; at < run.text.size();) {
      const std::wstring_view piece = unbroken(run, at);
      at += piece.size();
      if (piece == L" " && lines.size() + used > 1 && (used == 0 || used >= width)) {
        continue;
      }
      make_room(cells(piece));
      for (const wchar_t character : piece) {
        make_room(cells_of(character));
        lines.back().append(character, run);
        used += cells_of(character);
      }
    }
  }
  return lines;
}

int Line::width() const {
  int sum = 0;
  for (const Run& run : runs_) {
    sum += cells(run.text);
  }
  return sum;
}

std::string Line::text() const {
  std::string whole;
  for (const Run& run : runs_) {
    whole += from_wide(run.text);
  }
  return whole;
}

void append(Lines& lines, const Lines& more) {
  lines.insert(lines.end(), more.begin(), more.end());
}

Line spread(Line left, const Line& right, int width, Style padding) {
  return left.fit(width - right.width(), padding).add(right).fit(width, padding);
}

Lines framed(std::string_view title, const Lines& inside, int width, Style frame) {
  Line top("╭─", frame);
  if (!title.empty()) {
    Line words(" " + std::string(title) + " ", Style::strong);
    top.add(words.fit(std::min(words.width(), width - 4)));
  }
  Lines lines{top.add(rule(width - top.width() - 1, frame)).add("╮", frame)};
  for (Line line : inside) {
    lines.push_back(Line("│ ", frame).add(line.fit(width - 4)).add(" │", frame));
  }
  lines.push_back(Line("╰", frame).add(rule(width - 2, frame)).add("╯", frame));
  return lines;
}

Lines window(const Lines& lines, int top, int height) {
  Lines shown(lines.begin() + std::clamp<ptrdiff_t>(top, 0, std::ssize(lines)), lines.end());
  shown.resize(std::max(0, height));
  return shown;
}

}  // namespace decant::tui
