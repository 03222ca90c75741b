// Styled text measured in terminal cells. Text gets in only through `Line::add`, which makes it
// printable, so nothing that a visitor wrote can steer the terminal.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace decant::tui {

enum class Style { plain, strong, faint, accent, good, warning, bad, bar, chosen };

/// Has the C library read text as UTF-8, whatever the user's locale. Call it before measuring.
void measure_in_utf8();

std::wstring to_wide(std::string_view text);
std::string from_wide(std::wstring_view text);
int cells(std::wstring_view text);

class Line {
 public:
  static constexpr int kInert = -1;

  struct Run {
    std::wstring text;
    Style style = Style::plain;
    int control = kInert;  ///< What pressing it does, as an index that the screen gives meaning.
  };

  Line() = default;
  explicit Line(std::string_view text, Style style = Style::plain, int control = kInert);

  Line& add(std::string_view text, Style style = Style::plain, int control = kInert);
  Line& add(const Line& more);
  /// Pads it, or cuts it with "…", to exactly that width.
  Line& fit(int width, Style padding = Style::plain);
  /// Restyles one control's runs, or with `kInert` the whole line. False if there were none.
  bool highlight(int control = kInert);

  /// Breaks at spaces, but not inside a control unless it is wider than a line.
  std::vector<Line> wrap(int width) const;

  int width() const;
  std::string text() const;
  const std::vector<Run>& runs() const { return runs_; }

 private:
  void append(wchar_t character, const Run& like);

  std::vector<Run> runs_;
};

using Lines = std::vector<Line>;

void append(Lines& lines, const Lines& more);

/// `left`, then `right` against the far edge. The left gives way.
Line spread(Line left, const Line& right, int width, Style padding = Style::plain);

/// The lines in a frame of that outer width, with a title in its top edge.
Lines framed(std::string_view title, const Lines& inside, int width, Style frame);

/// Exactly `height` lines, from `top` on.
Lines window(const Lines& lines, int top, int height);

}  // namespace decant::tui
