// The parts of a flat shape that refer to each other, and what each reference now stands for.
#pragma once

#include "tools/fishtea/flat.hpp"

namespace decant {

class FlatShape {
 public:
  FlatShape(Flat& flat, const std::string& name, const std::string& vessel);

  /// Each gives the value of the key of its name in the new spec.
  Record input() const;
  Value phrase() const;
  Array plan() const;
  Value assemble() const;
  Array compose() const;
  Array next() const;

 private:
  struct FlatStep {
    std::string old_id;
    std::string id;
    Value old;
    Value out;
    bool first_row = false;  ///< Its query gives rows, where the flat call gave one.
  };

  std::string entity_of_argument(const std::string& argument) const;
  Record carry_step(size_t index) const;
  Value carry_chip(const Value& chip) const;

  /// In a step or in `assemble`, which can see the steps before `steps_seen`.
  FlatMeaning in_plan(Strings path, size_t steps_seen) const;
  /// In a chip or a part, which see the answer. `item` is the type of a row.
  FlatMeaning in_answer(Strings path, const Value& item) const;

  Flat& flat_;
  std::string where_;
  const Value& old_;
  std::vector<FlatStep> steps_;
  /// The answer's member that holds its rows, which a vessel looks for under `items`.
  std::string rows_member_;
};

}  // namespace decant
