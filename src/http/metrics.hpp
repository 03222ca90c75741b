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
  Metrics();
  ~Metrics();

  void count_request(std::string_view route, int status, double ms);
  void count_turn(const Reply& reply);
  void count_connections(int change);

  std::string text() const;

 private:
  struct Families;
  std::unique_ptr<Families> families_;
};

}  // namespace decant
