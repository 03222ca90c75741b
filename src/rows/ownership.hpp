// Whose an owned row is: the visitor's who made it, and the holder's of the email that it names
// under `claim`, until they disown it.
#pragma once

#include <string>
#include <string_view>

#include "rows/rows.hpp"

namespace decant {

class Selection;

/// SQL that holds where the row under `alias` is the viewer's.
std::string is_viewers(Selection& selection, const Entity& entity, const std::string& alias,
                       const Viewer& viewer);

/// The columns of `t` that `mark_ownership` reads, each after a comma. Empty unless it is owned.
std::string ownership_columns(Selection& selection, const Entity& entity, const Viewer& viewer);

/// Sets those of these marks that hold, from a row's last cells: `_own`, it is the viewer's;
/// `_unverified`, whoever made it had not proved its `claim` email; `_guest`, nor any other.
void mark_ownership(const Entity& entity, const Array& cells, Record& row);

/// Whether the visitor has a row whose `claim` is an email other than this.
Result<bool> has_rows_of_others(Connection& connection, const Spec& spec, std::string_view visitor,
                                std::string_view email);

/// Gives a guest's owned rows to the account of `email`, merging as each entity declares. A row
/// that claims another email stays the guest's, and so do the rows that refer to it.
Result<> hand_over_rows(Transaction& transaction, const Spec& spec, std::string_view guest,
                        std::string_view account, std::string_view email);

/// Takes the viewer's email off this row, and off all else that its maker placed under it.
/// For a row that the viewer made, or does not claim, the error is `refused`.
Result<> disown(Transaction& transaction, const Spec& spec, const Viewer& viewer,
                const Entity& entity, const std::string& id);

/// Whether the address is one that `disown` leaves behind, which reaches nobody.
bool is_disowned(std::string_view email);

}  // namespace decant
