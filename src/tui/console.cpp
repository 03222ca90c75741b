#include "tui/console.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/calendar.hpp"
#include "base/text.hpp"
#include "search/catalogue.hpp"

namespace decant::tui {

namespace {

constexpr int64_t kRecentTurns = 200;
constexpr int64_t kUnmetWordings = 300;
constexpr int kRowsToAPage = 10;
constexpr int kWidestTree = 44;
constexpr size_t kReportRows = 6;

std::string accuracy_in_words(const Share& share) {
  return fmt::format("{:.1f}% ({} of {})", share.percent(), share.count, share.of);
}

Lines side_by_side(Lines left, const Lines& right) {
  for (size_t row = 0; row < left.size() && row < right.size(); ++row) {
    left[row].add(right[row]);
  }
  return left;
}

}  // namespace

void Console::Pane::fill(std::vector<Row> fresh) {
  const std::string was = subject();
  rows = std::move(fresh);
  move(0);
  if (subject() != was && !was.empty()) {
    seek(was);
  }
}

void Console::Pane::move(int step) {
  cursor = std::clamp(cursor + step, 0, std::max(0, static_cast<int>(rows.size()) - 1));
}

void Console::Pane::seek(const std::string& subject) {
  if (const auto found = std::ranges::find(rows, subject, &Row::subject); found != rows.end()) {
    cursor = static_cast<int>(found - rows.begin());
  }
}

std::string Console::Pane::subject() const {
  return rows.empty() ? "" : rows[cursor].subject;
}

Console::Console(Application& application, std::function<void()> redraw)
    : application_(&application), redraw_(std::move(redraw)) {}

void Console::add_branches(const Spec& spec, const Strings& names, int depth,
                           std::vector<Row>& rows) {
  for (const std::string& name : names) {
    const Shape& shape = *spec.shape(name);
    const Shape* parent = spec.area(shape.area);
    const bool narrows =
        shape.allow.size() < (parent ? parent->allow.size() : spec.personas.size());
    Line left = Line().fit(2 * depth);
    left.add(name, shape.is_area ? Style::strong : shape.classify ? Style::plain : Style::faint);
    left.add(shape.effect == Effect::write ? "*" : "", Style::warning);
    left.add(narrows ? " " + join(shape.allow, ",") : "", Style::faint);
    const size_t examples = shape.examples.size();
    rows.push_back(
        {left, Line(examples > 0 ? fmt::format(" {}", examples) : "", Style::faint), name});
    if (const Area* area = spec.area(name)) {
      add_branches(spec, area->shapes, depth + 1, rows);
    }
  }
}

std::vector<Console::Row> Console::unmet_rows(const std::vector<UnmetGroup>& groups) {
  std::vector<Row> rows;
  for (const UnmetGroup& group : groups) {
    Line total(fmt::format("{:3}× ", group.times), Style::warning);
    for (const UnmetWording& wording : group.wordings) {
      const Line own(group.wordings.size() > 1 ? fmt::format(" {}", wording.times) : "",
                     Style::faint);
      rows.push_back({total.add(wording.said), own, wording.said});
      total = Line("   · ", Style::faint);
    }
  }
  return rows;
}

std::vector<Console::Row> Console::turn_rows(const std::vector<Turn>& turns, const Locale& locale) {
  std::vector<Row> rows;
  for (const Turn& turn : turns) {
    const bool missed = turn.kind == "ask" || turn.kind == "gate";
    Line left(date_text(locale.date_at(turn.at)).substr(5), Style::faint);
    left.add(" " + time_text(locale.time_at(turn.at)) + " ", Style::faint);
    left.add(turn.said.empty() ? Line("[" + turn.phrase + "]", Style::faint) : Line(turn.said));
    const Line right(" " + (missed || turn.shape.empty() ? turn.kind : turn.shape),
                     missed ? Style::warning : Style::accent);
    rows.push_back({left, right, turn.said});
  }
  return rows;
}

void Console::refresh() {
  const auto spec = application_->edition().spec;
  std::vector<Turn> turns;
  std::vector<UnmetWording> wordings;
  const Result<> read = application_->services().store.read([&](Connection& db) -> Result<> {
    turns = TRY(recent_turns(db, kRecentTurns));
    wordings = TRY(unmet_wordings(db, kUnmetWordings));
    return {};
  });
  if (!read) {
    complain(read.error());
  }
  std::vector<Row> branches;
  add_branches(*spec, spec->top, 0, branches);
  tree_.fill(std::move(branches));
  turns_.fill(turn_rows(turns, spec->business.locale));
  const Taught taught(*spec);
  std::erase_if(wordings, [&](const UnmetWording& each) { return taught.under(each.said); });
  unmet_.fill(
      unmet_rows(group_unmet(std::move(wordings), application_->edition().catalogue->meanings())));
  follow_sentence();
}

void Console::press(Key key) {
  using Name = Key::Name;
  Pane& pane = in_tree_ ? tree_ : *sentences_;
  if (key.name == Name::down || key.name == Name::up) {
    move(pane, key.name == Name::down ? 1 : -1);
  } else if (key.name == Name::page_down || key.name == Name::page_up) {
    move(pane, key.name == Name::page_down ? kRowsToAPage : -kRowsToAPage);
  } else if (key.name == Name::home || key.name == Name::end) {
    move(pane, key.name == Name::home ? -pane.cursor : static_cast<int>(pane.rows.size()));
  } else if (key.name == Name::left || key.name == Name::right) {
    in_tree_ = key.name == Name::left;
  } else if (key.name == Name::tab || key.name == Name::back_tab) {
    sentences_ = sentences_ == &unmet_ ? &turns_ : &unmet_;
    in_tree_ = false;
    follow_sentence();
  } else if (key.is(Name::character, L't') || key.is(Name::character, L'u')) {
    give_lesson(key.value == L't' ? tree_.subject() : "");
  } else if (key.is(Name::character, L'z')) {
    undo();
  } else if (key.is(Name::character, L'r')) {
    refresh();
  }
}

void Console::move(Pane& pane, int step) {
  pane.move(step);
  if (!in_tree_) {
    follow_sentence();
  }
}

/// Puts the tree's cursor on the likeliest shape, so that one key is often enough.
void Console::follow_sentence() {
  const std::string sentence = sentences_->subject();
  std::string best;
  heard_ = sentence.empty() ? "" : hearing_of(sentence, &best);
  tree_.seek(best);
}

std::string Console::hearing_of(const std::string& sentence, std::string* best) const {
  const Listener listener = listener_of(*application_);
  const Situation situation{.persona = listener.spec().newcomer(),
                            .now = application_->services().clock()};
  const Result<Understanding> heard = listener.hear({sentence, situation});
  if (!heard) {
    return heard.error().message;
  }
  const bool gated = heard->outcome == Understanding::Outcome::gate;
  const std::string& shape = gated ? heard->guarded : heard->best;
  if (best) {
    *best = shape;
  }
  return heard->doubt == Understanding::Doubt::none ? "understood as " + shape : "refused";
}

void Console::give_lesson(const std::string& shape) {
  const std::string sentence = sentences_->subject();
  if (sentence.empty()) {
    complain({.message = "choose a sentence that a visitor typed"});
    return;
  }
  report_ = {Line("Learning, and scoring the cases…", Style::faint)};
  redraw_();
  if (const Result<Lesson> lesson = teach(*application_, sentence, shape)) {
    lessons_.push_back(*lesson);
    report(*lesson);
    in_tree_ = false;
    refresh();
  } else {
    complain(lesson.error());
  }
}

void Console::undo() {
  if (lessons_.empty()) {
    complain({.message = "nothing has been taught yet"});
  } else if (const Result<> undone = unteach(*application_, lessons_.back()); !undone) {
    complain(undone.error());
  } else {
    report_ = {Line("Took back “" + lessons_.back().sentence + "”", Style::good)};
    lessons_.pop_back();
    refresh();
  }
}

void Console::report(const Lesson& lesson) {
  const std::string list = lesson.shape.empty() ? "unsupported" : lesson.shape;
  report_ = {Line(fmt::format("Added to {} in {}; now {}: ", list, lesson.file.filename().string(),
                              hearing_of(lesson.sentence)),
                  Style::good)
                 .add(lesson.sentence)};
  if (lesson.after.of == 0) {
    report_.emplace_back("There is no eval/cases.jsonl to score it against.", Style::faint);
    return;
  }
  report_.emplace_back(
      fmt::format("Eval {} → {}: {} mended, {} broken", accuracy_in_words(lesson.before),
                  accuracy_in_words(lesson.after), lesson.mended.size(), lesson.broken.size()),
      lesson.broken.empty() ? Style::strong : Style::warning);
  if (lesson.is_a_case) {
    report_.emplace_back("That sentence is one of the cases, so this flatters.", Style::warning);
  }
  for (const Miss& miss : lesson.broken) {
    report_.push_back(Line("broke ", Style::bad).add(miss.text + " → " + miss.got));
  }
  for (const Miss& miss : lesson.mended) {
    report_.push_back(Line("mended ", Style::good).add(miss.text));
  }
}

void Console::complain(const Error& error) {
  report_.clear();
  for (const std::string& row : split(trim(error.message), '\n')) {
    report_.emplace_back(report_.empty() ? "Nothing was changed: " + row : row, Style::bad);
  }
}

Lines Console::draw_pane(std::string_view title, Pane& pane, Size size,
                         std::string_view if_empty) const {
  const int height = std::max(1, size.height - 2);
  const bool chosen = &pane == &tree_ || &pane == sentences_;
  const bool focused = &pane == (in_tree_ ? &tree_ : sentences_);
  pane.top = std::clamp(pane.top, pane.cursor - height + 1, pane.cursor);
  Lines lines = pane.rows.empty() ? Lines{Line(if_empty, Style::faint)} : Lines();
  for (int row = pane.top; row < std::ssize(pane.rows) && row < pane.top + height; ++row) {
    const bool at_cursor = chosen && row == pane.cursor;
    const Line left = Line(at_cursor ? "▸" : " ", Style::accent).add(pane.rows[row].left);
    lines.push_back(spread(left, pane.rows[row].right, size.width - 4));
    if (at_cursor && focused) {
      lines.back().highlight();
    }
  }
  return framed(title, window(lines, 0, height), size.width,
                focused ? Style::accent : Style::faint);
}

Frame Console::draw(Size size) {
  Lines below;
  if (const std::string sentence = sentences_->subject(); !sentence.empty()) {
    below = Line(sentence, Style::strong).add("  " + heard_, Style::faint).wrap(size.width);
    below.resize(std::min<size_t>(below.size(), 2));
  }
  if (const Shape* shape = application_->edition().spec->shape(tree_.subject())) {
    below.push_back(Line(shape->name, Style::accent).add("  " + shape->asks, Style::faint));
  }
  append(below, window(report_, 0, static_cast<int>(std::min(report_.size(), kReportRows))));
  below.emplace_back(" t teach to ▸shape  u unsupported  z undo  r refresh  ←→ shapes  Tab list",
                     Style::faint);

  const int height = size.height - static_cast<int>(below.size());
  const int left = std::min(kWidestTree, size.width * 3 / 8);
  const int upper = height * 5 / 9;
  Lines lists = draw_pane("Unmet", unmet_, {size.width - left, upper}, "Nothing went unanswered.");
  append(lists, draw_pane("Recent turns", turns_, {size.width - left, height - upper},
                          "Nobody has said anything yet."));
  Frame frame{side_by_side(draw_pane("Areas", tree_, {left, height}, ""), lists)};
  append(frame.lines, below);
  return frame;
}

}  // namespace decant::tui
