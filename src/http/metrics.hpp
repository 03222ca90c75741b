// What the server counts, for Prometheus.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "pour/pour.hpp"

namespace decant {

/// Safe to use from any thread. Labels come from fixed sets, never from a visitor.
class Metrics {
 public:
  /// What is read at each scrape, rather than counted as it happens.
  struct Load {
    size_t event_streams = 0;
    size_t waiting_for_encoder = 0;
  };

  Metrics();
  ~Metrics();

  void count_request(std::string_view route, int status, double ms);
  void count_turn(const Reply& reply);
  void count_refusal(const std::string& code);
  void count_connections(int change);

  std::string text(const Load& load);

 private:
  struct Families;
  std::unique_ptr<Families> families_;
};

}  // namespace decant
