#include "tests/http/served.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <future>

#include "net/url.hpp"

namespace decant {

namespace {

template <class Address>
bool connect_to(int socket, const Address& address) {
  const timeval patience{.tv_sec = 30};
  setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  return connect(socket, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
}

}  // namespace

Path museum_folder() {
  return Path(DECANT_SOURCE_DIR) / "tests/support/museum";
}

Hosted::Hosted(const Path& folder, ServerOptions options) : Running(folder) {
  options.port = 0;
  server_ = must(Server::start(**this, options));
}

int Hosted::port() const {
  return must(origin_of(url())).port;
}

int64_t Hosted::count_rows(const std::string& table) {
  return query("SELECT count(*) FROM " + table).at("0").integer();
}

Hosted& shop() {
  static Hosted hosted(shop_folder());
  return hosted;
}

Hosted& museum() {
  static Hosted hosted(museum_folder());
  return hosted;
}

Fetched Browser::send(const std::string& method, const std::string& target,
                      HttpClient::Headers headers, std::string body) {
  if (!cookie.empty()) {
    headers.emplace_back("Cookie", "other=1; " + cookie);
  }
  std::promise<Result<Fetched>> promise;
  client_.send({method, url_ + target, std::move(headers), std::move(body),
                Deadline(std::chrono::seconds(60)), size_t{16} << 20},
               [&](Result<Fetched> result) { promise.set_value(std::move(result)); });
  Fetched fetched = must(promise.get_future().get());
  if (const std::string_view given = fetched.header("set-cookie"); !given.empty()) {
    cookie = given.substr(0, given.find(';'));
  }
  return fetched;
}

Fetched Browser::get(const std::string& target, HttpClient::Headers headers) {
  return send("GET", target, std::move(headers));
}

Value Browser::get_json(const std::string& target) {
  return json_of(get(target, {{"Accept", "application/json"}}));
}

Fetched Browser::post(const std::string& target, const Record& body, HttpClient::Headers headers) {
  headers.emplace_back("Content-Type", "application/json");
  return send("POST", target, std::move(headers), to_json(body));
}

Fetched Browser::post_form(const std::string& body) {
  return send("POST", "/-/utter",
              {{"Content-Type", "application/x-www-form-urlencoded"}, {"Accept", "text/html"}},
              body);
}

Value Browser::utter(const Record& body) {
  return json_of(post("/-/utter", body));
}

void Browser::sign_in(Hosted& hosted, const std::string& email) {
  utter({{"shape", "signIn"}, {"args", Record{{"email", email}}}});
  std::string mail = hosted.mailbox().back().text;
  utter({{"text", mask_digits(mail, kCodeLength)}});
}

Wire::Wire(int port)
    : socket_(socket(AF_INET, SOCK_STREAM, 0)),
      connected_(connect_to(socket_, sockaddr_in{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}})) {
}

Wire::Wire(const Path& path) : socket_(socket(AF_UNIX, SOCK_STREAM, 0)) {
  sockaddr_un address{AF_UNIX};
  path.string().copy(address.sun_path, sizeof address.sun_path - 1);
  connected_ = connect_to(socket_, address);
}

Wire::~Wire() {
  close(socket_);
}

void Wire::send(std::string_view bytes) const {
  ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
}

void Wire::post(const std::string& target, const std::string& json,
                const std::string& cookie) const {
  send(
      fmt::format("POST {} HTTP/1.1\r\nHost: a\r\nConnection: close\r\nCookie: {}\r\n"
                  "Content-Type: application/json\r\nContent-Length: {}\r\n\r\n{}",
                  target, cookie, json.size(), json));
}

const std::string& Wire::read_until(std::string_view wanted) {
  std::array<char, 4096> piece{};
  while (received_.find(wanted) == std::string::npos) {
    const ssize_t size = recv(socket_, piece.data(), piece.size(), 0);
    if (size < 0 && errno == EAGAIN) {
      throw std::runtime_error("the server went quiet after: " + received_);
    }
    if (size <= 0) {
      break;
    }
    received_.append(piece.data(), size);
  }
  return received_;
}

}  // namespace decant
