#include "net/http_client.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cctype>
#include <mutex>
#include <thread>
#include <unordered_map>

#include "base/text.hpp"
#include "net/transfer.hpp"
#include "net/url.hpp"

namespace decant {

namespace {

bool is_http_token(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](unsigned char c) {
    return std::isalnum(c) != 0 || has(std::string_view("!#$%&'*+-.^_`|~"), c);
  });
}

/// The host, if the request can be sent as it is meant.
Result<std::string> check_request(const HttpClient::Request& request) {
  const Result<UrlOrigin> origin = origin_of(request.url);
  if (!origin) {
    return Error{"bad_request", origin.error().message};
  }
  if (origin->scheme != "http" && origin->scheme != "https") {
    return Error{"bad_request", "the URL must start with http:// or https://"};
  }
  if (!is_http_token(request.method)) {
    return Error{"bad_request", fmt::format("\"{}\" is not a method", printable(request.method))};
  }
  for (const auto& [name, value] : request.headers) {
    if (!is_http_token(name) || value.find_first_of("\r\n\0", 0, 3) != std::string::npos) {
      return Error{
          "bad_request",
          fmt::format("the header \"{}\" holds a character that HTTP forbids", printable(name))};
    }
  }
  if (request.deadline.passed()) {
    return Error{"timeout", fmt::format("no time was left to call {}", origin->host)};
  }
  return origin->host;
}

/// A request on its way.
class Exchange {
 public:
  Exchange(const HttpClient::Request& request, HttpClient::Callback done)
      : host_(check_request(request)),
        transfer_(request.url, "http,https", request.deadline),
        done_(std::move(done)) {
    transfer_.max_bytes = request.max_bytes;
    transfer_.set(CURLOPT_ACCEPT_ENCODING, "");
    transfer_.set(CURLOPT_CUSTOMREQUEST, request.method.c_str());
    if (request.method == "HEAD") {
      transfer_.set(CURLOPT_NOBODY, 1L);
    } else if (!request.body.empty() || request.method.starts_with('P')) {  // POST, PUT, PATCH
      transfer_.set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request.body.size()));
      transfer_.set(CURLOPT_COPYPOSTFIELDS, request.body.data());
    }
    transfer_.add_line(CURLOPT_HTTPHEADER, "Expect:");  // Or a large body waits for leave to go.
    for (const auto& [name, value] : request.headers) {
      transfer_.add_line(CURLOPT_HTTPHEADER,
                         value.empty() ? name + ";" : fmt::format("{}: {}", name, value));
    }
  }

  CURL* handle() const { return transfer_.handle(); }
  bool sendable() const { return static_cast<bool>(host_); }

  void finish(CURLcode outcome) { done_(result(outcome)); }

 private:
  Result<HttpClient::Response> result(CURLcode outcome) {
    const std::string host = TRY(host_);
    switch (outcome) {
      case CURLE_OK:
        return HttpClient::Response{transfer_.status(), headers(), std::move(transfer_.received)};
      case CURLE_OPERATION_TIMEDOUT:
        return Error{"timeout", fmt::format("{} did not answer in time", host)};
      case CURLE_WRITE_ERROR:
        return Error{"too_large",
                     fmt::format("{} sent more than {} bytes", host, transfer_.max_bytes)};
      case CURLE_ABORTED_BY_CALLBACK:
        return Error{"cancelled", fmt::format("stopped while waiting for {}", host)};
      default:
        return Error{"unreachable", fmt::format("{}: {}", host, transfer_.reason(outcome))};
    }
  }

  HttpClient::Headers headers() const {
    HttpClient::Headers all;
    curl_header* header = nullptr;
    while ((header = curl_easy_nextheader(handle(), CURLH_HEADER, -1, header))) {
      all.emplace_back(lower(header->name), trim(header->value));
    }
    return all;
  }

  Result<std::string> host_;
  Transfer transfer_;
  HttpClient::Callback done_;
};

}  // namespace

class HttpClient::Loop {
 public:
  void add(const Request& request, Callback done) {
    auto exchange = std::make_unique<Exchange>(request, std::move(done));
    const std::lock_guard lock(mutex_);
    arrived_.push_back(std::move(exchange));
    curl_multi_wakeup(multi_.get());
  }

  void cancel_all() {
    cancelled_ = true;
    curl_multi_wakeup(multi_.get());
  }

  void stop() {
    thread_.request_stop();
    curl_multi_wakeup(multi_.get());
    thread_.join();
  }

 private:
  void run(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      admit();
      while (cancelled_ && !running_.empty()) {
        finish(running_.begin()->first, CURLE_ABORTED_BY_CALLBACK);
      }
      int count = 0;
      curl_multi_perform(multi_.get(), &count);
      while (const CURLMsg* message = curl_multi_info_read(multi_.get(), &count)) {
        finish(message->easy_handle, message->data.result);
      }
      curl_multi_poll(multi_.get(), nullptr, 0, 60'000, nullptr);
    }
    // A callback may send again, even now.
    while (admit() || !running_.empty()) {
      if (!running_.empty()) {
        finish(running_.begin()->first, CURLE_ABORTED_BY_CALLBACK);
      }
    }
  }

  /// False if nothing had arrived.
  bool admit() {
    std::unique_lock lock(mutex_);
    std::vector<std::unique_ptr<Exchange>> arrived = std::exchange(arrived_, {});
    lock.unlock();
    for (std::unique_ptr<Exchange>& exchange : arrived) {
      CURL* const handle = exchange->handle();
      if (exchange->sendable() && curl_multi_add_handle(multi_.get(), handle) == CURLM_OK) {
        running_.emplace(handle, std::move(exchange));
      } else {
        exchange->finish(CURLE_FAILED_INIT);
      }
    }
    return !arrived.empty();
  }

  void finish(CURL* handle, CURLcode outcome) {
    curl_multi_remove_handle(multi_.get(), handle);
    running_.extract(handle).mapped()->finish(outcome);
  }

  std::unique_ptr<CURLM, CURLMcode (*)(CURLM*)> multi_{curl_multi_init(), curl_multi_cleanup};
  std::atomic<bool> cancelled_ = false;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Exchange>> arrived_;
  std::unordered_map<CURL*, std::unique_ptr<Exchange>> running_;  ///< The thread's alone.
  std::jthread thread_{[this](const std::stop_token& stop) { run(stop); }};
};

std::string_view HttpClient::Response::header(std::string_view name) const {
  const auto found = std::ranges::find(headers, name, &Headers::value_type::first);
  return found == headers.end() ? std::string_view() : found->second;
}

HttpClient::HttpClient() {
  curl_global_init(CURL_GLOBAL_DEFAULT);
  loop_ = std::make_unique<Loop>();
}

HttpClient::~HttpClient() {
  loop_->stop();
}

void HttpClient::send(const Request& request, Callback done) {
  loop_->add(request, std::move(done));
}

void HttpClient::cancel_all() {
  loop_->cancel_all();
}

Millis retry_after(const HttpClient::Response& response, Instant now) {
  const std::string asked(response.header("retry-after"));
  if (const auto seconds = parse_integer(asked)) {
    return std::chrono::seconds(std::clamp<int64_t>(*seconds, 0, INT32_MAX));
  }
  return std::max(Millis(0),
                  Instant(std::chrono::seconds(curl_getdate(asked.c_str(), nullptr))) - now);
}

}  // namespace decant
