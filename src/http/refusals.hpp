// Turning away a request that is past a limit, at less cost than answering it.
#pragma once

#include "http/site.hpp"

namespace decant {

struct HttpRefusal {
  int status = 0;
  Error error;
  std::chrono::seconds retry_after{0};  ///< 0 if the same request would fail again.
};

HttpRefusal no_room();
HttpRefusal too_often(const Rates::Excess& excess);

/// A page if the client would rather have one, and otherwise `{error}`. It reads no database.
Task<Response> turn_away(const Exchange& exchange, const HttpRefusal& refusal);

}  // namespace decant
