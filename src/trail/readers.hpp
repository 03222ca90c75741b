// The language in which each person reads their mail and notifications.
#pragma once

#include "db/store.hpp"
#include "spec/spec.hpp"

namespace decant {

/// `who` is an email or a visitor's id, and only its digest is kept. What is not `proved`, such as
/// an email that a guest typed, never replaces what was.
Result<> note_reader(Transaction& transaction, std::string_view who, const std::string& language,
                     bool proved, Instant now);

/// The first language if theirs is not known. Null if the application has only English.
Result<const Language*> language_of_reader(Connection& connection, const Spec& spec,
                                           std::string_view who);

Result<> expire_readers(Transaction& transaction, Instant before);

}  // namespace decant
