// Proving an email with a one-time code, and moving between guest and account.
#pragma once

#include <chrono>
#include <string>

#include "identity/identity.hpp"
#include "net/mail.hpp"

namespace decant {

inline constexpr size_t kCodeLength = 6;
inline constexpr std::chrono::minutes kCodeLife{10};
inline constexpr int64_t kMostAttempts = 5;
/// For one email, and for one visitor.
inline constexpr int64_t kMostCodesAnHour = 5;

/// Makes the visitor a code, which replaces their last, and gives the mail that carries it. Only
/// a salted hash is kept. Too many codes is the error `refused`.
Result<Mail> issue_code(Transaction& transaction, const Spec& spec, std::string_view visitor,
                        const std::string& email, Instant now);

struct Attempt {
  enum class Verdict { right, wrong, lapsed };

  Verdict verdict = Verdict::lapsed;
  std::string email;  ///< What a right code proves.
};

/// A wrong code is no error, because counting the attempt has to commit.
Result<Attempt> try_code(Transaction& transaction, std::string_view visitor, std::string_view code,
                         Instant now);

/// The same test, but a right code is left as it was. A wrong one still costs an attempt.
Result<bool> matches_code(Transaction& transaction, std::string_view visitor, std::string_view code,
                          Instant now);

/// Whether the visitor was sent a code lately, so that what looks like one should not be kept.
Result<bool> was_sent_code(Connection& connection, std::string_view visitor, Instant now);

/// Makes a guest the account of `email`, or folds their rows and trail into it. Someone signed in
/// to another account brings nothing along. `old_cookie` stops working, and `cookie` takes over.
Result<> sign_in(Transaction& transaction, const Spec& spec, const Identity& identity,
                 const std::string& email, std::string_view old_cookie, std::string_view cookie);

/// Ends this cookie, and tells its event streams. The account's other devices stay signed in.
Result<> sign_out(Transaction& transaction, std::string_view cookie);

Result<> expire_codes(Transaction& transaction, Instant now);

}  // namespace decant
