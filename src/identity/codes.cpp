#include "identity/codes.hpp"

#include <fmt/core.h>

#include "base/calendar.hpp"
#include "base/ids.hpp"
#include "language/messages.hpp"
#include "trail/tallies.hpp"

namespace decant {

namespace {

/// In an hour.
constexpr int64_t kMostCodesForMailbox = 15;
constexpr int64_t kMostCodesForClient = 40;
constexpr int64_t kMostCodesInAll = 1000;
/// In a day, for one email. With the short codes that may be open then, it bounds the guesses.
constexpr int64_t kMostWrongGuesses = 20;
/// How long after it was mailed a shared code is given to further browsers.
constexpr std::chrono::minutes kSharedFor{20};

int64_t an_hour_before(Instant now) {
  return unix_ms(now - std::chrono::hours(1));
}

Error too_many_codes(const Locale& locale) {
  return {"refused", message(locale, "account.too_many_codes"), "email"};
}

Result<> close_codes(Transaction& transaction, std::string_view visitor) {
  TRY(transaction.execute("UPDATE codes SET attempts = $2 WHERE visitor = $1",
                          {visitor, kMostAttempts}));
  return {};
}

/// `shared` is empty, or the id of the row that was mailed, which salts the hash.
Result<> store_code(Transaction& transaction, const Identity& identity, const std::string& id,
                    const std::string& email, const std::string& hash, const std::string& shared) {
  TRY(close_codes(transaction, identity.visitor.id));
  TRY(transaction.execute(R"(INSERT INTO codes (id, visitor, email, hash, sent, shared)
                             VALUES ($1, $2, $3, $4, $5, $6))",
                          {id, identity.visitor.id, email, hash, unix_ms(identity.now), shared}));
  return {};
}

/// Whether the code must be a shared one, since no more may be mailed.
Result<bool> must_share(const Locale& locale, Transaction& transaction, const Identity& identity,
                        const CodeRequest& request) {
  Tallies tallies(transaction, identity.now);
  const bool client_spent =
      TRY(tallies.count("code from " + identity.client)) >= kMostCodesForClient;
  const bool all_spent = TRY(tallies.count("code")) >= kMostCodesInAll;
  const std::string mailbox = mailbox_of(request.email);
  if (!client_spent && !all_spent &&
      TRY(tallies.count("code to " + mailbox)) < kMostCodesForMailbox) {
    return false;
  }
  // Each address that may share gets a few more mails an hour, so strangers must not make them up.
  const bool is_known = TRY(Visitors(transaction).by_email(request.email)).has_value();
  const bool may_share = is_known || (!all_spent && mailbox == request.email);
  return request.is_staff || (may_share && !client_spent) ? Result<bool>(true)
                                                          : too_many_codes(locale);
}

Result<bool> is_being_guessed(Transaction& transaction, const std::string& email, Instant now) {
  const auto issued = TRY(transaction.query(
      "SELECT count(*) FROM codes WHERE email = $1 AND sent > $2", {email, an_hour_before(now)}));
  return issued[0][0].integer() >= kMostCodesForMailbox ||
         TRY(Tallies(transaction, now).count("guess " + email, kTallyLife)) >= kMostWrongGuesses;
}

Mail code_mail(const Spec& spec, const std::string& email, const std::string& code, bool shared) {
  const std::string terms =
      shared ? spec.message("account.mail_terms_shared", {{"minutes", kSharedFor.count()}})
             : spec.message("account.mail_terms", {{"minutes", kCodeLife.count()}});
  return {email, spec.message("account.mail_subject", {{"business", spec.business.name}}),
          fmt::format("{}\n\n{}\n{}\n", spec.message("account.mail_code", {{"code", code}}), terms,
                      spec.message("account.mail_ignore"))};
}

}  // namespace

