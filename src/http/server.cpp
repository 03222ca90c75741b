// The listening socket, its threads, and the limit on connections.
#include "http/server.hpp"

#include <fmt/core.h>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/strand.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <map>
#include <thread>

#include "base/log.hpp"
#include "base/text.hpp"
#include "http/client.hpp"
#include "http/site.hpp"
#include "net/url.hpp"

namespace decant {

namespace {

namespace asio = boost::asio;
using Tcp = asio::ip::tcp;

void log_escaped(const std::exception_ptr& failure) try {
  if (failure) {
    std::rethrow_exception(failure);
  }
} catch (const std::exception& exception) {
  log_error("connection_failed", {{"reason", exception.what()}});
}

Result<std::string> public_origin(const std::string& url) {
  const Result<std::string> origin = spelled_origin(url);
  return origin ? origin
                : Error{"bad_public_url",
                        "--public-url must be a scheme and a host with no path, like "
                        "https://shop.example"};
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
      for (const auto& [client, strand] : clients_) {
        asio::post(strand, [held = client] { held->wind_down(); });
      }
    });
    site_->audience.dismiss();
    threads_.clear();
  }

  std::string url;

 private:
  Task<> accept_all() {
    while (acceptor_.is_open()) {
      boost::system::error_code error;
      auto noting = asio::redirect_error(asio::use_awaitable, error);
      Tcp::socket socket(asio::make_strand(context_));
      co_await acceptor_.async_accept(socket, noting);
      if (!error && acceptor_.is_open()) {
        std::ignore = socket.set_option(Tcp::no_delay(true), error);
        admit(std::move(socket));
      } else if (acceptor_.is_open()) {
        // Most likely out of file descriptors, which trying again at once would not mend.
        log_warning("cannot_accept", {{"reason", error.message()}});
        Bell silent;
        const Deadline pause(Millis(250));
        co_await silent.wait(pause);
      }
    }
  }

  void admit(Tcp::socket socket) {
    const asio::any_io_executor strand = socket.get_executor();
    const std::shared_ptr<Client> client = Client::make(*site_, std::move(socket));
    const bool welcome = client->take_place();
    if (!welcome && declining_ == kMostDeclining) {
      // Leaving it in the system's backlog would keep everyone behind it out too.
      return;
    }
    clients_.emplace(client, strand);
    declining_ += welcome ? 0 : 1;
    site_->metrics.count_connections(1);
    const auto forget = [this, client, welcome] {
      clients_.erase(client);
      declining_ -= welcome ? 0 : 1;
      site_->metrics.count_connections(-1);
    };
    asio::co_spawn(strand, welcome ? client->converse() : client->decline(),
                   [this, forget](const std::exception_ptr& failure) {
                     log_escaped(failure);
                     asio::post(acceptor_.get_executor(), forget);
                   });
  }

  std::unique_ptr<Site> site_;
  asio::io_context context_;
  Tcp::acceptor acceptor_{asio::make_strand(context_)};
  /// Each with its own strand. These two are used only on the acceptor's.
  std::map<std::shared_ptr<Client>, asio::any_io_executor> clients_;
  size_t declining_ = 0;
  std::vector<std::jthread> threads_;
};

Result<std::unique_ptr<Server>> Server::start(Application& application, ServerOptions options) {
  const std::string given =
      options.public_url.empty() ? "" : TRY(public_origin(options.public_url));
  Proxies proxies = TRY(Proxies::parse(options.trusted_proxies));
  const std::shared_ptr<const Spec> spec = application.edition().spec;
  Templates templates = TRY(load_templates(*spec));
  auto listener = std::make_unique<Listener>();
  TRY(listener->bind(options));
  if (const auto bound = origin_of(listener->url); given.empty() && bound && !bound->loopback()) {
    log_warning("no_public_url", {{"fix", "pass --public-url, so that links name the real site"}});
  }
  const std::string origin = given.empty() ? listener->url : given;
  application.set_url(origin);
  listener->run(std::make_unique<Site>(application, std::move(options), origin, std::move(proxies),
                                       spec, std::move(templates)));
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
