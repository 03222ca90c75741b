// Sockets and HTTP/1.1. Beast is slow to compile, so no other file includes it.
#include "http/server.hpp"

#include <fmt/chrono.h>
#include <fmt/core.h>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/strand.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <set>
#include <thread>

#include "base/log.hpp"
#include "base/text.hpp"
#include "http/negotiation.hpp"
#include "http/routes.hpp"
#include "net/url.hpp"

namespace decant {

namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
using Tcp = asio::ip::tcp;
using Parser = beast::http::request_parser<beast::http::string_body>;

constexpr uint32_t kMostHeaderBytes = 16 << 10;
constexpr uint64_t kMostBodyBytes = 256 << 10;

void log_escaped(const std::exception_ptr& failure) try {
  if (failure) {
    std::rethrow_exception(failure);
  }
} catch (const std::exception& exception) {
  log_error("connection_failed", {{"reason", exception.what()}});
}

Request request_of(Parser::value_type message) {
  Request request{message.method_string(), message.target(), {}, std::move(message.body())};
  for (const auto& field : message) {
    request.headers.emplace_back(lower(std::string_view(field.name_string())), field.value());
  }
  return request;
}

Response refusal_of(const beast::error_code& error) {
  if (error == beast::http::error::body_limit) {
    return error_response(413,
                          {"too_large", fmt::format("the body is over {} bytes", kMostBodyBytes)});
  }
  if (error == beast::http::error::header_limit) {
    return error_response(
        431, {"too_large", fmt::format("the URL and headers are over {} bytes", kMostHeaderBytes)});
  }
  return error_response(400, {"bad_request", "this is not valid HTTP: " + error.message()});
}

std::string head_of(const Response& response, bool keep_alive, bool chunked) {
  const auto status = static_cast<beast::http::status>(response.status);
  std::string head =
      fmt::format("HTTP/1.1 {} {}\r\nDate: {:%a, %d %b %Y %T} GMT\r\nConnection: {}\r\n",
                  response.status, std::string_view(obsolete_reason(status)),
                  fmt::gmtime(std::time(nullptr)), keep_alive ? "keep-alive" : "close");
  for (const auto& [name, value] : response.headers) {
    head.append(name).append(": ").append(value).append("\r\n");
  }
  if (chunked) {
    head += "Transfer-Encoding: chunked\r\n";
  } else if (!response.more && response.status != 204 && response.status != 304) {
    head += fmt::format("Content-Length: {}\r\n", response.body.size());
  }
  return head + "\r\n";
}

/// One client's connection. All but `executor` runs on its strand.
class Client {
 public:
  Client(Site& site, Tcp::socket socket) : site_(site), stream_(std::move(socket)) {}

  auto executor() { return stream_.get_executor(); }

  Task<> converse() {
    bool open = true;
    while (open && !closing_) {
      open = co_await serve_one();
    }
  }

  /// Ends now if it is between requests, and otherwise after the one in hand.
  void wind_down() {
    closing_ = true;
    if (parser_ && !parser_->got_some()) {
      stream_.close();
    }
  }

 private:
  /// Whether the connection can take another request.
  Task<bool> serve_one() {
    const beast::error_code error = co_await read_request();
    if (error) {
      const beast::error_code cut_short = beast::http::error::partial_message;
      if (parser_->got_some() && error.category() == cut_short.category() && error != cut_short) {
        co_await turn_away(error);
      }
      co_return false;
    }
    const bool modern = parser_->get().version() >= 11;
    bool keep_alive = parser_->keep_alive();
    const Request request = request_of(parser_->release());
    parser_.reset();

    Response response = co_await respond(site_, request);
    // HTTP/1.0, which nginx speaks by default, has no chunks: closing ends a stream.
    const bool chunked = response.more && modern;
    keep_alive = keep_alive && !closing_ && (chunked || !response.more);
    const bool sent = co_await send(response, keep_alive, chunked, request.method == "HEAD");
    co_return sent&& keep_alive;
  }

