// Mail that a plan sends, and what keeps a visitor from using it against someone else: their words
// go to no address that they have not proved, and the mails that they cause are capped.
#pragma once

#include "db/connection.hpp"
#include "run/outcome.hpp"

namespace decant {

/// Notes the free text among a visitor's arguments. It must come before their write's first mail.
Result<> note_free_text(Transaction& transaction, const Run& run);

/// `mail.send {to, template, …values}` or `{to, subject, text}`. A mail past a cap is not sent, and
/// is kept as one that failed.
Result<> queue_mail(Transaction& transaction, const Run& run, const Record& with);

}  // namespace decant
