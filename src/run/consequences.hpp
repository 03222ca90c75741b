// What a write sets going beyond its rows. Each joins the write's transaction, so it happens if
// and only if the write does.
#pragma once

#include "run/outcome.hpp"

namespace decant {

/// Puts an outside write in the outbox.
Result<> queue_request(Transaction& transaction, const Run& run, const Call& call,
                       const Record& args);

/// `mail.resend {id}`, or with no id all the mail that failed. It needs `across`.
Result<> resend_mail(Transaction& transaction, const Run& run, const Reach& reach,
                     const Record& with);

/// Adds a `notification` turn to a visitor's trail.
Result<> notify(Transaction& transaction, const Run& run, const std::string& visitor,
                const std::string& text);

/// Something that has happened, which verbs may react to.
struct Happening {
  Reaction::Kind kind = Reaction::Kind::event;
  std::string source;
  Record scope;  ///< What the reactions' expressions see.
  std::string visitor;
  Instant at;
};

/// The verb's arguments, unless the reaction's `when` does not hold.
std::optional<Record> reaction_arguments(const Spec& spec, const Shape& verb,
                                         const Reaction& reaction, Record scope);

Result<> queue_reactions(Transaction& transaction, const Spec& spec, const Happening& happening);

}  // namespace decant
