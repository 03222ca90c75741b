// A real application behind a real server, and two ways to be its client.
#pragma once

#include <gmock/gmock.h>

#include "http/server.hpp"
#include "net/http_client.hpp"
#include "tests/support/running.hpp"

namespace decant {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

using Fetched = HttpClient::Response;

Path museum_folder();

class Hosted : public Running {
 public:
  explicit Hosted(const Path& folder, ServerOptions options = {});

  Server& server() { return *server_; }
  const std::string& url() const { return server_->url(); }
  int port() const;
  int64_t count_rows(const std::string& table);

 private:
  std::unique_ptr<Server> server_;
};

/// One of each for the whole program. Tests share them as different visitors.
Hosted& shop();
Hosted& museum();

/// Keeps its cookie, and follows no redirect.
class Browser {
 public:
  explicit Browser(std::string url) : url_(std::move(url)) {}
  explicit Browser(const Hosted& hosted) : Browser(hosted.url()) {}

  Fetched send(const std::string& method, const std::string& target, HttpClient::Headers headers,
               std::string body = {});
  Fetched get(const std::string& target, HttpClient::Headers headers = {});
  Value get_json(const std::string& target);
  Fetched post(const std::string& target, const Record& body, HttpClient::Headers headers = {});
  Fetched post_form(const std::string& body);
  Value utter(const Record& body);
  void sign_in(Hosted& hosted, const std::string& email);

  std::string cookie;  ///< "name=value"

 private:
  std::string url_;
  HttpClient client_;
};

inline Value json_of(const Fetched& fetched) {
  return must(parse_json(fetched.body));
}

/// A connection to a port of this machine, for what a well-mannered client would hide.
class Wire {
 public:
  explicit Wire(int port);
  /// To a socket file.
  explicit Wire(const Path& path);
  ~Wire();
  Wire(const Wire&) = delete;
  Wire& operator=(const Wire&) = delete;

  bool connected() const { return connected_; }
  void send(std::string_view bytes) const;
  void post(const std::string& target, const std::string& json,
            const std::string& cookie = {}) const;
  /// All that has come so far, once it holds `wanted` or the connection ends.
  const std::string& read_until(std::string_view wanted);
  const std::string& read_all() { return read_until("\xFF never sent"); }

 private:
  int socket_;
  bool connected_;
  std::string received_;
};

}  // namespace decant