  /// One deadline covers the whole request, so that dripping bytes does not prolong it.
  Task<beast::error_code> read_request() {
    parser_.emplace();
    parser_->header_limit(kMostHeaderBytes);
    parser_->body_limit(kMostBodyBytes);
    stream_.expires_after(site_.options.patience);
    beast::error_code error;
    auto noting = asio::redirect_error(asio::use_awaitable, error);
    bool invited = false;
    while (!error && !parser_->is_done()) {
      if (parser_->is_header_done() && !std::exchange(invited, true) &&
          beast::iequals(parser_->get()[beast::http::field::expect], "100-continue")) {
        co_await write("HTTP/1.1 100 Continue\r\n\r\n");
      }
      co_await beast::http::async_read_some(stream_, buffer_, *parser_, noting);
    }
    co_return error;
  }

  Task<bool> send(const Response& response, bool keep_alive, bool chunked, bool head_only) {
    const auto framed = [chunked](const std::string& piece) {
      return chunked ? fmt::format("{:x}\r\n{}\r\n", piece.size(), piece) : piece;
    };
    std::string bytes = head_of(response, keep_alive, chunked);
    if (!head_only && !response.body.empty()) {
      bytes += framed(response.body);
    }
    bool sent = co_await write(bytes);
    for (bool more = response.more && !head_only; sent && more;) {
      const std::string piece = co_await response.more();
      more = !piece.empty();
      bytes = framed(piece);
      sent = co_await write(bytes);
    }
    co_return sent;
  }

  /// The deadline is renewed with each step, so that a slow line can still take a large file.
  Task<bool> write(std::string_view bytes) {
    beast::error_code error;
    auto noting = asio::redirect_error(asio::use_awaitable, error);
    while (!error && !bytes.empty()) {
      stream_.expires_after(site_.options.patience);
      bytes.remove_prefix(co_await stream_.async_write_some(asio::buffer(bytes), noting));
    }
    co_return !error;
  }

  /// Closing with bytes unread would reset the connection, and the client would lose the reason.
  Task<> turn_away(beast::error_code cause) {
    Response response = refusal_of(cause);
    finish_response({}, response);
    site_.metrics.count_request("", response.status, 0);
    co_await send(response, false, false, false);
    beast::error_code error;
    auto noting = asio::redirect_error(asio::use_awaitable, error);
    std::ignore = stream_.socket().shutdown(Tcp::socket::shutdown_send, error);
    stream_.expires_after(std::chrono::seconds(2));
    while (!error) {
      co_await stream_.async_read_some(buffer_.prepare(kMostHeaderBytes), noting);
    }
  }

  Site& site_;
  beast::tcp_stream stream_;
  beast::flat_buffer buffer_;
  std::optional<Parser> parser_;  ///< Set while a request is awaited or read.
  bool closing_ = false;
};

/// As a browser would spell it in an Origin header.
Result<std::string> public_origin(const std::string& url) {
  const Result<UrlOrigin> origin = origin_of(url);
  const size_t end = std::min(url.find_first_of("/?#", url.find("://") + 3), url.size());
  if (!origin || origin->has_credentials || !has(Strings{"http", "https"}, origin->scheme) ||
      !has(Strings{"", "/"}, url.substr(end))) {
    return Error{
        "bad_public_url",
        "--public-url must be a scheme and a host with no path, like https://shop.example"};
  }
  const bool usual = origin->port == (origin->scheme == "https" ? 443 : 80);
  return fmt::format("{}://{}{}", origin->scheme, origin->host,
                     usual ? "" : fmt::format(":{}", origin->port));
}

}  // namespace

