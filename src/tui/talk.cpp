#include "tui/talk.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <future>

#include "base/text.hpp"
#include "pour/encoding.hpp"
#include "resolve/resolve.hpp"
#include "turn/engine.hpp"

namespace decant::tui {

namespace {

constexpr Millis kBetweenDraws{40};
constexpr int64_t kTurnsToSearch = 20;
/// The status, the editor and the keys.
constexpr int kRowsBelowPour = 3;

/// The first part of that type, or else null.
template <class Body>
const Body* part_of(const Reply& reply) {
  for (const Part& part : reply.pour.parts) {
    if (const auto* body = std::get_if<Body>(&part.body)) {
      return body;
    }
  }
  return nullptr;
}

}  // namespace

Talk::Talk(Application& application, std::function<void()> redraw)
    : application_(&application), redraw_(std::move(redraw)) {}

void Talk::open(const std::string& address) {
  const Result<Served> served =
      block_on(application_->engine().look(application_->edition(), cookie_, address));
  if (!served) {
    show(served.error());
  } else if (served->found == Served::Found::moved) {
    open(served->moved_to);
  } else if (served->found == Served::Found::nothing) {
    remark_ = "There is nothing at " + address;
  } else {
    show(served->reply);
  }
}

void Talk::press(Key key) {
  if (key.name == Key::Name::none) {
    return;
  }
  remark_.clear();
  if (!press_command(key) && editor_.press(key) && !editing_) {
    focus_ = Line::kInert;
  }
}

bool Talk::press_command(Key key) {
  using Name = Key::Name;
  if (key.name == Name::enter) {
    enter();
  } else if (key.name == Name::escape) {
    escape();
  } else if (key.name == Name::tab || key.name == Name::back_tab) {
    move_focus(key.name == Name::tab ? 1 : -1);
  } else if (key.name == Name::down || key.name == Name::up) {
    const int step = key.name == Name::down ? 1 : -1;
    focus_ == Line::kInert ? recall(step) : move_focus(step);
  } else if (key.name == Name::page_down || key.name == Name::page_up) {
    top_ += key.name == Name::page_down ? page_ : -page_;
  } else if (key.is(Name::control, L'b')) {
    go_back();
  } else if (key.is(Name::control, L't')) {
    strip_ = !strip_;
  } else if (key.is(Name::control, L'n') && !unread_.empty()) {
    show(unread_.front());
    unread_.erase(unread_.begin());
  } else {
    return false;
  }
  return true;
}

void Talk::enter() {
  const std::string typed(trim(editor_.text()));
  if (editing_) {
    Record body = editing_->body;
    body.set("args", Record{{editing_->field->name, read_field(*editing_, typed)}});
    editor_.set("");
    post(std::move(body));
  } else if (focus_ != Line::kInert && controls_[focus_].field) {
    editing_ = controls_[focus_];
    const Form::Input& field = *editing_->field;
    editor_.set(field.value.text() == field.shown ? field.shown : "");
  } else if (focus_ != Line::kInert) {
    post(controls_[focus_].body);
  } else if (!typed.empty()) {
    typed_.push_back(typed);
    recalled_ = static_cast<int>(typed_.size());
    editor_.set("");
    typed.starts_with('/') ? open(typed) : post({{"text", typed}});
  } else if (part_of<Pending>(reply_)) {
    open("/");
  }
}

void Talk::escape() {
  if (focus_ != Line::kInert || !editor_.text().empty()) {
    focus_ = Line::kInert;
    editing_.reset();
    editor_.set("");
  } else if (part_of<Form>(reply_) || part_of<ConfirmWrite>(reply_)) {
    post({{"cancel", true}});
  }
}

void Talk::move_focus(int step) {
  if (std::exchange(editing_, std::nullopt)) {
    editor_.set("");
  }
  // The editor is one more stop, between the last control and the first.
  const int stops = static_cast<int>(controls_.size()) + 1;
  focus_ = ((focus_ + 1 + step + stops) % stops) - 1;
  seek_focus_ = true;
}

void Talk::recall(int step) {
  recalled_ = std::clamp(recalled_ + step, 0, static_cast<int>(typed_.size()));
  editor_.set(recalled_ < std::ssize(typed_) ? typed_[recalled_] : "");
}

void Talk::go_back() {
  const Result<Served> here =
      block_on(application_->engine().whereabouts(application_->edition(), cookie_));
  const size_t steps = reply_.turn.empty() || reply_.kind == Reply::Kind::notification ? 1 : 2;
  if (!here) {
    show(here.error());
  } else if (here->trail.size() < steps) {
    remark_ = "This is where the conversation began.";
  } else {
    post({{"rewind", here->trail[here->trail.size() - steps].id}});
  }
}

/// A page has pickers for dates and rows. Here they are read from words, as in a sentence.
Value Talk::read_field(const Control& control, const std::string& typed) const {
  const Edition edition = application_->edition();
  const Form::Input& field = *control.field;
  const Shape* shape = edition.spec->shape(control.body["shape"].text());
  const bool picked =
      has(Strings{"date", "daterange", "time"}, field.type) || edition.spec->entity(field.type);
  if (!shape || !picked || typed.empty()) {
    return typed.empty() ? Value() : Value(typed);
  }
  const Situation situation{.viewer = {visitor_}, .now = application_->services().clock()};
  Value value;
  const Result<> read = application_->services().store.read([&](Connection& db) -> Result<> {
    const OpenForm form{*shape, {}, field.name};
    value = TRY(resolve_answer(form, edition.interpreter->interpret(typed, situation), situation,
                               *edition.catalogue, db))
                .arguments.said[field.name];
    return {};
  });
  return read && !value.is_null() ? value : typed;
}

void Talk::post(Record body) {
  const Edition edition = application_->edition();
  if (reply_.kind != Reply::Kind::notification) {
    body.set("after", reply_.turn.empty() ? reply_.place : reply_.turn);
  }
  const Result<Input> input = read_input(body, *edition.spec);
  if (!input) {
    editor_.set(body["text"].text());
    show(input.error());
    return;
  }
  std::mutex mutex;
  std::optional<Reply> partial;
  const Progress progress = [&](const Reply& reply, const std::string& /*cookie*/) {
    const std::scoped_lock lock(mutex);
    partial = reply;
  };
  auto turn = std::async(std::launch::async, [&] {
    return block_on(application_->engine().turn(edition, {cookie_}, *input, progress));
  });
  while (turn.wait_for(kBetweenDraws) != std::future_status::ready) {
    if (const std::scoped_lock lock(mutex); partial) {
      show(*std::exchange(partial, std::nullopt));
    }
    redraw_();
  }
  const Result<Served> served = turn.get();
  if (served) {
    cookie_ = served->cookie;
    visitor_ = served->identity.visitor.id;
  }
  show(served ? Result<Reply>(served->reply) : served.error());
}

void Talk::show(Result<Reply> reply) {
  editing_.reset();
  focus_ = Line::kInert;
  if (!reply) {
    remark_ = capitalise(reply.error().message);
    return;
  }
  reply_ = *std::move(reply);
  controls_.clear();
  top_ = 0;
}

void Talk::look_for_notifications() {
  const Result<> read = application_->services().store.read([&](Connection& db) -> Result<> {
    Trail trail(db, visitor_);
    int64_t number = TRY(Visitors(db).by_id(visitor_)).value_or(Visitor()).turns - kTurnsToSearch;
    for (const Turn& turn : TRY(trail.following(number, kTurnsToSearch))) {
      if (turn.kind == kind_name(Reply::Kind::notification) && !has(announced_, turn.id)) {
        announced_.push_back(turn.id);
        unread_.push_back(decode_reply(TRY(trail.find(turn.id)).value_or(Turn()).reply));
      }
    }
    return {};
  });
  remark_ = read ? remark_ : read.error().message;
}

Line Talk::status() const {
  if (!remark_.empty()) {
    return Line(remark_ + " ", Style::bad);
  }
  if (!unread_.empty()) {
    const Note* note = part_of<Note>(unread_.front());
    return Line(fmt::format("● {} new (^N): {} ", unread_.size(),
                            note ? note->text : unread_.front().pour.phrase),
                Style::warning);
  }
  if (const auto* confirm = part_of<ConfirmWrite>(reply_)) {
    return Line(confirm->label + "? Say yes or no. ", Style::warning);
  }
  if (reply_.pour.done && part_of<Pending>(reply_)) {
    return Line("Still waiting for one part. Enter looks again. ", Style::warning);
  }
  const Form* form = part_of<Form>(reply_);
  const Strings hints = application_->edition().spec->hints;
  return Line(form                               ? form->prompt
              : typed_.empty() && !hints.empty() ? "Try: " + hints.front()
                                                 : "",
              Style::faint);
}

Frame Talk::draw(Size size) {
  PourView view = view_pour(reply_, size.width);
  controls_ = std::move(view.controls);
  const int room = std::max(1, size.height - kRowsBelowPour);
  const Lines strip = strip_ ? view_strip(reply_.pour, size.width) : Lines();
  // On a small screen a long strip follows the pour, and scrolls with it.
  const bool pinned = std::ssize(strip) <= room / 4;
  append(view.lines, pinned ? Lines() : strip);
  const int height = room - (pinned ? static_cast<int>(strip.size()) : 0);
  const int length = static_cast<int>(view.lines.size());

  for (int row = 0; focus_ != Line::kInert && row < length; ++row) {
    if (view.lines[row].highlight(focus_) && seek_focus_) {
      top_ = std::clamp(top_, row - height + 1, row);
    }
  }
  seek_focus_ = false;
  page_ = std::max(1, height - 1);
  top_ = std::clamp(top_, 0, std::max(0, length - height));

  Frame frame{window(view.lines, top_, height)};
  append(frame.lines, pinned ? strip : Lines());
  const int below = length - height - top_;
  const Line more(below > 0 ? fmt::format(" {} more lines: PgDn", below) : "", Style::accent);
  frame.lines.push_back(spread(status(), more, size.width));
  editor_.draw(Line(editing_ ? editing_->field->label + " › " : "› ", Style::strong), size.width,
               frame);
  frame.lines.emplace_back(
      " Enter send  Tab choose  Esc cancel  PgDn scroll  ^B back  ^T strip  ^C quit", Style::faint);
  return frame;
}

}  // namespace decant::tui
