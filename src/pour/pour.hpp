// One turn's answer. Every string is plain text, already worded for the visitor; a URL is as the
// data gave it, so a renderer must check its scheme. Only an `html` is markup, and it is safe.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/value.hpp"

namespace decant {

/// An offered next step. Posting `{shape, args}` takes it; the shape may be an area.
struct Chip {
  std::string label;
  std::string shape;
  Record args;
  std::string href;     ///< The address of the same place, if it has one.
  bool writes = false;  ///< It leads to a confirmation.
};

struct Fact {
  std::string label;
  std::string text;
  std::string href;  ///< Of a file.
};

/// A row, or any other record, as a vessel shows it. All but the title may be empty.
struct Item {
  std::string id;
  std::string entity;
  std::string title;
  std::string subtitle;
  std::string text;
  std::string image;
  std::string href;
  std::string amount;  ///< Its headline figure, such as a price...
  std::string was;     ///< ...and what that used to be.
  std::string badge;
  std::vector<Fact> facts;
  std::vector<Chip> actions;
  Record data;       ///< Its own fields. In JSON they stand beside `id` and `title`.
  std::string html;  ///< Set if `text` was written as Markdown.
};

struct Form {
  struct Option {
    Value value;
    std::string label;
  };

  struct Input {
    std::string name;
    std::string label;
    std::string type;  ///< As the spec spells it: "int", "email", "enum", an entity's name.
    bool required = false;
    bool hidden = false;
    Value value;
    std::string shown;  ///< The value as a visitor reads it: a row's title, for a reference.
    std::optional<std::string> error;
    std::string example;
    std::string autocomplete;
    std::vector<Option> options;
    /// It has too many rows to list. Post `{find: words}` for it, and `options` are those that fit.
    bool searchable = false;
    Strings accept;  ///< Of a file: media types and endings. Its `options` are those that it holds.
  };

  std::string shape;
  std::string prompt;   ///< The question of the moment, or what is wrong with the whole.
  std::string awaited;  ///< The field that a typed answer goes to. Empty once all are valid.
  std::vector<Input> fields;
};

/// A list's items as rows under columns, for a table or a chart.
struct ListTable {
  struct Column {
    std::string label;
    bool numeric = false;
    std::string sorted;        ///< "ascending" or "descending", if the rows are in its order.
    std::optional<Chip> sort;  ///< Asks again in its order, or in the opposite one.
  };
  struct Cell {
    std::string text;
    std::string href;
  };
  /// A numeric column of a chart. The first column labels its bars.
  struct Series {
    int64_t column = 0;
    std::vector<double> values;
  };
  struct Tick {
    double value = 0;
    std::string text;
  };

  std::vector<Column> columns;
  std::vector<std::vector<Cell>> rows;  ///< One for each item.
  int64_t total = 0;                    ///< On every page together.
  std::vector<Series> series;
  std::vector<Tick> ticks;  ///< Of a chart's axis, the lowest first.
  std::string shape;        ///< Post it with the values of `controls` to narrow the rows.
  std::vector<Form::Input> controls;
  std::vector<Chip> bulk;  ///< Each takes the ids of several items, as `ids`.
  std::string download;    ///< The address of all the rows as CSV.
};

struct List {
  std::vector<Item> items;
  std::string text;               ///< A remark, or what is said when there are no items.
  std::vector<Item> suggestions;  ///< Not what was asked for, and to be labelled so.
  std::vector<Fact> facts;        ///< About the whole list. The last is the bottom line.
  int64_t page = 1;
  int64_t pages = 1;
  std::optional<Chip> previous;
  std::optional<Chip> next;
  std::vector<Chip> filters;       ///< What narrows it. Each chip asks again without that.
  std::string as;                  ///< "table" or "chart", with...
  std::optional<ListTable> table;  ///< ...its rows. A client may show `items` instead.
  std::optional<Form>
      controls;         ///< Of a list that is no table: what it can be narrowed and sorted by.
  std::string address;  ///< Where the controls lead, as a query. If empty, post them.
};

struct Card {
  Item item;
};

struct Detail {
  Item item;
  std::vector<Item> items;  ///< What it holds or comes as.
  Strings pictures;         ///< Its own, and then those of its items.
  /// Its first write, with the choices that tell its items apart. The hidden fields name the row.
  std::optional<Form> choice;
};

struct Compare {
  struct Row {
    std::string label;
    Strings cells;  ///< One for each item.
  };

  std::vector<Item> items;
  std::vector<Row> rows;
};

struct Timeline {
  struct Event {
    std::string title;
    std::string when;
    std::string text;
    bool done = true;
  };

  Item item;
  std::vector<Event> events;
};

struct Note {
  std::string text;  ///< A blank line parts paragraphs.
  std::vector<Fact> facts;
  std::string html;  ///< Set if `text` was written with links, lists or other markup.
};

struct Receipt {
  std::string text;
  std::vector<Fact> facts;
  Record data;  ///< The write's answer.
  std::string html;
};

struct ConfirmWrite {
  std::string token;
  std::string summary;
  std::string label;   ///< For the button.
  std::string notice;  ///< Why it is asked again, if it is.
  std::vector<Fact> facts;
};

struct Pending {};

struct Failed {
  std::string text;
};

/// A part's line on the verify strip.
struct Verify {
  std::string shape;
  std::string area;
  Strings calls;
  Strings read;
  Strings wrote;
  int64_t rows = 0;
  double ms = 0;
  std::string reason;  ///< Why it failed, or why the pour is `ask` or `gate`.
};

struct Part {
  /// The vessels come first, in the order of `Vessel`.
  using Body = std::variant<List, Card, Detail, Compare, Timeline, Note, Receipt, Form,
                            ConfirmWrite, Pending, Failed>;

  std::string id;  ///< Its shape's name, with ".form" for a form; or "ask", "gate" or "note".
  std::string heading;
  Body body;
  std::vector<Chip> actions;
  Verify verify;
};

/// In the order of `Part::Body`.
inline constexpr std::array<std::string_view, std::variant_size_v<Part::Body>> kPartTypes{
    "list",    "card", "detail",        "compare", "timeline", "note",
    "receipt", "form", "confirm-write", "pending", "failed"};

std::string_view type_of(const Part& part);

/// What was made of a typed sentence, for the strip.
struct Understood {
  std::string shape;  ///< The best guess, even when the pour is `ask`.
  Record args;
  double confidence = 0;
  double ms = 0;
};

struct Pour {
  std::string phrase;
  std::string said;  ///< What the visitor typed, if they did.
  std::vector<Part> parts;
  std::vector<Chip> chips;
  std::optional<Understood> understood;
  bool done = false;
};

/// A pour, and where it leaves the visitor.
struct Reply {
  enum class Kind { answer, composite, form, confirm_write, ask, gate, notification };

  std::string turn;  ///< Empty for an address, which is no turn.
  Kind kind = Kind::answer;
  std::string area;
  std::string shape;
  Record args;
  std::string address = "/";  ///< The top-level area's path.
  std::string place;          ///< The address that pours this same thing, if one does.
  Pour pour;
};

/// In the order of `Reply::Kind`.
inline constexpr std::array<std::string_view, 7> kPourKinds{
    "answer", "composite", "form", "confirm-write", "ask", "gate", "notification"};

std::string_view kind_name(Reply::Kind kind);

}  // namespace decant
