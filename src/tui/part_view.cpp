#include "tui/part_view.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "tui/table_lines.hpp"

namespace decant::tui {

namespace {

constexpr int kNarrowestColumn = 12;

template <class Labelled>
int widest_label(const std::vector<Labelled>& rows, int width) {
  int widest = 0;
  for (const Labelled& row : rows) {
    widest = std::max(widest, Line(row.label).width() + 2);
  }
  return std::min(widest, width / 2);
}

class PartView {
 public:
  PartView(int width, std::vector<Control>& controls) : width_(width), controls_(&controls) {}

  Lines lines;

  void operator()(const List& list) {
    text(list.text);
    if (list.table) {
      table(list);
    } else {
      items(list.items);
    }
    text(list.suggestions.empty() ? "" : "Not what you asked for, but you might like:",
         Style::warning);
    items(list.suggestions);
    facts(list.facts);
    if (list.pages > 1) {
      Line paging(fmt::format("Page {} of {} ", list.page, list.pages), Style::faint);
      for (const auto& way : {list.previous, list.next}) {
        paging.add(way ? button(*way) : Line());
      }
      put(paging);
    }
  }

  void operator()(const Card& card) {
    headline(Line(), card.item);
    text(card.item.subtitle, Style::faint);
    text(card.item.text);
    facts(card.item.facts);
    chips(card.item.actions);
  }

  void operator()(const Detail& detail) {
    (*this)(Card{detail.item});
    for (const Item& item : detail.items) {
      headline(Line("• ", Style::faint), item);
      chips(item.actions, Line("  "));
    }
  }

  void operator()(const Compare& compare) {
    const int labels = widest_label(compare.rows, width_);
    const int column = (width_ - labels) / std::max(1, static_cast<int>(compare.items.size()));
    if (column < kNarrowestColumn) {
      items(compare.items);
      for (const Compare::Row& row : compare.rows) {
        put(Line(join(row.cells, " | ")), Line(row.label, Style::faint).fit(labels));
      }
      return;
    }
    Lines titles;
    Lines prices;
    Lines actions;
    for (const Item& item : compare.items) {
      titles.push_back(title(item));
      prices.push_back(price(item));
      actions.push_back(buttons(item.actions));
    }
    columns(Line().fit(labels), titles, column);
    columns(Line().fit(labels), prices, column);
    for (const Compare::Row& row : compare.rows) {
      columns(Line(row.label, Style::faint).fit(labels), Lines(row.cells.begin(), row.cells.end()),
              column);
    }
    columns(Line().fit(labels), actions, column);
  }

  void operator()(const Timeline& timeline) {
    (*this)(Card{timeline.item});
    for (const Timeline::Event& event : timeline.events) {
      put(Line(event.title, event.done ? Style::strong : Style::plain)
              .add(" " + with_dots({event.when, event.text}), Style::faint),
          event.done ? Line("● ", Style::good) : Line("○ ", Style::faint));
    }
  }

  void operator()(const Note& note) {
    text(note.text);
    facts(note.facts);
  }

  void operator()(const Receipt& receipt) {
    put(Line(receipt.text), Line("✓ ", Style::good));
    facts(receipt.facts);
  }

  void operator()(const Form& form) {
    text(form.prompt, Style::strong);
    const int labels = widest_label(form.fields, width_);
    for (const Form::Input& field : form.fields) {
      if (!field.hidden) {
        Line label(field.name == form.awaited ? "▸ " : "  ", Style::accent);
        put(field.options.empty() && field.type != "boolean" ? blank(form, field)
                                                             : options(form, field),
            label.add(field.label).fit(labels + 2));
      }
      if (field.error) {
        put(Line(*field.error, Style::bad), Line().fit(labels + 2).add("! ", Style::bad));
      }
    }
    put(form.awaited.empty() ? Line() : button("Cancel", {{"cancel", true}}));
  }

  void operator()(const ConfirmWrite& confirm) {
    text(confirm.notice, Style::warning);
    text(confirm.summary, Style::strong);
    facts(confirm.facts);
    Line choice = button(confirm.label, {{"confirm", confirm.token}}, Style::warning);
    put(choice.add(button("Cancel", {{"cancel", true}})).add("or say yes or no", Style::faint));
  }

  void operator()(const Pending& /*pending*/) { text("Working on it…", Style::faint); }
  void operator()(const Failed& failed) { put(Line(failed.text), Line("✗ ", Style::bad)); }

  void chips(const std::vector<Chip>& offered, const Line& margin = {}) {
    put(buttons(offered), margin);
  }

 private:
  /// Wraps the line, with `margin` before its first row and as much space before the rest.
  void put(const Line& line, Line margin = {}) {
    const int indent = margin.width();
    for (const Line& row : line.width() == 0 ? Lines() : line.wrap(width_ - indent)) {
      lines.push_back(margin.add(row));
      margin = Line().fit(indent);
    }
  }

  void text(const std::string& words, Style style = Style::plain) {
    for (const std::string& row : words.empty() ? Strings() : split(words, '\n')) {
      append(lines, Line(row, style).wrap(width_));
    }
  }

