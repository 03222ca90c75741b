// Giving a client the form of a response that it asked for: its type, encoding or range, or a 304.
#pragma once

#include <cstdint>
#include <optional>

#include "http/message.hpp"

namespace decant {

/// The q-value that an Accept or Accept-Encoding header gives `offer`, by its most specific range.
double quality_of(std::string_view header, std::string_view offer);

/// The offer that Accept likes best, or empty if it refuses all. Of two that it likes equally, one
/// that it names beats one that it only allows, and then the earlier wins.
std::string_view preferred_type(const Request& request,
                                const std::vector<std::string_view>& offers);

struct ByteRange {
  uint64_t first = 0;
  uint64_t length = 0;  ///< 0 if it lies past the end.
};

/// Nothing means the whole body: also for a malformed header, for several ranges, and for If-Range,
/// which no weak tag can satisfy.
std::optional<ByteRange> range_asked(const Request& request, uint64_t size);

bool takes_gzip(const Request& request);

/// Does nothing to a body that is compressed already, or would gain nothing.
void compress(Response& response);

/// Applies If-None-Match and Accept-Encoding, and turns the response's fields into headers.
void finish_response(const Request& request, Response& response);

}  // namespace decant
