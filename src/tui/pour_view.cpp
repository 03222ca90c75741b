#include "tui/pour_view.hpp"

#include <fmt/core.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "pour/plain.hpp"

namespace decant::tui {

namespace {

constexpr int kFrameCells = 4;

Style frame_of(const Part& part) {
  const Part::Body& body = part.body;
  return holds_alternative<ConfirmWrite>(body) ? Style::warning
         : holds_alternative<Receipt>(body)    ? Style::good
         : holds_alternative<Failed>(body)     ? Style::bad
                                               : Style::faint;
}

std::string if_any(std::string_view word, const Strings& names) {
  return names.empty() ? "" : fmt::format("{} {}", word, join(names, ", "));
}

}  // namespace

PourView view_pour(const Reply& reply, int width) {
  const Pour& pour = reply.pour;
  PourView view;
  if (!pour.said.empty()) {
    append(view.lines, Line("› " + pour.said, Style::faint).wrap(width));
  }
  view.lines.push_back(
      spread(Line(pour.phrase, Style::strong), Line(kind_name(reply.kind), Style::faint), width));
  for (const Part& part : pour.parts) {
    const Lines inside = view_part(part, width - kFrameCells, view.controls);
    const std::string heading = holds_alternative<ConfirmWrite>(part.body)
                                    ? "Nothing changes until you confirm"
                                : part.heading == pour.phrase ? ""
                                                              : part.heading;
    append(view.lines, framed(heading, inside, width, frame_of(part)));
    // Another site's link stands outside the frame, where it can be copied.
    for (const Item& item : items_in(part)) {
      if (item.href.starts_with("https://") || item.href.starts_with("http://")) {
        append(view.lines, Line(item.href, Style::accent).wrap(width));
      }
    }
  }
  append(view.lines, view_chips(pour.chips, width, view.controls));
  return view;
}

Lines view_strip(const Pour& pour, int width) {
  Lines lines;
  const auto add = [&](const std::string& name, const Strings& pieces, const std::string& reason) {
    Line line(name + " ", Style::accent);
    line.add(with_dots(pieces), Style::faint).add(" " + reason, Style::warning);
    append(lines, line.wrap(width));
  };
  if (const auto& heard = pour.understood) {
    add("understood",
        {heard->shape, heard->args.empty() ? "" : to_json(heard->args),
         fmt::format("{:.0f}% sure", heard->confidence * 100), fmt::format("{:.1f} ms", heard->ms)},
        "");
  }
  for (const Part& part : pour.parts) {
    const Verify& line = part.verify;
    add(part.id,
        {line.area.empty() ? "" : "in " + line.area, if_any("called", line.calls),
         if_any("read", line.read), if_any("wrote", line.wrote),
         line.rows == 0 ? "" : fmt::format("{} row{}", line.rows, line.rows == 1 ? "" : "s"),
         fmt::format("{:.1f} ms", line.ms)},
        line.reason);
  }
  return lines;
}

}  // namespace decant::tui
