// The log of what staff have changed: who, when, and each value before and after.
#pragma once

#include "db/connection.hpp"
#include "spec/spec.hpp"

namespace decant {

/// Who makes a change, and when.
struct Signature {
  Instant at = system_time();
  std::string who;    ///< An email, or a guest's id.
  std::string shape;  ///< Empty: the change is not logged.
};

struct LoggedChange {
  Signature signature;
  std::string entity;
  std::string row;
  std::string title;
  Value was;     ///< The fields that changed. Null for a new row.
  Value became;  ///< Likewise. Null for a row that was removed.
};

/// `was` and `became` are the whole row, or nothing. A change that changed nothing is left out.
Result<> log_change(Connection& connection, const Spec& spec, const Signature& signature,
                    const std::optional<Record>& was, const std::optional<Record>& became);

struct ChangesWanted {
  std::string entity;  ///< With `row`. Empty: every row's.
  std::string row;
  std::string who;  ///< Empty: everybody's.
  int64_t limit = 0;
  int64_t offset = 0;
};
/// The newest first.
Result<std::vector<LoggedChange>> logged_changes(Connection& connection, const Spec& spec,
                                                 const ChangesWanted& wanted);
Result<int64_t> count_changes(Connection& connection, const ChangesWanted& wanted);

Result<> expire_changes(Transaction& transaction, Instant before);

}  // namespace decant
