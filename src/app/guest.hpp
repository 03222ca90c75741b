// One visitor who talks to an application in process, as a browser would over HTTP.
#pragma once

#include "app/application.hpp"
#include "pour/pour.hpp"

namespace decant {

/// Its methods block. A copy is another tab of the same browser.
class Guest {
 public:
  /// `client` is the network address that they speak from, if any.
  explicit Guest(Application& application, std::string client = {})
      : application_(&application), client_(std::move(client)) {}

  /// Takes a body of `POST /-/utter`.
  Result<Reply> utter(const Value& body);
  /// The errors are `not_found`, and `moved` with the new path as its message.
  Result<Reply> open(const std::string& address);

  const std::string& cookie() const { return cookie_; }

 private:
  Application* application_;
  std::string client_;
  std::string cookie_;
};

}  // namespace decant
