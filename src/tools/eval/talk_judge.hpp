// Judges the turns of one conversation by what is on screen.
#pragma once

#include <map>
#include <set>

#include "pour/pour.hpp"

namespace decant {

struct Judgement {
  Strings unmet;  ///< The keys of `want` that do not hold. None: the turn is right.
  bool wrong_write = false;
  std::string shape;  ///< What was answered or proposed.
};

class TalkJudge {
 public:
  /// Learns a row, so that a proposal about it can be judged by its fields.
  void see(const Record& row) { rows_[row["id"].text()] = row; }

  /// `later` are the replies to the confirmations pressed after the turn. They count when it asked
  /// for several things.
  Judgement judge(const Value& turn, const Reply& reply, const std::vector<Reply>& later);

 private:
  /// The open form or confirmation: its `shape` and arguments, over the fields of rows it names.
  Record proposal_in(const Reply& reply) const;

  std::map<std::string, Record> rows_;
  std::set<std::string> seen_;  ///< The rows that have been on screen.
  Record open_;                 ///< The proposal that the turn before left.
};

/// Null when the reply asks for none.
const ConfirmWrite* confirmation_in(const Reply& reply);

}  // namespace decant
