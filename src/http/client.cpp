// Beast is slow to compile, so no other file includes it.
#include "http/client.hpp"

#include <fmt/chrono.h>
#include <fmt/core.h>

#include <boost/asio/post.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>

#include "base/text.hpp"
#include "http/body.hpp"
#include "http/body_room.hpp"
#include "http/languages.hpp"
#include "http/panel.hpp"
#include "http/refusals.hpp"
#include "http/routes.hpp"

namespace decant {

namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
using Socket = asio::ip::tcp::socket;
using Parser = beast::http::request_parser<beast::http::string_body>;

constexpr uint32_t kMostHeaderBytes = 16 << 10;
/// An upload has this long for each megabyte, beside the usual patience.
constexpr Millis kPatienceForMegabyte = std::chrono::seconds(20);
constexpr size_t kFirstReadBytes = 1024;
/// For a client that is being turned away.
constexpr Millis kShortPatience = std::chrono::seconds(2);
constexpr Millis kLongestWaitToSendBody = std::chrono::seconds(5);

/// Nothing if the client has gone.
std::optional<HttpRefusal> refusal_of(const beast::error_code& error, uint64_t most_body_bytes) {
  const beast::error_code cut_short = beast::http::error::partial_message;
  if (error == beast::http::error::body_limit) {
    return HttpRefusal{413,
                       {"too_large", fmt::format("the body is over {} bytes", most_body_bytes)}};
  }
  if (error == beast::http::error::header_limit) {
    return HttpRefusal{
        431, {"too_large", fmt::format("the URL and headers are over {} bytes", kMostHeaderBytes)}};
  }
  if (error == asio::error::operation_aborted) {
    return HttpRefusal{408, Error{"too_slow", "the request took too long to arrive"}};
  }
  if (error.category() == cut_short.category() && error != cut_short) {
    return HttpRefusal{400, {"bad_request", "this is not valid HTTP: " + error.message()}};
  }
  return std::nullopt;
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
  } else if ((!response.more || response.length) && response.status != 204 &&
             response.status != 304) {
    head += fmt::format("Content-Length: {}\r\n", response.length.value_or(response.body.size()));
  }
  return head + "\r\n";
}

class SocketClient : public Client, public std::enable_shared_from_this<SocketClient> {
 public:
  SocketClient(Site& site, Socket socket)
      : site_(site), socket_(std::move(socket)), timer_(socket_.get_executor()) {
    beast::error_code gone;
    peer_ = socket_.remote_endpoint(gone).address().to_string();
  }

  bool take_place() override {
    const auto evict = [weak = weak_from_this(), strand = socket_.get_executor()] {
      asio::post(strand, [weak] {
        if (const auto self = weak.lock()) {
          self->cut_off();
        }
      });
    };
    place_ = site_.connections.take(site_.proxies.client_of({.peer = peer_}), evict);
    return place_ != nullptr;
  }

  Task<> converse() override {
    for (bool open = true; open; open = open && !closing_) {
      open = co_await await_request(site_.options.patience);
      if (open) {
        open = co_await serve_one();
      }
    }
    place_.reset();
  }

  Task<> decline() override {
    const bool asked = co_await await_request(kShortPatience);
    if (asked) {
      co_await read_request(kShortPatience);
      const HttpRefusal refusal = no_room();
      co_await part_with(refusal);
    }
  }

  void wind_down() override {
    closing_ = true;
    last_call_ = Deadline(site_.options.patience);
    if (beast::error_code gone; idle_ && socket_.available(gone) == 0) {
      interrupt();
    }
  }

 private:
  /// What the socket is waiting for at the end of that time fails with `operation_aborted`.
  void allow(Millis time) {
    deadline_ = Deadline(time).or_sooner(last_call_);
    timer_.expires_at(deadline_.at());
    timer_.async_wait([weak = weak_from_this()](const beast::error_code& cancelled) {
      if (const auto self = weak.lock(); self && !cancelled && self->deadline_.passed()) {
        self->interrupt();
      }
    });
  }

  void interrupt() {
    beast::error_code gone;
    std::ignore = socket_.cancel(gone);
  }

  void cut_off() {
    closing_ = true;
    beast::error_code gone;
    std::ignore = socket_.close(gone);
    if (on_hang_up_) {
      on_hang_up_();
    }
  }

