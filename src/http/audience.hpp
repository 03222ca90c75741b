// Hands the store's changes to the event streams that they concern.
#pragma once

#include <atomic>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "db/store.hpp"
#include "http/bell.hpp"

namespace decant {

/// Safe to use from any thread. It must outlive its seats.
class Audience {
 public:
  /// One stream's place, which it leaves when it is destroyed.
  class Seat {
   public:
    explicit Seat(Audience& audience) : audience_(audience) {}
    ~Seat();
    Seat(const Seat&) = delete;
    Seat& operator=(const Seat&) = delete;

    /// Asks for the changes whose subject this is: a visitor, or the hash of a cookie.
    void follow(const std::string& subject);

    /// Nothing if the deadline passes or the audience is dismissed.
    Task<std::optional<Change>> next(Deadline deadline);

    /// Ends the wait in `next`.
    void give_up();

   private:
    friend Audience;
    std::optional<Change> take();

    Audience& audience_;
    std::vector<std::multimap<std::string, Seat*>::iterator> places_;
    std::list<Change> waiting_;
    Bell bell_;
    std::atomic<bool> given_up_ = false;
  };

  explicit Audience(Store& store);

  void dismiss();
  bool dismissed() const;

 private:
  void tell(const Change& change);

  mutable std::mutex mutex_;  ///< Also guards each seat's `places_` and `waiting_`.
  std::multimap<std::string, Seat*> seats_;
  bool dismissed_ = false;
  std::shared_ptr<void> subscription_;
};

}  // namespace decant
