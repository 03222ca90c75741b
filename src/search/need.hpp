// What a search asks for, and how well each row meets it.
#pragma once

#include "search/object_axis.hpp"
#include "search/query_terms.hpp"
#include "search/word_meanings.hpp"

namespace decant {

/// Borrows the index, which must stay locked.
class Need {
 public:
  struct Fit {
    Slot slot = 0;
    float score = 0;
    bool meets = false;  ///< Otherwise it is at best a suggestion.
    bool near = false;   ///< Worth suggesting.
  };

  Need(const EntityIndex& index, QueryTerms terms, WordMeanings& meanings,
       const ObjectAxis& objects);

  /// The likeliest rows, best first, found in a time that hardly grows with the index.
  std::vector<Fit> candidates(size_t most) const;
  Fit fit(Slot slot) const;

  /// How far under the best score a row may fall and still be shown beside it.
  float margin() const;

 private:
  /// A row is excluded if it has all the keys in that role, or any of `kinds`.
  struct Exclusion {
    Strings keys;
    Role role = Role::label;
    Strings kinds;
  };

  void choose_kind(WordMeanings& meanings, const ObjectAxis& objects);
  /// Splits a need for several things, of which some are not called what the titles call them.
  void take_apart(WordMeanings& meanings, const ObjectAxis& objects);
  /// Decides what to make of a thing that no row is labelled with.
  void weigh_unlabelled(WordMeanings& meanings, const ObjectAxis& objects);
  Exclusion exclusion_of(const Strings& keys) const;
  bool is_excluded(Slot slot) const;
  /// From 0 to 1.
  float coverage(Slot slot) const;

  const EntityIndex& index_;
  QueryTerms terms_;
  std::vector<Exclusion> exclusions_;
  std::string group_;  ///< The key of the category that the text names, if it names one.
  enum class Kind {
    named,    ///< Some row has every word in its title or labels, or is in the group.
    several,  ///< A row fits if it fits one of `parts_`.
    either,   ///< Several kinds of thing: "mugs or cups".
    of_kind,  ///< The thing is what some titles say they are, and only such rows fit.
    absent,   ///< It asks for a thing that no row is labelled with.
    open
  } kind_ = Kind::open;
  std::vector<Need> parts_;
  float least_score_ = 0;  ///< Of a part: what its margin leaves under its best row.
  Direction direction_;
  Direction thing_direction_;
  float synonym_cosine_ = 1;  ///< What a row must reach to count as the thing without its label.
};

}  // namespace decant
