#include "pour/plain.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace decant {

namespace {

class PlainWriter {
 public:
  Strings lines;

  void add(const std::string& text, size_t indent = 2) {
    for (const std::string& line : text.empty() ? Strings() : split(text, '\n')) {
      lines.push_back(std::string(indent, ' ') + printable(line));
    }
  }

  void add(const std::vector<Chip>& chips, size_t indent) {
    Strings labels;
    for (const Chip& chip : chips) {
      labels.push_back("[" + chip.label + "]");
    }
    add(join(labels, " "), indent);
  }

  void operator()(const List& list) {
    add(list.text);
    if (list.table) {
      add(*list.table);
    } else {
      add(list.items);
    }
    add(list.suggestions.empty() ? "" : "Not what you asked for, but you might like:");
    add(list.suggestions);
    add(list.facts);
    add(list.pages > 1 ? fmt::format("Page {} of {}", list.page, list.pages) : "");
  }

  void operator()(const Card& card) {
    add(headline(card.item));
    add(card.item.text);
    add(card.item.facts);
    add(card.item.actions, 2);
  }

  void operator()(const Detail& detail) {
    (*this)(Card{detail.item});
    add(detail.items);
  }

  void operator()(const Compare& compare) {
    add(compare.items);
    for (const Compare::Row& row : compare.rows) {
      add(row.label + ": " + join(row.cells, " | "));
    }
  }

  void operator()(const Timeline& timeline) {
    (*this)(Card{timeline.item});
    for (const Timeline::Event& event : timeline.events) {
      add((event.done ? "● " : "○ ") + dotted({event.title, event.when, event.text}));
    }
  }

  void operator()(const Note& note) {
    add(note.text);
    add(note.facts);
  }

  void operator()(const Receipt& receipt) { (*this)(Note{receipt.text, receipt.facts}); }

  void operator()(const Form& form) {
    add(form.prompt);
    for (const Form::Input& field : form.fields) {
      Strings options;
      for (size_t i = 0; field.name == form.awaited && i < field.options.size(); ++i) {
        options.push_back(field.options[i].label);
      }
      if (!field.hidden) {
        add(field.label + ": " +
                dotted({field.shown, field.error.value_or(""), join(options, " / ")}),
            4);
      }
    }
  }

  void operator()(const ConfirmWrite& confirm) {
    add(confirm.notice);
    (*this)(Note{confirm.summary, confirm.facts});
    add(confirm.label + "? Say yes or no.");
  }

  void operator()(const Pending& /*pending*/) { add("…"); }
  void operator()(const Failed& failed) { add(failed.text); }

 private:
  static std::string dotted(Strings pieces) {
    std::erase(pieces, "");
    return join(pieces, " · ");
  }

  static std::string headline(const Item& item) {
    return dotted({item.title, item.subtitle, item.amount, item.badge});
  }

  void add(const std::vector<Fact>& facts) {
    for (const Fact& fact : facts) {
      add(fact.label.empty() ? fact.text : fact.label + ": " + fact.text);
    }
  }

  void add(const ListTable& table) {
    Strings labels;
    std::ranges::transform(table.columns, std::back_inserter(labels), &ListTable::Column::label);
    add(table.rows.empty() ? "" : join(labels, " | "));
    for (size_t i = 0; i < table.rows.size(); ++i) {
      Strings cells;
      std::ranges::transform(table.rows[i], std::back_inserter(cells), &ListTable::Cell::text);
      add(fmt::format("{}. {}", i + 1, join(cells, " | ")));
    }
  }

  void add(const std::vector<Item>& items) {
    for (size_t i = 0; i < items.size(); ++i) {
      add(fmt::format("{}. {}", i + 1, headline(items[i])));
    }
  }
};

}  // namespace

Strings plain_lines(const Pour& pour) {
  PlainWriter writer;
  writer.add(pour.phrase, 0);
  for (const Part& part : pour.parts) {
    writer.lines.emplace_back();
    writer.add(part.heading == pour.phrase ? "" : part.heading, 0);
    std::visit(writer, part.body);
    writer.add(part.actions, 2);
  }
  writer.lines.emplace_back();
  writer.add(pour.chips, 0);
  return writer.lines;
}

std::vector<Item> items_in(const Part& part) {
  return std::visit(
      []<class Body>(const Body& body) -> std::vector<Item> {
        if constexpr (std::same_as<Body, List>) {
          return body.items.empty() ? body.suggestions : body.items;
        } else if constexpr (std::same_as<Body, Compare>) {
          return body.items;
        } else if constexpr (requires { body.item; }) {
          return {body.item};
        } else {
          return {};
        }
      },
      part.body);
}

std::vector<Chip> chips_in(const Pour& pour) {
  std::vector<Chip> chips;
  const auto add = [&](const std::vector<Chip>& more) {
    chips.insert(chips.end(), more.begin(), more.end());
  };
  for (const Part& part : pour.parts) {
    for (const Item& item : items_in(part)) {
      add(item.actions);
    }
    if (const auto* list = std::get_if<List>(&part.body)) {
      add(list->previous ? std::vector{*list->previous} : std::vector<Chip>());
      add(list->next ? std::vector{*list->next} : std::vector<Chip>());
    }
    add(part.actions);
  }
  add(pour.chips);
  return chips;
}

}  // namespace decant
