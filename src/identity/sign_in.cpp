#include "identity/sign_in.hpp"

#include "base/ids.hpp"
#include "identity/codes.hpp"
#include "rows/ownership.hpp"
#include "trail/holdings.hpp"
#include "trail/tallies.hpp"
#include "trail/typed_text.hpp"

namespace decant {

namespace {

Strings remembered_emails(const Spec& spec, const Record& known) {
  Strings emails;
  for (const Shape& shape : spec.shapes) {
    for (const Field& field : shape.input) {
      if (field.remember && field.type.kind == Type::Kind::email && known[field.name].truthy()) {
        emails.push_back(known[field.name].text());
      }
    }
  }
  return emails;
}

/// Whether the guest has given no email but this.
Result<bool> is_one_person(Connection& connection, const Spec& spec, const Visitor& guest,
                           const std::string& email) {
  const Strings emails = remembered_emails(spec, guest.known);
  return std::ranges::count(emails, email) == std::ssize(emails) &&
         !TRY(has_rows_of_others(connection, spec, guest.id, email));
}

Result<> hand_over(Transaction& transaction, const Spec& spec, const Visitor& guest,
                   const Visitor& account, bool with_trail) {
  TRY(hand_over_rows(transaction, spec, guest.id, account.id, account.email));
  TRY(copy_typed_text(transaction, guest.id, account.id));
  TRY(transaction.execute("UPDATE codes SET visitor = $2 WHERE visitor = $1",
                          {guest.id, account.id}));
  if (!with_trail) {
    // The guest stays, with no cookie, as the owner for whom the other rows' jobs run.
    return Trail(transaction, guest.id).erase();
  }
  TRY(Trail(transaction, account.id).adopt(guest.id));
  TRY(forget_typed_text(transaction, guest.id));
  return Visitors(transaction).remove(guest.id);
}

}  // namespace

Result<bool> sign_in(Transaction& transaction, const Spec& spec, const Identity& identity,
                     const std::string& email, std::string_view old_cookie,
                     std::string_view cookie) {
  Visitors visitors(transaction);
  std::optional<Visitor> account = TRY(visitors.by_email(email));
  const Visitor& guest = identity.visitor;
  const bool was_guest = guest.email.empty();
  const bool came_along = was_guest && TRY(is_one_person(transaction, spec, guest, email));
  if (!account) {
    // A guest who becomes the account keeps their id, which an application may have stored.
    account = Visitor{came_along ? guest.id : random_id("v_"), email};
    if (!came_along) {
      TRY(visitors.add(account->id));
    }
    TRY(visitors.set_email(account->id, email));
  }
  if (was_guest) {
    TRY(Holdings(transaction).release_visitor(guest.id));
  }
  if (was_guest && account->id != guest.id) {
    TRY(hand_over(transaction, spec, guest, *account, came_along));
  }
  if (came_along) {
    Record known = account->known;
    known.merge(remembered_emails(spec, guest.known).empty() ? Record() : guest.known);
    TRY(visitors.set_known(account->id, known));
  }
  TRY(sign_out(transaction, old_cookie));
  TRY(visitors.add_cookie(cookie_hash(cookie), account->id, identity.now + kCookieLife));
  return came_along;
}

Result<> sign_out(Transaction& transaction, std::string_view cookie) {
  transaction.announce({Change::Kind::signed_out, cookie_hash(cookie)});
  return Visitors(transaction).remove_cookie(cookie_hash(cookie));
}

Result<> expire_guest_records(Transaction& transaction, Instant now) {
  TRY(expire_codes(transaction, now));
  TRY(Tallies(transaction, now).expire());
  TRY(Holdings(transaction).expire(now));
  return expire_typed_text(transaction);
}

}  // namespace decant
