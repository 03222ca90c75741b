// One client's connection: HTTP/1.1, and the limits on a request's size and time.
#pragma once

#include <boost/asio/ip/tcp.hpp>
#include <memory>

#include "base/task.hpp"

namespace decant {

class Site;

/// Use it only on its socket's executor, which must be a strand.
class Client {
 public:
  static std::shared_ptr<Client> make(Site& site, boost::asio::ip::tcp::socket socket);
  virtual ~Client() = default;

  /// Call it first. False if the server has no room. A connection that has a place is closed if
  /// it loses that to an address which holds fewer.
  [[nodiscard]] virtual bool take_place() = 0;

  /// Answers requests until the connection ends.
  virtual Task<> converse() = 0;

  /// Answers one request by saying that the server has no room.
  virtual Task<> decline() = 0;

  /// Ends now if it is between requests, and otherwise after the one in hand, for which the
  /// client's time is no longer renewed.
  virtual void wind_down() = 0;
};

}  // namespace decant