  /// Whether a request has begun to arrive.
  Task<bool> await_request(Millis patience) {
    if (buffer_.size() == 0) {
      beast::error_code error;
      auto noting = asio::redirect_error(asio::use_awaitable, error);
      allow(patience);
      idle_ = true;
      buffer_.commit(co_await socket_.async_read_some(buffer_.prepare(kFirstReadBytes), noting));
      idle_ = false;
    }
    co_return buffer_.size() > 0;
  }

  /// A body in chunks has no length, so one that is not small is taken to be the largest.
  size_t expected_body_bytes(uint64_t most) const {
    if (!parser_->is_header_done()) {
      return 0;
    }
    const bool small = parser_->get().body().size() <= kFreeBodyBytes;
    return parser_->content_length().value_or(small ? 0 : most);
  }

  /// Leaves a body unread until its address may send so much, which bounds memory as well.
  Task<std::optional<HttpRefusal>> await_leave_to_send(size_t bytes) {
    const std::string client = site_.proxies.client_of(request_head());
    const Deadline give_up(kLongestWaitToSendBody);
    auto excess = site_.rates.admit_body(client, bytes, Deadline::Point::clock::now());
    while (excess && !give_up.passed() && !closing_) {
      Bell silent;
      const Deadline pause(excess->wait);
      co_await silent.wait(pause);
      excess = site_.rates.admit_body(client, bytes, Deadline::Point::clock::now());
    }
    co_return excess ? std::optional(too_often(*excess)) : std::nullopt;
  }

  /// One deadline covers the whole request, so that dripping bytes does not prolong it. False if it
  /// was not read whole; `refusal_` then says why, unless the client has gone.
  Task<bool> read_request(Millis patience) {
    parser_ = std::make_unique<Parser>();
    parser_->header_limit(kMostHeaderBytes);
    parser_->body_limit(UINT64_MAX);  // Until the headers tell who sends it.
    allow(patience);
    beast::error_code error;
    auto noting = asio::redirect_error(asio::use_awaitable, error);
    bool invited = false;
    size_t allowed = kFreeBodyBytes;
    std::optional<BodyRoom> room;
    while (!error && !parser_->is_done()) {
      if (parser_->is_header_done() && !room) {
        const Request head = request_head();
        room = co_await room_for_body(site_, head);
        parser_->body_limit(room->bytes);
        if (parser_->content_length().value_or(0) > room->bytes) {
          error = beast::http::error::body_limit;
          break;
        }
        if (const uint64_t megabytes = parser_->content_length().value_or(room->bytes) >> 20;
            megabytes > 0) {
          patience += kPatienceForMegabyte * megabytes;
          allow(patience);
        }
      }
      if (const size_t expected = room && !room->is_free ? expected_body_bytes(room->bytes) : 0;
          expected > allowed) {
        refusal_ = co_await await_leave_to_send(std::min<size_t>(expected, kMostVisitorsUpload));
        if (refusal_) {
          co_return false;
        }
        allowed = room->bytes;
      }
      if (parser_->is_header_done() && !std::exchange(invited, true) &&
          beast::iequals(parser_->get()[beast::http::field::expect], "100-continue")) {
        co_await write("HTTP/1.1 100 Continue\r\n\r\n");
        allow(patience);
      }
      co_await beast::http::async_read_some(socket_, buffer_, *parser_, noting);
      if (!error && !parser_->is_done() && deadline_.passed()) {
        error = asio::error::operation_aborted;
      }
    }
    refusal_ = error && socket_.is_open() ? refusal_of(error, room ? room->bytes : kMostBodyBytes)
                                          : std::nullopt;
    co_return !error;
  }

  Request request_head() const {
    const Parser::value_type& message = parser_->get();
    Request request{message.method_string(), message.target(), {}, {}, peer_};
    for (const auto& field : message) {
      request.headers.emplace_back(lower(std::string_view(field.name_string())), field.value());
    }
    const auto spec = site_.application.edition().spec;
    take_panel(request, *spec);
    take_language(request, *spec);
    return request;
  }

  /// As much of it as was read.
  Request take_request() {
    Request request = request_head();
    request.body = std::move(parser_->get().body());
    parser_.reset();
    return request;
  }

