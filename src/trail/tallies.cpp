#include "trail/tallies.hpp"

#include "base/calendar.hpp"
#include "base/ids.hpp"
#include "base/text.hpp"

namespace decant {

Result<std::string> salted_digest(Transaction& transaction, std::string_view text) {
  const auto kept = TRY(transaction.query("SELECT value FROM decant WHERE name = 'salt'"));
  std::string salt = kept.empty() ? random_id("", 32) : kept[0][0].text();
  if (kept.empty()) {
    TRY(transaction.execute("INSERT INTO decant (name, value) VALUES ('salt', $1)", {salt}));
  }
  return sha256(salt.append(text)).substr(0, 32);
}

std::string mailbox_of(std::string_view email) {
  std::string mailbox = lower(trim(email));
  const size_t at = mailbox.rfind('@');
  if (const size_t plus = mailbox.find('+'); plus < at && at != std::string::npos) {
    mailbox.erase(plus, at - plus);
  }
  return mailbox;
}

Result<int64_t> Tallies::count(std::string_view name, Millis within) {
  const std::string digest = TRY(salted_digest(transaction_, name));
  return TRY(transaction_.query("SELECT count(*) FROM tallies WHERE name = $1 AND at > $2",
                                {digest, unix_ms(now_ - within)}))[0][0]
      .integer();
}

Result<> Tallies::add(std::string_view event, const Strings& names) {
  for (const std::string& name : names) {
    const std::string digest = TRY(salted_digest(transaction_, name));
    TRY(transaction_.execute("INSERT INTO tallies (event, name, at) VALUES ($1, $2, $3)",
                             {event, digest, unix_ms(now_)}));
  }
  return {};
}

Result<> Tallies::take_back(std::string_view event) {
  TRY(transaction_.execute("DELETE FROM tallies WHERE event = $1", {event}));
  return {};
}

Result<> Tallies::expire() {
  TRY(transaction_.execute("DELETE FROM tallies WHERE at <= $1", {unix_ms(now_ - kTallyLife)}));
  return {};
}

}  // namespace decant
