// Each visitor's append-only tree of turns, and the sentences that found no answer.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "db/store.hpp"

namespace decant {

struct Turn {
  std::string id;
  std::string parent;
  Instant at;
  std::string said;  ///< Empty unless it was typed.
  std::string phrase;
  std::string kind;
  std::string shape;
  Value context;          ///< What the next turn needs to know of this one.
  Value reply;            ///< Kept only where pouring it afresh would not give the same thing.
  bool by_staff = false;  ///< Written, and not read back.
};

struct Unmet {
  std::string said;
  std::string area;
  Instant at;
};

/// When the visitor last met each shape, area, call and entity.
using Marks = std::map<std::string, Instant, std::less<>>;

/// One visitor's trail. Only `unmet` costs more as it grows. The methods that write
/// need the connection to be a Transaction.
class Trail {
 public:
  Trail(Connection& connection, std::string visitor);

  Result<std::optional<Turn>> find(std::string_view turn);
  /// Without its reply, which is most of a turn.
  Result<std::optional<Turn>> find_context(std::string_view turn);
  /// A turn and its nearest ancestors, oldest first, without their context or reply.
  Result<std::vector<Turn>> path_to(std::string_view turn, int64_t most);
  /// The turns of every branch after that number, oldest first, without their reply. `number`
  /// becomes the last one's.
  Result<std::vector<Turn>> following(int64_t& number, int64_t most);
  Result<std::vector<Unmet>> unmet(int64_t offset, int64_t most);
  Result<Marks> marks();
  /// The notifications that came after the visitor last spoke, oldest first.
  Result<std::vector<Turn>> waiting();

  /// Adds a turn and makes it the head. `met` is added to the marks.
  Result<> append(const Turn& turn, const Strings& met);
  /// Adds a turn beside the conversation: under the head, with its context, and leaving it the
  /// head.
  Result<> notify(const Turn& turn);
  Result<> move_head(std::string_view turn);
  Result<> note_unmet(const Turn& turn, std::string_view area);
  /// Takes over another visitor's turns, as the newest.
  Result<> adopt(std::string_view other);
  /// Takes the unmet sentences, confirmations and remembered answers too, and no entity's rows.
  Result<> erase();

 private:
  Connection& connection_;
  std::string visitor_;
};

/// What the trail's built-in calls answer, as records for a list.
Result<Array> past_questions(Connection& connection, const std::string& visitor, int64_t most);

/// The last turns up to the end of that second, oldest first, as the events of a timeline.
Result<Array> conversation_of(Connection& connection, const std::string& visitor, Instant until,
                              int64_t most);

/// Forgets everybody's turns, marks, unmet sentences and confirmations from before that time.
Result<> expire_trails(Transaction& transaction, Instant before);

}  // namespace decant
