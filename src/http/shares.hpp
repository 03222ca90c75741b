// Each address's share of the processors: what its requests have cost, and when its next may start.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <string>

#include "base/clock.hpp"

namespace decant {

/// A request hops between threads, so its cost is not measured on one. Instead the processor time
/// that the process uses is divided evenly among the requests under way. Waiting for another
/// service therefore costs nothing while the machine is idle.
///
/// While another address uses the server too, an address may be a second of processor time ahead of
/// its share, and may keep only half of the cores at work. The second rule holds even where the
/// process gets less of the machine than it sees, so that the first is never reached.
/// It reads no clock and takes no lock: `Pacer` does both.
class Shares {
 public:
  using Seconds = std::chrono::duration<double>;

  struct Moment {
    Deadline::Point now;
    Seconds used;  ///< The processor time of the whole process so far.
  };

  /// Held against an address until the real cost is known, so that a burst cannot start at once.
  static Seconds deposit_for(size_t body_bytes);

  /// `cores` is the share, such as 0.5.
  explicit Shares(double cores) : cores_(cores) {}

  /// Notes that an address uses the server, which makes the others keep to their shares.
  void note_arrival(const std::string& address, Deadline::Point now);

  /// Zero if a request may start now. Otherwise how long to wait before asking again, unless one
  /// of the address's requests ends sooner.
  Millis wait_for(const std::string& address, Moment moment);

  void start(const std::string& address, Seconds deposit, Moment moment);
  void end(const std::string& address, Seconds deposit, Moment moment);

 private:
  struct Account {
    size_t running = 0;
    Seconds deposits{};
    Seconds debt{};
    Seconds level{};  ///< `level_` when the debt was last brought up to date, which was at `at`.
    Deadline::Point at;
    Seconds
        spent_lately{};  ///< Since `lately`, by which it is told whether its requests only wait.
    Deadline::Point lately;
    Deadline::Point last_start;
    uint64_t starts = 0;  ///< `starts_` at that time.
  };

  struct Arrival {
    std::string address;
    Deadline::Point at = Deadline::Point::min();
  };

  bool has_company(const std::string& address, Deadline::Point now) const;
  bool may_run_another(Account& account, Deadline::Point now) const;
  Account& settled(const std::string& address, Moment moment);
  void forget_the_clear(Deadline::Point now);

  double cores_;
  size_t running_ = 0;
  uint64_t starts_ = 0;
  Seconds used_{};
  Seconds level_{};  ///< What a request that had been under way all along would have cost.
  std::map<std::string, Account> accounts_;
  Deadline::Point next_sweep_;
  Arrival latest_;
  Arrival latest_other_;  ///< The latest from any address but that of `latest_`.
};

}  // namespace decant
