#include "http/negotiation.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <charconv>
#include <stdexcept>

#include "base/text.hpp"

namespace decant {

namespace {

constexpr size_t kLeastCompressed = 256;

struct Liking {
  double quality = 0;
  int specificity = 0;

  auto operator<=>(const Liking&) const = default;
};

int specificity_of(std::string_view range, std::string_view offer) {
  if (range == offer) {
    return 3;
  }
  if (range == "*/*" || range == "*") {
    return 1;
  }
  return range.ends_with("/*") && offer.starts_with(range.substr(0, range.size() - 1)) ? 2 : 0;
}

Liking liking_for(std::string_view header, std::string_view offer) {
  Liking liking;
  for (const std::string& entry : split(lower(header), ',')) {
    const Strings pieces = split(entry, ';');
    const int specificity = specificity_of(trim(pieces[0]), offer);
    if (specificity <= liking.specificity) {
      continue;
    }
    liking = {1, specificity};
    for (const std::string& piece : pieces) {
      if (const std::string_view parameter = trim(piece); parameter.starts_with("q=")) {
        std::from_chars(parameter.begin() + 2, parameter.end(), liking.quality);
        // Also for "nan", which no comparison holds for.
        liking.quality = liking.quality > 0 ? std::min(liking.quality, 1.0) : 0;
      }
    }
  }
  return liking;
}

std::optional<uint64_t> byte_count(std::string_view digits) {
  uint64_t count = 0;
  const auto [end, failure] = std::from_chars(digits.begin(), digits.end(), count);
  return failure == std::errc() && end == digits.end() ? std::optional(count) : std::nullopt;
}

bool is_text_type(std::string_view type) {
  return type.starts_with("text/") || type.ends_with("json") || type.ends_with("xml");
}

std::string gzipped(std::string bytes) {
  constexpr int kGzipWindow = 15 + 16;
  z_stream stream{};
  if (deflateInit2(&stream, 4, Z_DEFLATED, kGzipWindow, 8, Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
  std::string packed(deflateBound(&stream, bytes.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

/// The tag is weak, since it stands for the same page in any encoding and with any timings.
void apply_condition(const Request& request, Response& response) {
  const std::string tag = fmt::format("\"{}\"", response.fingerprint.substr(0, 32));
  const std::string_view held = request.header("if-none-match");
  response.headers.emplace_back("ETag", "W/" + tag);
  if (held == "*" || held.find(tag) != held.npos) {
    response.status = 304;
    response.type.clear();
    response.body.clear();
    response.more = nullptr;
    response.gzipped = false;
  }
}

}  // namespace

double quality_of(std::string_view header, std::string_view offer) {
  return liking_for(header, offer).quality;
}

std::string_view preferred_type(const Request& request,
                                const std::vector<std::string_view>& offers) {
  const std::string_view accept =
      request.header("accept").empty() ? "*/*" : request.header("accept");
  const auto best = std::ranges::max_element(
      offers, {}, [&](std::string_view offer) { return liking_for(accept, offer); });
  return quality_of(accept, *best) > 0 ? *best : "";
}

std::optional<ByteRange> range_asked(const Request& request, uint64_t size) {
  constexpr std::string_view kUnit = "bytes=";
  const std::string header = lower(request.header("range"));
  if (request.method != "GET" || !header.starts_with(kUnit) || !has(header, '-') ||
      !request.header("if-range").empty()) {
    return std::nullopt;
  }
  const std::string_view span = std::string_view(header).substr(kUnit.size());
  const size_t dash = span.find('-');
  const std::optional<uint64_t> first = byte_count(span.substr(0, dash));
  const std::optional<uint64_t> last = byte_count(span.substr(dash + 1));
  if (dash == 0 && last) {
    return ByteRange{size - std::min(*last, size), std::min(*last, size)};
  }
  if (!first || (last ? *last < *first : dash + 1 < span.size())) {
    return std::nullopt;
  }
  return *first >= size ? ByteRange()
                        : ByteRange{*first, std::min(last.value_or(size), size - 1) - *first + 1};
}

bool takes_gzip(const Request& request) {
  return quality_of(request.header("accept-encoding"), "gzip") > 0;
}

void compress(Response& response) {
  if (!response.gzipped && is_text_type(response.type) && !response.more &&
      response.body.size() >= kLeastCompressed) {
    response.body = gzipped(std::move(response.body));
    response.gzipped = true;
  }
}

void finish_response(const Request& request, Response& response) {
  const bool is_text = is_text_type(response.type);
  if (is_text && !response.more) {
    response.vary.emplace_back("Accept-Encoding");
  }
  const bool is_partial = response.status == 206;
  if ((response.status == 200 || is_partial) && !response.fingerprint.empty()) {
    apply_condition(request, response);
  }
  if (!is_partial && takes_gzip(request)) {
    compress(response);
  }
  if (response.gzipped) {
    response.headers.emplace_back("Content-Encoding", "gzip");
  }
  if (!response.type.empty()) {
    response.headers.emplace_back("Content-Type",
                                  response.type + (is_text ? "; charset=utf-8" : ""));
  }
  if (!response.vary.empty()) {
    response.headers.emplace_back("Vary", join(response.vary, ", "));
  }
  if (response.more && !response.length) {
    response.headers.emplace_back("X-Accel-Buffering", "no");
  }
  response.headers.emplace_back("Cache-Control", response.cache);
  response.headers.emplace_back("X-Content-Type-Options", "nosniff");
}

}  // namespace decant