class Server::Listener {
 public:
  Result<> bind(const ServerOptions& options) try {
    const auto found = Tcp::resolver(context_).resolve(options.host, std::to_string(options.port));
    acceptor_ = Tcp::acceptor(acceptor_.get_executor(), found.begin()->endpoint());
    url = fmt::format(fmt::runtime(has(options.host, ':') ? "http://[{}]:{}" : "http://{}:{}"),
                      options.host, acceptor_.local_endpoint().port());
    return {};
  } catch (const boost::system::system_error& failure) {
    const bool taken = failure.code() == asio::error::address_in_use;
    return Error{"cannot_listen",
                 fmt::format("cannot listen on {}, port {}: {}", options.host, options.port,
                             taken ? "the port is in use; choose another with --port"
                                   : failure.code().message())};
  }

  void run(std::unique_ptr<Site> site) {
    site_ = std::move(site);
    asio::co_spawn(acceptor_.get_executor(), accept_all(), log_escaped);
    const size_t wanted = site_->options.threads;
    while (threads_.size() <
           std::max<size_t>(1, wanted ? wanted : std::thread::hardware_concurrency())) {
      threads_.emplace_back([this] { context_.run(); });
    }
  }

  /// The threads end by themselves, once no connection or turn is left.
  void stop() {
    if (threads_.empty()) {
      return;
    }
    asio::post(acceptor_.get_executor(), [this] {
      acceptor_.close();
      for (const auto& client : clients_) {
        asio::post(client->executor(), [client] { client->wind_down(); });
      }
    });
    site_->audience.dismiss();
    threads_.clear();
  }

  std::string url;

 private:
  Task<> accept_all() {
    while (acceptor_.is_open()) {
      beast::error_code error;
      auto noting = asio::redirect_error(asio::use_awaitable, error);
      Tcp::socket socket(asio::make_strand(context_));
      co_await acceptor_.async_accept(socket, noting);
      if (!error && acceptor_.is_open()) {
        std::ignore = socket.set_option(Tcp::no_delay(true), error);
        admit(std::make_shared<Client>(*site_, std::move(socket)));
      } else if (acceptor_.is_open()) {
        // Most likely out of file descriptors, which trying again at once would not mend.
        log_warning("cannot_accept", {{"reason", error.message()}});
        Bell silent;
        const Deadline pause(Millis(250));
        co_await silent.wait(pause);
      }
    }
  }

  void admit(const std::shared_ptr<Client>& client) {
    clients_.insert(client);
    site_->metrics.count_connections(1);
    asio::co_spawn(client->executor(), client->converse(),
                   [=, this](const std::exception_ptr& failure) {
                     log_escaped(failure);
                     site_->metrics.count_connections(-1);
                     asio::post(acceptor_.get_executor(), [=, this] { clients_.erase(client); });
                   });
  }

  std::unique_ptr<Site> site_;
  asio::io_context context_;
  Tcp::acceptor acceptor_{asio::make_strand(context_)};
  std::set<std::shared_ptr<Client>> clients_;  ///< Only on the acceptor's strand.
  std::vector<std::jthread> threads_;
};

Result<std::unique_ptr<Server>> Server::start(Application& application, ServerOptions options) {
  const std::string given =
      options.public_url.empty() ? "" : TRY(public_origin(options.public_url));
  const std::shared_ptr<const Spec> spec = application.snapshot().spec;
  Templates templates = TRY(load_templates(*spec));
  auto listener = std::make_unique<Listener>();
  TRY(listener->bind(options));
  if (const auto bound = origin_of(listener->url); given.empty() && bound && !bound->loopback()) {
    log_warning("no_public_url", {{"fix", "pass --public-url, so that links name the real site"}});
  }
  const std::string origin = given.empty() ? listener->url : given;
  application.set_url(origin);
  listener->run(
      std::make_unique<Site>(application, std::move(options), origin, spec, std::move(templates)));
  return std::unique_ptr<Server>(new Server(std::move(listener)));
}

Server::Server(std::unique_ptr<Listener> listener) : listener_(std::move(listener)) {}

Server::~Server() {
  stop();
}

const std::string& Server::url() const {
  return listener_->url;
}

void Server::stop() {
  listener_->stop();
}

}  // namespace decant
