#include "http/rates.hpp"

#include <algorithm>

namespace decant {

namespace {

/// Half a megabyte for each ledger.
constexpr size_t kBuckets = 8192;
constexpr uint32_t kVisitorsAtFullRate = 10;
constexpr int64_t kSecondsOfRequestsAtOnce = 10;

/// 16 MiB at once.
constexpr uint64_t kBodyBytesEachSecond = 256 << 10;
constexpr int64_t kSecondsOfBodiesAtOnce = 64;

/// 32 MiB at once, and 675 MiB in a day.
constexpr uint64_t kStoredBytesEachSecond = 8 << 10;
constexpr int64_t kSecondsOfStorageAtOnce = 4096;

uint64_t in_proportion(uint64_t usual, uint32_t rate) {
  return rate == 0 ? 0 : usual * std::max(rate, kUsualRate) / kUsualRate;
}

}  // namespace

Rates::Ledger::Ledger(uint64_t per_second, int64_t seconds_at_once)
    : cost(std::chrono::nanoseconds(std::chrono::seconds(1)) /
           std::max<int64_t>(static_cast<int64_t>(per_second), 1)),
      burst(seconds_at_once),
      buckets(per_second == 0 ? 0 : kBuckets) {}

Rates::Account& Rates::Ledger::place_of(size_t key) {
  auto& bucket = buckets[key % buckets.size()];
  const auto own = std::ranges::find(bucket, key, &Account::key);
  return own != bucket.end() ? *own : *std::ranges::min_element(bucket, {}, &Account::clear_at);
}

Rates::Account Rates::Ledger::charged(std::string_view name, size_t amount, Deadline::Point now) {
  const size_t key = std::hash<std::string_view>()(name);
  const Account& held = place_of(key);
  const Deadline::Point from = held.key == key ? std::max(held.clear_at, now) : now;
  return {key, from + cost * static_cast<int64_t>(amount)};
}

std::optional<Rates::Excess> Rates::Ledger::excess_of(const Account& account,
                                                      Deadline::Point now) const {
  if (account.clear_at <= now + burst) {
    return std::nullopt;
  }
  return Excess{false, std::chrono::ceil<std::chrono::seconds>(account.clear_at - now - burst)};
}

Rates::Rates(uint32_t per_second)
    : lifted_(per_second == 0),
      addresses_(per_second, kSecondsOfRequestsAtOnce),
      visitors_((per_second + kVisitorsAtFullRate - 1) / kVisitorsAtFullRate,
                kSecondsOfRequestsAtOnce),
      bodies_(in_proportion(kBodyBytesEachSecond, per_second), kSecondsOfBodiesAtOnce),
      stored_(in_proportion(kStoredBytesEachSecond, per_second), kSecondsOfStorageAtOnce) {}

std::optional<Rates::Excess> Rates::admit(std::string_view address, std::string_view cookie,
                                          Deadline::Point now) {
  if (lifted_) {
    return std::nullopt;
  }
  const std::scoped_lock lock(mutex_);
  const Account of_address = addresses_.charged(address, 1, now);
  const Account of_visitor = cookie.empty() ? Account() : visitors_.charged(cookie, 1, now);
  const bool visitor_first = of_visitor.clear_at > of_address.clear_at;
  if (const auto excess = visitor_first ? visitors_.excess_of(of_visitor, now)
                                        : addresses_.excess_of(of_address, now)) {
    return Excess{visitor_first, excess->wait};
  }
  addresses_.place_of(of_address.key) = of_address;
  if (!cookie.empty()) {
    visitors_.place_of(of_visitor.key) = of_visitor;
  }
  return std::nullopt;
}

std::optional<Rates::Excess> Rates::admit_body(std::string_view address, size_t bytes,
                                               Deadline::Point now) {
  if (lifted_) {
    return std::nullopt;
  }
  const std::scoped_lock lock(mutex_);
  const Account account = bodies_.charged(address, bytes, now);
  const std::optional<Excess> excess = bodies_.excess_of(account, now);
  if (!excess) {
    bodies_.place_of(account.key) = account;
  }
  return excess;
}

std::optional<Rates::Excess> Rates::check_storage(std::string_view address, Deadline::Point now) {
  if (lifted_) {
    return std::nullopt;
  }
  const std::scoped_lock lock(mutex_);
  return stored_.excess_of(stored_.charged(address, 0, now), now);
}

void Rates::count_stored(std::string_view address, size_t bytes, Deadline::Point now) {
  if (lifted_) {
    return;
  }
  const std::scoped_lock lock(mutex_);
  const Account account = stored_.charged(address, bytes, now);
  stored_.place_of(account.key) = account;
}

}  // namespace decant
