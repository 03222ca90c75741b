#include "identity/sign_in.hpp"

#include <fmt/core.h>

#include "base/calendar.hpp"
#include "base/ids.hpp"
#include "rows/row_writer.hpp"

namespace decant {

namespace {

int64_t an_hour_before(Instant now) {
  return unix_ms(now - std::chrono::hours(1));
}

Result<> close_codes(Transaction& transaction, std::string_view visitor) {
  TRY(transaction.execute("UPDATE codes SET attempts = $2 WHERE visitor = $1",
                          {visitor, kMostAttempts}));
  return {};
}

Result<> fold_into(Transaction& transaction, const Spec& spec, const Visitor& guest,
                   const Visitor& account) {
  Record known = account.known;
  known.merge(guest.known);
  TRY(hand_over_rows(transaction, spec, guest.id, account.id));
  TRY(Trail(transaction, account.id).adopt(guest.id));
  TRY(Visitors(transaction).set_known(account.id, known));
  TRY(transaction.execute("UPDATE codes SET visitor = $2 WHERE visitor = $1",
                          {guest.id, account.id}));
  return Visitors(transaction).remove(guest.id);
}

}  // namespace

Result<Mail> issue_code(Transaction& transaction, const Spec& spec, std::string_view visitor,
                        const std::string& email, Instant now) {
  const auto lately = TRY(transaction.query(
      "SELECT count(*) FROM codes WHERE (visitor = $1 OR email = $2) AND sent > $3",
      {visitor, email, an_hour_before(now)}));
  if (lately[0][0].integer() >= kMostCodesAnHour) {
    return Error{"refused", "Too many codes were asked for. Please try again in an hour.", "email"};
  }
  const std::string id = random_id("");
  const std::string code = random_digits(kCodeLength);
  TRY(close_codes(transaction, visitor));
  TRY(transaction.execute(
      "INSERT INTO codes (id, visitor, email, hash, sent) VALUES ($1, $2, $3, $4, $5)",
      {id, visitor, email, sha256(id + code), unix_ms(now)}));
  return Mail{email, "Your code for " + spec.business.name,
              fmt::format("Your sign-in code is {}\n\nIt works once, for {} minutes, in the "
                          "browser that asked for it.\nIf that was not you, ignore this mail.\n",
                          code, kCodeLife.count())};
}

Result<Attempt> try_code(Transaction& transaction, std::string_view visitor, std::string_view code,
                         Instant now) {
  const auto open = TRY(transaction.query(
      R"(UPDATE codes SET attempts = attempts + 1
         WHERE visitor = $1 AND attempts < $2 AND sent > $3 RETURNING id, hash, email, attempts)",
      {visitor, kMostAttempts, unix_ms(now - kCodeLife)}));
  if (open.empty()) {
    return Attempt{};
  }
  const Array& row = open[0];
  if (!same_secret(sha256(row[0].text() + std::string(code)), row[1].text())) {
    const bool last = row[3].integer() == kMostAttempts;
    return Attempt{last ? Attempt::Verdict::lapsed : Attempt::Verdict::wrong};
  }
  TRY(close_codes(transaction, visitor));
  return Attempt{Attempt::Verdict::right, row[2].text()};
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

Result<> sign_in(Transaction& transaction, const Spec& spec, const Identity& identity,
                 const std::string& email, std::string_view old_cookie, std::string_view cookie) {
  Visitors visitors(transaction);
  const bool guest = identity.visitor.email.empty();
  const auto account = TRY(visitors.by_email(email));
  const std::string id = account ? account->id : guest ? identity.visitor.id : random_id("v_");
  if (account && guest) {
    TRY(fold_into(transaction, spec, identity.visitor, *account));
  } else if (!account) {
    if (!guest) {
      TRY(visitors.add(id));
    }
    TRY(visitors.set_email(id, email));
  }
  TRY(sign_out(transaction, old_cookie));
  return visitors.add_cookie(cookie_hash(cookie), id, identity.now + kCookieLife);
}

Result<> sign_out(Transaction& transaction, std::string_view cookie) {
  transaction.announce({Change::Kind::signed_out, cookie_hash(cookie)});
  return Visitors(transaction).remove_cookie(cookie_hash(cookie));
}

Result<> expire_codes(Transaction& transaction, Instant now) {
  TRY(transaction.execute("DELETE FROM codes WHERE sent <= $1", {an_hour_before(now)}));
  return {};
}

}  // namespace decant
