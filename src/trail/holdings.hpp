// What visitors who have proved no email hold at present: orders, their value, and units of stock.
#pragma once

#include <string>
#include <string_view>

#include "db/connection.hpp"

namespace decant {

struct Holding {
  std::string visitor;  ///< Empty, as `client` is then, for a copy of a count that is held already.
  std::string client;   ///< A salted digest of the address.
  std::string holder;   ///< The owned row for which it is held, as "entity id". May be empty.
  /// What is held: `holder` itself for an order, and else a row that nobody owns.
  std::string taken;
  std::string pool;   ///< The entity of an order, or the stock that the units come from.
  int64_t units = 0;  ///< Zero for an order.
  double value = 0;   ///< Of an order.
  Instant expires;
};

/// Sums count only what has not expired.
class Holdings {
 public:
  struct Sums {
    int64_t units = 0;
    double value = 0;
    int64_t orders = 0;
    int64_t most_orders = 0;  ///< Of any one entity.
  };

  explicit Holdings(Transaction& transaction) : transaction_(transaction) {}

  /// Units add to those that the holder has from that row and pool. An order replaces itself.
  Result<> add(const Holding& holding);
  Result<bool> empty();
  /// Whether anything is held for this owned row.
  Result<bool> has_holder(std::string_view holder);
  Result<int64_t> units_for(std::string_view holder);
  /// Lessens the units that the holder has from that row and pool. False if it has none.
  Result<bool> give_back(const Holding& holding);

  /// Ends all that is held for this row, or of it.
  Result<> release_row(std::string_view row);
  Result<> release_visitor(std::string_view visitor);
  Result<> expire(Instant now);

  Result<Sums> of_visitor(std::string_view visitor, Instant now);
  Result<Sums> of_client(std::string_view client, Instant now);
  /// Everyone's, from one row of the pool or, with no row, from all of it.
  Result<int64_t> units_from(std::string_view pool, std::string_view row, Instant now);

 private:
  Result<Sums> sums_by(std::string_view column, std::string_view key, Instant now);

  Transaction& transaction_;
};

}  // namespace decant
