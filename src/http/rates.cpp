#include "http/rates.hpp"

#include <algorithm>

namespace decant {

namespace {

/// Half a megabyte for each ledger.
constexpr size_t kShelves = 8192;
constexpr uint32_t kVisitorsAtFullRate = 10;

}  // namespace

Rates::Ledger::Ledger(uint32_t per_second)
    : cost(std::chrono::nanoseconds(std::chrono::seconds(1)) / std::max(per_second, 1U)),
      shelves(per_second == 0 ? 0 : kShelves) {}

Rates::Account& Rates::Ledger::place_of(size_t key) {
  auto& shelf = shelves[key % shelves.size()];
  const auto own = std::ranges::find(shelf, key, &Account::key);
  return own != shelf.end() ? *own : *std::ranges::min_element(shelf, {}, &Account::clear_at);
}

Rates::Account Rates::Ledger::charged(std::string_view name, Deadline::Point now) {
  const size_t key = std::hash<std::string_view>()(name);
  const Account& held = place_of(key);
  return {key, (held.key == key ? std::max(held.clear_at, now) : now) + cost};
}

Rates::Rates(uint32_t per_second)
    : addresses_(per_second),
      visitors_((per_second + kVisitorsAtFullRate - 1) / kVisitorsAtFullRate) {}

std::optional<Rates::Excess> Rates::admit(std::string_view address, std::string_view cookie,
                                          Deadline::Point now) {
  if (addresses_.shelves.empty()) {
    return std::nullopt;
  }
  const std::scoped_lock lock(mutex_);
  const Account of_address = addresses_.charged(address, now);
  const Account of_visitor = cookie.empty() ? Account() : visitors_.charged(cookie, now);
  const Deadline::Point clear_at = std::max(of_address.clear_at, of_visitor.clear_at);
  if (clear_at > now + kBurst) {
    return Excess{of_visitor.clear_at > of_address.clear_at,
                  std::chrono::ceil<std::chrono::seconds>(clear_at - now - kBurst)};
  }
  addresses_.place_of(of_address.key) = of_address;
  if (!cookie.empty()) {
    visitors_.place_of(of_visitor.key) = of_visitor;
  }
  return std::nullopt;
}

}  // namespace decant
