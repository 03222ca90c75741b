// How many requests an address and a visitor may make, and how many bytes an address may send and
// have stored.
#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <optional>
#include <string_view>
#include <vector>

#include "base/clock.hpp"

namespace decant {

/// Requests a second. A rate above this raises an address's other allowances in proportion.
inline constexpr uint32_t kUsualRate = 1000;
/// A body of up to this size counts only as a request.
inline constexpr size_t kFreeBodyBytes = 2 << 10;

/// Safe to use from any thread. Its memory is fixed: when that is full, it forgets whoever has
/// asked for least, so a crowd of newcomers neither frees a heavy user nor is refused for one.
class Rates {
 public:
  struct Excess {
    bool of_visitor = false;
    std::chrono::seconds wait;  ///< After this, a request will pass.
  };

  /// An address has that rate, and a visitor a tenth of it, rounded up. 0 admits everything.
  explicit Rates(uint32_t per_second);

  /// Counts a request against both, unless either is past its rate. `cookie` may be empty.
  std::optional<Excess> admit(std::string_view address, std::string_view cookie,
                              Deadline::Point now);

  /// Counts a body that is yet to be read, unless it would take the address past its rate.
  std::optional<Excess> admit_body(std::string_view address, size_t bytes, Deadline::Point now);

  /// Nothing while the address may have more stored.
  std::optional<Excess> check_storage(std::string_view address, Deadline::Point now);
  void count_stored(std::string_view address, size_t bytes, Deadline::Point now);

 private:
  struct Account {
    size_t key = 0;
    Deadline::Point clear_at;  ///< When what was spent so far is paid off.
  };

  struct Ledger {
    /// Anyone may spend `seconds_at_once` of their rate at once.
    Ledger(uint64_t per_second, int64_t seconds_at_once);

    /// The name's account, or else the one that it would replace.
    Account& place_of(size_t key);
    /// The account as it would be after spending so much more.
    Account charged(std::string_view name, size_t amount, Deadline::Point now);
    std::optional<Excess> excess_of(const Account& account, Deadline::Point now) const;

    std::chrono::nanoseconds cost;
    std::chrono::seconds burst;
    std::vector<std::array<Account, 4>> buckets;
  };

  bool lifted_;
  std::mutex mutex_;
  Ledger addresses_;
  Ledger visitors_;
  Ledger bodies_;
  Ledger stored_;
};

}  // namespace decant
