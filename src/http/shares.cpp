#include "http/shares.hpp"

#include <algorithm>
#include <utility>

namespace decant {

namespace {

constexpr Shares::Seconds kMostAhead{1.0};
constexpr Shares::Seconds kDeposit{0.005};
constexpr Shares::Seconds kDepositForByte{0.2e-6};
/// People pause between turns, and should not meet a full machine each time that they return.
constexpr Millis kCompanyLasts = std::chrono::seconds(30);
/// For an address that is past its share and alone: what the next visitor may find ahead of them.
constexpr size_t kMostRunningAlone = 32;
constexpr Millis kBetweenAsks{250};
/// Requests that cost less than this part of a core, for this long, are waiting for something else.
constexpr double kIdlePart = 0.05;
constexpr Millis kIdleSpell{25};
/// On a busy server even those seem to work, so a few more may start, each once so many of others'
/// requests have, or after a long time.
constexpr size_t kAlwaysRunning = 4;
constexpr uint64_t kStartsOfBusyServer = 50;
constexpr Millis kLongSpell = std::chrono::seconds(2);

}  // namespace

Shares::Seconds Shares::deposit_for(size_t body_bytes) {
  return kDeposit + kDepositForByte * static_cast<double>(body_bytes);
}

void Shares::note_arrival(const std::string& address, Deadline::Point now) {
  if (address != latest_.address) {
    latest_other_ = latest_;
    latest_.address = address;
  }
  latest_.at = now;
}

bool Shares::has_company(const std::string& address, Deadline::Point now) const {
  return (address == latest_.address ? latest_other_ : latest_).at > now - kCompanyLasts;
}

Shares::Account& Shares::settled(const std::string& address, Moment moment) {
  if (running_ > 0) {
    level_ += (moment.used - used_) / static_cast<double>(running_);
  }
  used_ = moment.used;
  Account& account = accounts_[address];
  const Seconds spent = (level_ - account.level) * static_cast<double>(account.running);
  const Seconds paid = Seconds(moment.now - account.at) * cores_;
  // What it used of a machine that nobody else wanted is not held against it later.
  const Seconds most =
      has_company(address, moment.now) ? Seconds::max() : std::max(account.debt, kMostAhead * 1.25);
  account.debt = std::clamp(account.debt + spent - paid, Seconds(), most);
  account.spent_lately += spent;
  account.level = level_;
  account.at = moment.now;
  return account;
}

bool Shares::may_run_another(Account& account, Deadline::Point now) const {
  const auto running = static_cast<double>(account.running);
  if (running < 2 * cores_) {
    return true;
  }
  // Large bodies that wait are waiting for the disk, which everyone needs.
  if (account.deposits > 2 * kDeposit * running) {
    return false;
  }
  const bool overtaken = starts_ - account.starts >= kStartsOfBusyServer;
  if (account.running < kAlwaysRunning && (overtaken || now >= account.last_start + kLongSpell)) {
    return true;
  }
  if (now < account.lately + kIdleSpell) {
    return false;
  }
  const Seconds spell = now - std::exchange(account.lately, now);
  return std::exchange(account.spent_lately, Seconds()) < spell * kIdlePart;
}

Millis Shares::wait_for(const std::string& address, Moment moment) {
  Account& account = settled(address, moment);
  if (!has_company(address, moment.now)) {
    const bool room =
        account.running < kMostRunningAlone || account.debt + account.deposits < kMostAhead;
    return room ? Millis(0) : kBetweenAsks;
  }
  const Seconds over = account.debt + account.deposits - kMostAhead;
  if (over < Seconds()) {
    return may_run_another(account, moment.now) ? Millis(0) : kIdleSpell;
  }
  return std::clamp(std::chrono::ceil<Millis>(over / cores_), Millis(1), kBetweenAsks);
}

void Shares::start(const std::string& address, Seconds deposit, Moment moment) {
  Account& account = settled(address, moment);
  account.deposits += deposit;
  account.starts = ++starts_;
  account.last_start = account.lately = moment.now;
  account.spent_lately = Seconds();
  ++account.running;
  ++running_;
}

void Shares::end(const std::string& address, Seconds deposit, Moment moment) {
  Account& account = settled(address, moment);
  account.deposits = --account.running == 0 ? Seconds() : account.deposits - deposit;
  --running_;
  forget_the_clear(moment.now);
}

void Shares::forget_the_clear(Deadline::Point now) {
  if (now < next_sweep_) {
    return;
  }
  next_sweep_ = now + std::chrono::seconds(1);
  std::erase_if(accounts_, [&](const auto& each) {
    const Account& account = each.second;
    return account.running == 0 && account.debt <= Seconds(now - account.at) * cores_;
  });
}

}  // namespace decant
