// One libcurl transfer, set up as all of Decant's are. Private to this folder.
#pragma once

#include <curl/curl.h>

#include <array>
#include <memory>
#include <string>

#include "base/clock.hpp"

namespace decant {

class Transfer {
 public:
  /// `protocols` is a list such as "http,https". It binds redirects too.
  Transfer(const std::string& url, const char* protocols, Deadline deadline);
  Transfer(const Transfer&) = delete;
  Transfer& operator=(const Transfer&) = delete;

  CURL* handle() const { return handle_.get(); }

  void set(CURLoption option, auto value) { curl_easy_setopt(handle(), option, value); }
  /// For the one option of a transfer that takes a list: headers, or recipients.
  void add_line(CURLoption option, const std::string& line);

  /// The last HTTP or SMTP status; 0 when there was none.
  int status() const;
  std::string reason(CURLcode outcome) const;

  /// What the server has sent. Past `max_bytes` the transfer ends with CURLE_WRITE_ERROR.
  std::string received;
  size_t max_bytes = 0;

 private:
  std::array<char, CURL_ERROR_SIZE> reason_{};
  std::unique_ptr<curl_slist, void (*)(curl_slist*)> lines_{nullptr, curl_slist_free_all};
  std::unique_ptr<CURL, void (*)(CURL*)> handle_{curl_easy_init(), curl_easy_cleanup};
};

}  // namespace decant
