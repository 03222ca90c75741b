// Visitors, and the cookies that stand for them.
#pragma once

#include <optional>
#include <string>

#include "db/store.hpp"

namespace decant {

/// A guest, or with an email an account, which any number of cookies may share.
struct Visitor {
  std::string id;
  std::string email;
  std::string head;  ///< The turn that `/` resumes.
  int64_t turns = 0;
  Record known;  ///< The answers that forms remember.
};

/// Cookies are known here only by their hash. The methods that write need the connection to be a
/// Transaction.
class Visitors {
 public:
  explicit Visitors(Connection& connection) : connection_(connection) {}

  Result<std::optional<Visitor>> by_cookie(std::string_view hash, Instant now);
  Result<std::optional<Visitor>> by_id(std::string_view id);
  Result<std::optional<Visitor>> by_email(std::string_view email);

  Result<> add(std::string_view id);
  Result<> remove(std::string_view id);
  Result<> set_email(std::string_view id, std::string_view email);
  Result<> set_known(std::string_view id, const Record& known);

  Result<> add_cookie(std::string_view hash, std::string_view id, Instant expires);
  Result<> remove_cookie(std::string_view hash);
  Result<> expire_cookies(Instant now);

 private:
  Connection& connection_;
};

}  // namespace decant
