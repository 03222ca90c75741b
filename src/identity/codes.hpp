// Proving an email with a one-time code.
//
// Attempts are each browser's own, so strangers cannot spend the owner's. What they can do is ask
// and guess from many browsers. So once an email has met many wrong guesses its codes get long, and
// once its mailbox has had many codes, one long code serves every browser that asks.
#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "identity/identity.hpp"
#include "net/mail.hpp"

namespace decant {

inline constexpr size_t kCodeLength = 6;
inline constexpr size_t kLongCodeLength = 12;
inline constexpr std::chrono::minutes kCodeLife{10};
inline constexpr int64_t kMostAttempts = 5;
/// In an hour.
inline constexpr int64_t kMostCodesForVisitor = 5;

struct CodeRequest {
  std::string email;
  bool is_staff = false;  ///< The email is one of the staff's.
  bool capped = true;     ///< False lifts the caps on mail, but not those on guessing.
};

struct IssuedCode {
  std::string id;
  std::optional<Mail> mail;  ///< None if the code is one that was mailed already.
};

/// Gives the visitor a code, which replaces their last. Only a salted hash is kept. Too many codes
/// is the error `refused`.
Result<IssuedCode> issue_code(Transaction& transaction, const Spec& spec, const Identity& identity,
                              const CodeRequest& request);

/// Forgets a code whose mail could not be sent, so that it counts against nobody.
Result<> withdraw_code(Transaction& transaction, std::string_view id, Instant now);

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

Result<> expire_codes(Transaction& transaction, Instant now);

}  // namespace decant
