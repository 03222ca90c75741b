// The owner's screen: the areas, what visitors said, and teaching the spec from their misses.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "run/unmet_groups.hpp"
#include "tools/teach/lesson.hpp"
#include "tui/terminal.hpp"

namespace decant::tui {

class Console {
 public:
  /// `redraw` is called before a lesson, which takes a moment.
  Console(Application& application, std::function<void()> redraw);

  /// Reads the turns and the unmet sentences again.
  void refresh();
  void press(Key key);
  Frame draw(Size size);

 private:
  struct Row {
    Line left;
    Line right;
    std::string subject;  ///< The sentence, or in the tree the shape.
  };

  struct Pane {
    std::vector<Row> rows;
    int cursor = 0;
    int top = 0;

    /// The cursor stays on its subject, if that is still there.
    void fill(std::vector<Row> fresh);
    void move(int step);
    void seek(const std::string& subject);
    std::string subject() const;
  };

  static void add_branches(const Spec& spec, const Strings& names, int depth,
                           std::vector<Row>& rows);
  static std::vector<Row> unmet_rows(const std::vector<UnmetGroup>& groups);
  static std::vector<Row> turn_rows(const std::vector<Turn>& turns, const Locale& locale);

  void move(Pane& pane, int step);
  void follow_sentence();
  std::string hearing_of(const std::string& sentence, std::string* best = nullptr) const;
  void give_lesson(const std::string& shape);
  void undo();
  void report(const Lesson& lesson);
  void complain(const Error& error);
  Lines draw_pane(std::string_view title, Pane& pane, Size size, std::string_view if_empty) const;

  Application* application_;
  std::function<void()> redraw_;

  Pane tree_;
  Pane unmet_;
  Pane turns_;
  Pane* sentences_ = &unmet_;  ///< The list whose sentence `t` and `u` take.
  bool in_tree_ = false;

  std::string heard_;  ///< How the chosen sentence is understood now.
  Lines report_;
  std::vector<Lesson> lessons_;
};

}  // namespace decant::tui
