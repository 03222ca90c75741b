// What can be quoted: a page, a shape's fixed text, or what a row shows.
#pragma once

#include "spec/spec.hpp"

namespace decant {

class Glosser;

/// What ties a row to a question, loosest first.
enum class Tie {
  worded,   ///< Its text has some of the words.
  listed,   ///< It is one of several on screen.
  focused,  ///< It is the one last spoken of.
  meant     ///< The words name it, or point at it.
};

struct TextSource {
  const Shape* shape = nullptr;  ///< Shows it in full, and so guards it.
  std::string title;
  Record row;           ///< Empty unless it is one.
  bool is_page = true;  ///< It speaks of the business, and not of one thing.
  std::vector<Passage> passages;
  Tie tie = Tie::meant;  ///< Of a row.

  const Glosser* glosser = nullptr;  ///< Set if the models may need it in English.

  std::string in_english(const std::string& text) const;
  /// A passage as the models read it, with what it stands under.
  std::string in_context(const Passage& passage) const;
};

/// Its page, or else its `say`.
TextSource source_of(const Shape& shape);

/// Every page, and every `say` that a visitor can ask for and that is the same for all.
std::vector<TextSource> sources_in(const Spec& spec);

/// The fields that `show` names. With no `facts` there, all the others too if `shows_all`.
TextSource source_of(const Record& row, const Entity& entity, const Locale& locale, bool shows_all);

}  // namespace decant
