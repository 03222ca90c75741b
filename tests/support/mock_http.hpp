// An HTTP server on a free loopback port that answers with whatever bytes a test gives it.
#pragma once

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <functional>
#include <mutex>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "tests/support/scoped_variable.hpp"

namespace decant {

/// `headers` is whole lines, each ending in CRLF.
inline std::string http_reply(int status, const std::string& body,
                              const std::string& headers = "") {
  return "HTTP/1.1 " + std::to_string(status) +
         " Mock\r\nConnection: close\r\nContent-Length: " + std::to_string(body.size()) + "\r\n" +
         headers + "\r\n" + body;
}

class MockHttp {
 public:
  struct Request {
    std::string method;
    std::string target;
    std::string head;  ///< The request line and the headers, as they were sent.
    std::string body;
  };

  /// Called on a thread for each connection. After an empty answer the server holds the connection
  /// in silence until the client gives up.
  using Answer = std::function<std::string(const Request&)>;

  explicit MockHttp(Answer answer) : answer_(std::move(answer)) {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    if (bind(listener_, generic, size) != 0 || listen(listener_, SOMAXCONN) != 0 ||
        getsockname(listener_, generic, &size) != 0) {
      throw std::runtime_error("the mock server cannot listen");
    }
    port_ = ntohs(address.sin_port);
    acceptor_ = std::thread([this] { accept_all(); });
  }

  ~MockHttp() {
    shutdown(listener_, SHUT_RDWR);
    acceptor_.join();
    close(listener_);
  }

  int port() const { return port_; }
  std::string url(const std::string& path = "") const {
    return "http://127.0.0.1:" + std::to_string(port_) + path;
  }

  std::vector<Request> requests() const {
    const std::lock_guard lock(mutex_);
    return requests_;
  }

 private:
  void accept_all() {
    std::vector<std::pair<int, std::thread>> connections;
    for (int peer = 0; (peer = accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) {
      connections.emplace_back(peer, [this, peer] { serve(peer); });
    }
    for (auto& [peer, thread] : connections) {
      shutdown(peer, SHUT_RDWR);
      thread.join();
      close(peer);
    }
  }

  static bool read_more(int peer, std::string& into) {
    std::array<char, 16384> buffer{};
    const ssize_t count = recv(peer, buffer.data(), buffer.size(), 0);
    into.append(buffer.data(), count > 0 ? count : 0);
    return count > 0;
  }

  void serve(int peer) {
    Request request;
    std::string& head = request.head;
    while (head.find("\r\n\r\n") == std::string::npos) {
      if (!read_more(peer, head)) {
        return;
      }
    }
    request.body = head.substr(head.find("\r\n\r\n") + 4);
    head.resize(head.size() - request.body.size());
    const size_t declared = head.find("Content-Length:");
    const size_t length =
        declared == std::string::npos ? 0 : std::stoul(head.substr(declared + 15));
    while (request.body.size() < length && read_more(peer, request.body)) {
    }
    const size_t space = head.find(' ');
    request.method = head.substr(0, space);
    request.target = head.substr(space + 1, head.find(' ', space + 1) - space - 1);
    {
      const std::lock_guard lock(mutex_);
      requests_.push_back(request);
    }
    if (const std::string reply = answer_(request); !reply.empty()) {
      send(peer, reply.data(), reply.size(), MSG_NOSIGNAL);
      shutdown(peer, SHUT_WR);
    }
  }

  ScopedVariable direct_{"no_proxy", "127.0.0.1,localhost"};
  Answer answer_;
  int listener_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  int port_ = 0;
  mutable std::mutex mutex_;
  std::vector<Request> requests_;
  std::thread acceptor_;
};

}  // namespace decant
