#include "net/download.hpp"

#include <fmt/core.h>

#include <utility>

#include "base/ids.hpp"
#include "net/transfer.hpp"
#include "net/url.hpp"

namespace decant {

namespace {

constexpr long kStalledSeconds = 60;

struct ProgressReport {
  const Download& wanted;
  const Transfer& transfer;
  size_t reported = 0;
};

/// Counts what was kept: libcurl's own figures take in the bodies of redirects.
int report_progress(ProgressReport* report, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
  const size_t received = report->transfer.received.size();
  if (std::exchange(report->reported, received) != received) {
    report->wanted.progress(received, report->wanted.size);
  }
  return 0;
}

}  // namespace

Result<> download(const Download& wanted) {
  const Result<UrlOrigin> origin = origin_of(wanted.url);
  if (!origin) {
    return Error{"download", origin.error().message};
  }
  Transfer transfer(wanted.url, "http,https", Deadline());
  transfer.max_bytes = wanted.size;
  transfer.received.reserve(wanted.size);
  transfer.set(CURLOPT_FOLLOWLOCATION, 1L);
  transfer.set(CURLOPT_MAXREDIRS, 10L);
  transfer.set(CURLOPT_FAILONERROR, 1L);
  transfer.set(CURLOPT_LOW_SPEED_LIMIT, 1L);
  transfer.set(CURLOPT_LOW_SPEED_TIME, kStalledSeconds);
  ProgressReport report{wanted, transfer};
  transfer.set(CURLOPT_XFERINFOFUNCTION, report_progress);
  transfer.set(CURLOPT_XFERINFODATA, &report);
  transfer.set(CURLOPT_NOPROGRESS, wanted.progress ? 0L : 1L);

  const CURLcode outcome = curl_easy_perform(transfer.handle());
  const bool too_long = outcome == CURLE_WRITE_ERROR;
  if (outcome != CURLE_OK && !too_long) {
    return Error{"download", fmt::format("{}: {}", origin->host, transfer.reason(outcome))};
  }
  if (too_long || sha256(transfer.received) != wanted.sha256) {
    return Error{"wrong_digest", fmt::format("{} sent a file whose SHA-256 is not {}", origin->host,
                                             wanted.sha256)};
  }
  return write_file(wanted.destination, transfer.received);
}

}  // namespace decant