Result<IssuedCode> issue_code(Transaction& transaction, const Spec& spec, const Identity& identity,
                              const CodeRequest& request) {
  const std::string& email = request.email;
  const auto own =
      TRY(transaction.query("SELECT count(*) FROM codes WHERE visitor = $1 AND sent > $2",
                            {identity.visitor.id, an_hour_before(identity.now)}));
  if (own[0][0].integer() >= kMostCodesForVisitor) {
    return too_many_codes(spec.business.locale);
  }
  const std::string id = random_id("");
  const bool shared =
      request.capped && TRY(must_share(spec.business.locale, transaction, identity, request));
  if (shared) {
    const auto mailed = TRY(transaction.query(
        "SELECT id, hash FROM codes WHERE email = $1 AND sent > $2 AND shared = id",
        {email, unix_ms(identity.now - kSharedFor)}));
    if (!mailed.empty()) {
      TRY(store_code(transaction, identity, id, email, mailed[0][1].text(), mailed[0][0].text()));
      return IssuedCode{id, std::nullopt};
    }
  }
  const bool is_long = shared || TRY(is_being_guessed(transaction, email, identity.now));
  const std::string code = random_digits(is_long ? kLongCodeLength : kCodeLength);
  TRY(store_code(transaction, identity, id, email, sha256(id + code), shared ? id : ""));
  if (request.capped) {
    Strings names{"code", "code to " + mailbox_of(email)};
    if (!identity.client.empty()) {
      names.push_back("code from " + identity.client);
    }
    TRY(Tallies(transaction, identity.now).add(id, names));
  }
  return IssuedCode{id, code_mail(spec, email, code, shared)};
}

Result<> withdraw_code(Transaction& transaction, std::string_view id, Instant now) {
  TRY(transaction.execute("DELETE FROM codes WHERE id = $1 OR shared = $1", {id}));
  return Tallies(transaction, now).take_back(id);
}

Result<Attempt> try_code(Transaction& transaction, std::string_view visitor, std::string_view code,
                         Instant now) {
  const auto open = TRY(transaction.query(
      R"(UPDATE codes SET attempts = attempts + 1 WHERE visitor = $1 AND attempts < $2 AND sent > $3
         RETURNING id, hash, email, attempts, shared)",
      {visitor, kMostAttempts, unix_ms(now - kCodeLife)}));
  if (open.empty()) {
    return Attempt{};
  }
  const Array& row = open[0];
  const std::string& email = row[2].text();
  const std::string& shared = row[4].text();
  const std::string& salt = shared.empty() ? row[0].text() : shared;
  if (!same_secret(sha256(salt + std::string(code)), row[1].text())) {
    if (shared.empty()) {
      TRY(Tallies(transaction, now).add(random_id(""), {"guess " + email}));
    }
    const bool last = row[3].integer() == kMostAttempts;
    return Attempt{last ? Attempt::Verdict::lapsed : Attempt::Verdict::wrong};
  }
  TRY(close_codes(transaction, visitor));
  TRY(transaction.execute(
      "UPDATE codes SET attempts = $3, shared = '' WHERE email = $1 AND shared = $2",
      {email, salt, kMostAttempts}));
  return Attempt{Attempt::Verdict::right, email};
}

Result<bool> matches_code(Transaction& transaction, std::string_view visitor, std::string_view code,
                          Instant now) {
  // Refusing the attempt undoes it.
  const Result<> tried = transaction.attempt([&]() -> Result<> {
    const bool right =
        TRY(try_code(transaction, visitor, code, now)).verdict == Attempt::Verdict::right;
    return right ? Error{"refused"} : Result<>();
  });
  return tried || tried.error().code == "refused" ? Result<bool>(!tried) : tried.error();
}

Result<bool> was_sent_code(Connection& connection, std::string_view visitor, Instant now) {
  return !TRY(connection.query("SELECT 1 FROM codes WHERE visitor = $1 AND sent > $2 LIMIT 1",
                               {visitor, an_hour_before(now)}))
              .empty();
}

Result<> expire_codes(Transaction& transaction, Instant now) {
  TRY(transaction.execute("DELETE FROM codes WHERE sent <= $1", {an_hour_before(now)}));
  return {};
}

}  // namespace decant
