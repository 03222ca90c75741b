// How many requests an address, and a visitor, may make.
#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <optional>
#include <string_view>
#include <vector>

#include "base/clock.hpp"

namespace decant {

/// Safe to use from any thread. Its memory is fixed: when that is full, it forgets whoever has
/// asked for least, so a crowd of newcomers neither frees a heavy user nor is refused for one.
class Rates {
 public:
  /// Anyone may spend this much of their rate at once.
  static constexpr std::chrono::seconds kBurst{10};

  struct Excess {
    bool of_visitor = false;
    std::chrono::seconds wait;  ///< After this, a request will pass.
  };

  /// An address has that rate, and a visitor a tenth of it, rounded up. 0 admits everything.
  explicit Rates(uint32_t per_second);

  /// Counts a request against both, unless either is past its rate. `cookie` may be empty.
  std::optional<Excess> admit(std::string_view address, std::string_view cookie,
                              Deadline::Point now);

 private:
  struct Account {
    size_t key = 0;
    Deadline::Point clear_at;  ///< When the requests so far are paid off.
  };

  struct Ledger {
    explicit Ledger(uint32_t per_second);

    /// The name's account, or else the one that it would replace.
    Account& place_of(size_t key);
    /// The account as it would be after one more request.
    Account charged(std::string_view name, Deadline::Point now);

    std::chrono::nanoseconds cost;
    std::vector<std::array<Account, 4>> shelves;
  };

  std::mutex mutex_;
  Ledger addresses_;
  Ledger visitors_;
};

}  // namespace decant