  void facts(const std::vector<Fact>& shown) {
    const int labels = widest_label(shown, width_);
    for (const Fact& fact : shown) {
      put(Line(fact.text), Line(fact.label, Style::faint).fit(labels));
    }
  }

  void columns(Line margin, const Lines& cells, int column) {
    Lines rows;
    const int indent = margin.width();
    for (int i = 0; i < std::ssize(cells); ++i) {
      const Lines wrapped = cells[i].width() == 0 ? Lines() : cells[i].wrap(column - 1);
      while (rows.size() < wrapped.size()) {
        rows.push_back(std::exchange(margin, Line()));
      }
      for (size_t row = 0; row < wrapped.size(); ++row) {
        rows[row].fit(indent + (i * column)).add(wrapped[row]);
      }
    }
    append(lines, rows);
  }

  int offer(Control control) {
    controls_->push_back(std::move(control));
    return static_cast<int>(controls_->size()) - 1;
  }

  Line button(const std::string& label, Record body, Style style = Style::accent) {
    return Line("[" + label + "]", style, offer({std::move(body)})).add(" ");
  }

  Line button(const Chip& chip) {
    return button(chip.label, {{"shape", chip.shape}, {"args", chip.args}});
  }

  Line buttons(const std::vector<Chip>& offered) {
    Line line;
    for (const Chip& chip : offered) {
      line.add(button(chip));
    }
    return line;
  }

  Line blank(const Form& form, const Form::Input& field) {
    const int control = offer({{{"shape", form.shape}}, field});
    if (!field.shown.empty()) {
      return Line(field.shown, Style::accent, control);
    }
    return Line("________", Style::accent, control)
        .add(" " + with_dots({field.required || field.name == form.awaited ? "" : "optional",
                              field.example.empty() ? "" : "such as " + field.example}),
             Style::faint);
  }

  Line options(const Form& form, const Form::Input& field) {
    static const std::vector<Form::Option> yes_or_no{{true, "Yes"}, {false, "No"}};
    Line line;
    for (const Form::Option& option : field.options.empty() ? yes_or_no : field.options) {
      const Record body{{"shape", form.shape}, {"args", Record{{field.name, option.value}}}};
      line.add((option.value == field.value ? "(•) " : "( ) ") + option.label, Style::accent,
               offer({body}));
      line.add(" ");
    }
    return line;
  }

  static Line title(const Item& item) {
    return Line(item.title, Style::strong)
        .add(item.badge.empty() ? "" : " " + item.badge, Style::warning);
  }

  static Line price(const Item& item) {
    return Line(item.was.empty() ? "" : "was " + item.was + " ", Style::faint).add(item.amount);
  }

  void headline(const Line& margin, const Item& item) {
    const Line figure = item.amount.empty() ? Line() : Line(" ").add(price(item));
    const size_t first = lines.size();
    const int whole = std::exchange(width_, std::max(width_ / 2, width_ - figure.width()));
    put(title(item), margin);
    width_ = whole;
    if (first < lines.size()) {
      lines[first] = spread(lines[first], figure, width_);
    }
  }

  void table(const List& list) {
    const ListTable& table = *list.table;
    const std::vector<Line> rows =
        table.series.empty() ? table_lines(table, width_) : chart_lines(table, width_);
    if (!table.series.empty()) {
      append(lines, rows);
      return;
    }
    for (size_t at = 0; at < rows.size(); ++at) {
      lines.push_back(rows[at]);
      chips(at > 0 ? list.items[at - 1].actions : std::vector<Chip>(), Line("    "));
    }
    Line sorts;
    for (const ListTable::Column& column : table.columns) {
      sorts.add(column.sort && !rows.empty() ? button(*column.sort) : Line());
    }
    put(sorts, Line("Sort by ", Style::faint));
  }

  void items(const std::vector<Item>& listed) {
    const Line margin("    ");
    for (size_t i = 0; i < listed.size(); ++i) {
      const Item& item = listed[i];
      Strings remarks{item.subtitle, item.text};
      for (const Fact& fact : item.facts) {
        remarks.push_back(fact.label.empty() ? fact.text : fact.label + ": " + fact.text);
      }
      headline(Line(fmt::format("{:2}. ", i + 1), Style::faint), item);
      put(Line(with_dots(remarks), Style::faint), margin);
      chips(item.actions, margin);
    }
  }

  int width_;
  std::vector<Control>* controls_;
};

}  // namespace

Lines view_part(const Part& part, int width, std::vector<Control>& controls) {
  PartView view(width, controls);
  std::visit(view, part.body);
  view.chips(part.actions);
  return view.lines;
}

Lines view_chips(const std::vector<Chip>& chips, int width, std::vector<Control>& controls) {
  PartView view(width, controls);
  view.chips(chips);
  return view.lines;
}

std::string with_dots(Strings pieces) {
  std::erase(pieces, "");
  return join(pieces, " · ");
}

}  // namespace decant::tui
