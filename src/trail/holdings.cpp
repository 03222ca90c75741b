#include "trail/holdings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/calendar.hpp"

namespace decant {

Result<> Holdings::add(const Holding& holding) {
  TRY(transaction_.execute(
      R"(INSERT INTO holdings (holder, taken, pool, visitor, client, units, worth, expires)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
         ON CONFLICT (holder, taken, pool, visitor) DO UPDATE
         SET units = holdings.units + excluded.units, worth = excluded.worth,
             expires = excluded.expires)",
      {holding.holder, holding.taken, holding.pool, holding.visitor, holding.client, holding.units,
       holding.value, unix_ms(holding.expires)}));
  return {};
}

Result<bool> Holdings::empty() {
  return TRY(transaction_.query("SELECT 1 FROM holdings LIMIT 1")).empty();
}

Result<bool> Holdings::has_holder(std::string_view holder) {
  return !TRY(transaction_.query("SELECT 1 FROM holdings WHERE holder = $1 LIMIT 1", {holder}))
              .empty();
}

Result<int64_t> Holdings::units_for(std::string_view holder) {
  return TRY(transaction_.query(
      "SELECT CAST(coalesce(sum(units), 0) AS BIGINT) FROM holdings WHERE holder = $1",
      {holder}))[0][0]
      .integer();
}

Result<bool> Holdings::give_back(const Holding& holding) {
  const int64_t changed = TRY(transaction_.execute(
      R"(UPDATE holdings SET units = units - $5
         WHERE holder = $1 AND taken = $2 AND pool = $3 AND (holder <> '' OR visitor = $4))",
      {holding.holder, holding.taken, holding.pool, holding.visitor, holding.units}));
  TRY(transaction_.execute("DELETE FROM holdings WHERE taken = $1 AND units <= 0",
                           {holding.taken}));
  return changed > 0;
}

Result<> Holdings::release_row(std::string_view row) {
  TRY(transaction_.execute("DELETE FROM holdings WHERE holder = $1 OR taken = $1", {row}));
  return {};
}

Result<> Holdings::release_visitor(std::string_view visitor) {
  TRY(transaction_.execute(
      R"(DELETE FROM holdings WHERE visitor = $1
         OR holder IN (SELECT holder FROM holdings WHERE visitor = $1 AND holder <> ''))",
      {visitor}));
  return {};
}

Result<> Holdings::expire(Instant now) {
  TRY(transaction_.execute("DELETE FROM holdings WHERE expires <= $1", {unix_ms(now)}));
  return {};
}

Result<Holdings::Sums> Holdings::sums_by(std::string_view column, std::string_view key,
                                         Instant now) {
  const std::string sql = fmt::format(
      R"(SELECT CAST(sum(units) AS BIGINT), sum(worth), count(CASE WHEN units = 0 THEN 1 END)
         FROM holdings WHERE {} = $1 AND expires > $2 GROUP BY pool)",
      column);
  Sums sums;
  for (const Array& row : TRY(transaction_.query(sql, {key, unix_ms(now)}))) {
    sums.units += row[0].integer();
    sums.value += row[1].number();
    sums.orders += row[2].integer();
    sums.most_orders = std::max(sums.most_orders, row[2].integer());
  }
  return sums;
}

Result<Holdings::Sums> Holdings::of_visitor(std::string_view visitor, Instant now) {
  return sums_by("visitor", visitor, now);
}

Result<Holdings::Sums> Holdings::of_client(std::string_view client, Instant now) {
  return sums_by("client", client, now);
}

Result<int64_t> Holdings::units_from(std::string_view pool, std::string_view row, Instant now) {
  return TRY(transaction_.query(R"(SELECT CAST(coalesce(sum(units), 0) AS BIGINT) FROM holdings
                                   WHERE pool = $1 AND (taken = $2 OR $2 = '') AND expires > $3)",
                                {pool, row, unix_ms(now)}))[0][0]
      .integer();
}

}  // namespace decant
