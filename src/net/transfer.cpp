#include "net/transfer.hpp"

#include "base/files.hpp"
#include "base/text.hpp"

namespace decant {

namespace {

size_t receive(char* bytes, size_t /*one*/, size_t count, Transfer* transfer) {
  if (count > transfer->max_bytes - transfer->received.size()) {
    return 0;
  }
  transfer->received.append(bytes, count);
  return count;
}

}  // namespace

Transfer::Transfer(const std::string& url, const char* protocols, Deadline deadline) {
  set(CURLOPT_URL, url.c_str());
  set(CURLOPT_PROTOCOLS_STR, protocols);
  set(CURLOPT_REDIR_PROTOCOLS_STR, protocols);
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_USERAGENT, "decant");
  set(CURLOPT_ERRORBUFFER, reason_.data());
  set(CURLOPT_WRITEFUNCTION, receive);
  set(CURLOPT_WRITEDATA, this);
  set(CURLOPT_CONNECTTIMEOUT, 30L);
  if (deadline.at() != Deadline().at()) {
    set(CURLOPT_TIMEOUT_MS, std::max<long>(1, deadline.left().count()));  // 0 would mean never.
  }
  // libcurl reads the proxy variables itself, but not these. The last that is set wins.
  for (const auto& [variable, option] : {std::pair{"SSL_CERT_DIR", CURLOPT_CAPATH},
                                         {"SSL_CERT_FILE", CURLOPT_CAINFO},
                                         {"CURL_CA_BUNDLE", CURLOPT_CAINFO},
                                         {"REQUESTS_CA_BUNDLE", CURLOPT_CAINFO}}) {
    if (const std::string path = environment(variable); !path.empty()) {
      set(option, path.c_str());
    }
  }
}

void Transfer::add_line(CURLoption option, const std::string& line) {
  lines_.reset(curl_slist_append(lines_.release(), line.c_str()));
  set(option, lines_.get());
}

int Transfer::status() const {
  long status = 0;
  curl_easy_getinfo(handle(), CURLINFO_RESPONSE_CODE, &status);
  return static_cast<int>(status);
}

std::string Transfer::reason(CURLcode outcome) const {
  return printable(reason_[0] != '\0' ? reason_.data() : curl_easy_strerror(outcome));
}

}  // namespace decant