  /// Apart, so that a stream does not hold its request for as long as it lasts.
  Task<Response> answer() {
    const Request request = take_request();
    co_return co_await respond(site_, request);
  }

  /// Whether the connection can take another request.
  Task<bool> serve_one() {
    const bool whole = co_await read_request(site_.options.patience);
    if (!whole) {
      if (refusal_) {
        co_await part_with(*refusal_);
      }
      co_return false;
    }
    const bool modern = parser_->get().version() >= 11;
    bool keep_alive = parser_->keep_alive();
    const bool head_only = parser_->get().method() == beast::http::verb::head;

    Response response = co_await answer();
    // HTTP/1.0, which nginx speaks by default, has no chunks: closing ends a stream.
    const bool open_ended = response.more && !response.length;
    const bool chunked = open_ended && modern;
    keep_alive = keep_alive && !closing_ && (chunked || !open_ended);
    if (response.on_hang_up) {
      buffer_.shrink_to_fit();
      on_hang_up_ = response.on_hang_up;
      watch_for_hang_up(response.on_hang_up);
    }
    const bool sent = co_await send(response, keep_alive, chunked, head_only);
    if (std::exchange(on_hang_up_, nullptr)) {
      interrupt();
    }
    co_return sent ? keep_alive : false;
  }

  void watch_for_hang_up(const std::function<void()>& tell) {
    socket_.async_wait(Socket::wait_read, [weak = weak_from_this(), tell](beast::error_code error) {
      if (const auto self = weak.lock(); self && !error && self->socket_.available(error) == 0) {
        tell();
      }
    });
  }

  Task<bool> send(Response& response, bool keep_alive, bool chunked, bool head_only) {
    const auto framed = [chunked](const std::string& piece) {
      return chunked ? fmt::format("{:x}\r\n{}\r\n", piece.size(), piece) : piece;
    };
    std::string bytes = head_of(response, keep_alive, chunked);
    if (!head_only && !response.body.empty()) {
      bytes += framed(response.body);
    }
    response.headers = Headers();
    bool sent = co_await write(bytes);
    uint64_t length = response.body.size();
    for (bool more = response.more && !head_only; sent && more;) {
      std::string().swap(bytes);
      const std::string piece = co_await response.more();
      more = !piece.empty();
      length += piece.size();
      bytes = framed(piece);
      sent = co_await write(bytes);
      // Only closing can tell the client that a body has ended short of its length.
      sent = sent && (more || length == response.length.value_or(length));
    }
    co_return sent;
  }

  /// The deadline is renewed with each step, so that a slow line can still take a large file.
  Task<bool> write(std::string_view bytes) {
    beast::error_code error;
    auto noting = asio::redirect_error(asio::use_awaitable, error);
    while (!error && !bytes.empty()) {
      allow(site_.options.patience);
      bytes.remove_prefix(co_await socket_.async_write_some(asio::buffer(bytes), noting));
      if (deadline_.passed()) {
        break;
      }
    }
    timer_.cancel();
    co_return bytes.empty();
  }

  /// Closing with bytes unread would reset the connection, and the client would lose the reason.
  Task<> part_with(const HttpRefusal& refusal) {
    const Request request = take_request();
    Response response = co_await respond(site_, request, refusal);
    co_await send(response, false, false, request.method == "HEAD");
    beast::error_code error;
    auto noting = asio::redirect_error(asio::use_awaitable, error);
    std::ignore = socket_.shutdown(Socket::shutdown_send, error);
    allow(kShortPatience);
    while (!error && !deadline_.passed()) {
      co_await socket_.async_read_some(buffer_.prepare(kMostHeaderBytes), noting);
    }
  }

  Site& site_;
  Socket socket_;
  std::string peer_;
  asio::steady_timer timer_;
  Deadline deadline_;
  Deadline last_call_;
  beast::flat_buffer buffer_;
  std::unique_ptr<Parser> parser_;  ///< Set while a request is read.
  std::optional<HttpRefusal> refusal_;
  std::shared_ptr<void> place_;
  std::function<void()> on_hang_up_;  ///< Set while a stream with no end of its own is sent.
  bool idle_ = false;
  bool closing_ = false;
};

}  // namespace

std::shared_ptr<Client> Client::make(Site& site, Socket socket) {
  return std::make_shared<SocketClient>(site, std::move(socket));
}

}  // namespace decant
