// The visitor's screen: a pour, its strip, and a line to type in.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "app/application.hpp"
#include "tui/editor.hpp"
#include "tui/pour_view.hpp"

namespace decant::tui {

/// One new guest's conversation.
class Talk {
 public:
  /// `redraw` is called while a turn is under way, as its parts arrive.
  Talk(Application& application, std::function<void()> redraw);

  void open(const std::string& address);
  /// Returns once any turn that the key began has ended.
  void press(Key key);
  /// Looks in the trail, so that it also finds what a server on the same database put there.
  void look_for_notifications();
  Frame draw(Size size);

  const std::string& address() const { return reply_.address; }

 private:
  bool press_command(Key key);
  void enter();
  void escape();
  void move_focus(int step);
  void recall(int step);
  void go_back();
  Value read_field(const Control& control, const std::string& typed) const;
  void post(Record body);
  void show(Result<Reply> reply);
  Line status() const;

  Application* application_;
  std::function<void()> redraw_;
  std::string cookie_;
  std::string visitor_;
  Reply reply_;
  std::vector<Control> controls_;
  std::string remark_;

  LineEditor editor_;
  std::optional<Control> editing_;  ///< The form's field that the editor holds.
  Strings typed_;
  int recalled_ = 0;

  Strings announced_;  ///< The notifications that have been found.
  std::vector<Reply> unread_;

  int focus_ = Line::kInert;
  bool seek_focus_ = false;  ///< The next draw scrolls to it.
  int top_ = 0;
  int page_ = 1;
  bool strip_ = true;
};

}  // namespace decant::tui
