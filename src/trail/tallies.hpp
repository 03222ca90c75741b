// How often something has happened lately, for the caps on codes and mail.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "db/connection.hpp"

namespace decant {

inline constexpr std::chrono::hours kTallyLife{24};

/// A digest with this database's own salt, which is all that is ever stored of a client's address.
Result<std::string> salted_digest(Transaction& transaction, std::string_view text);

/// The mailbox that an address reaches: "name+7@example.com" is "name@example.com".
std::string mailbox_of(std::string_view email);

/// Names are stored as salted digests, so they may hold an email or a client's address.
class Tallies {
 public:
  Tallies(Transaction& transaction, Instant now) : transaction_(transaction), now_(now) {}

  /// `within` is at most `kTallyLife`.
  Result<int64_t> count(std::string_view name, Millis within = std::chrono::hours(1));
  /// Counts one under each name. `event` is unique, and `take_back` undoes it.
  Result<> add(std::string_view event, const Strings& names);
  Result<> take_back(std::string_view event);
  Result<> expire();

 private:
  Transaction& transaction_;
  Instant now_;
};

}  // namespace decant
