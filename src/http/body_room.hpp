// How large a body may be, which for a form with files depends on who sends it.
#pragma once

#include "http/site.hpp"

namespace decant {

/// Just under what an address may send at once. A field that takes more raises it.
inline constexpr uint64_t kMostVisitorsUpload = 15 << 20;

struct BodyRoom {
  uint64_t bytes = 0;
  bool is_free = false;  ///< It does not count against the address's share: staff send it.
};

/// `head` is the request without its body.
Task<BodyRoom> room_for_body(Site& site, const Request& head);

}  // namespace decant
