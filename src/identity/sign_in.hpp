// Moving between guest and account.
#pragma once

#include <string>

#include "identity/identity.hpp"

namespace decant {

/// Signs the browser in to the account of `email`, which is made if need be. `old_cookie` stops
/// working, and `cookie` takes over. Gives whether the conversation came along.
///
/// A guest brings their rows and their trail, and the answers that they gave with this email. If
/// they have used another email, two people may share the browser: what was placed under the other
/// stays behind, and so does the trail. Someone signed in to another account brings nothing.
Result<bool> sign_in(Transaction& transaction, const Spec& spec, const Identity& identity,
                     const std::string& email, std::string_view old_cookie,
                     std::string_view cookie);

/// Ends this cookie, and tells its event streams. The account's other devices stay signed in.
Result<> sign_out(Transaction& transaction, std::string_view cookie);

/// Deletes the codes, and the records of caps and of typed text, that no longer count.
Result<> expire_guest_records(Transaction& transaction, Instant now);

}  // namespace decant
