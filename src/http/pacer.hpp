// Holds back the requests of an address that is past its share of the processors.
#pragma once

#include <list>
#include <map>
#include <memory>
#include <mutex>

#include "http/bell.hpp"
#include "http/shares.hpp"

namespace decant {

/// Waiting costs the server less than refusing a client who would ask again at once.
/// Safe to use from any thread. It must outlive what it gives out.
class Pacer {
 public:
  struct Entrant {
    std::string address;
    size_t body_bytes = 0;
    bool is_visitor = true;  ///< A monitor does not make others keep to their shares.
  };

  /// `cores` is each address's share.
  explicit Pacer(double cores) : shares_(cores) {}

  /// Waits in the address's line. The request is charged until the pointer is let go. Null if the
  /// line is full, or its turn did not come within a few seconds.
  Task<std::shared_ptr<void>> enter(Entrant entrant);

 private:
  struct Running;

  /// With the lock held.
  std::shared_ptr<void> start(const Entrant& entrant, Shares::Moment moment);
  void ring_first(const std::string& address);

  std::mutex mutex_;
  Shares shares_;
  std::map<std::string, std::list<std::shared_ptr<Bell>>> lines_;
};

}  // namespace decant
