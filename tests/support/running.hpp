// An application on the real model, with a clock and a mailbox that the test holds.
#pragma once

#include <atomic>
#include <mutex>

#include "app/guest.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "db/store.hpp"
#include "identity/codes.hpp"
#include "language/assent.hpp"
#include "pour/plain.hpp"
#include "tests/support/apps.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/models.hpp"

namespace decant {

inline Reply send(Guest& guest, const std::string& json) {
  return must(guest.utter(must(parse_json(json))));
}

inline std::string text_of(const Reply& reply) {
  return join(plain_lines(reply.pour), "\n");
}

/// Empty if the reply holds no confirmation.
inline std::string token_of(const Reply& reply) {
  for (const Part& part : reply.pour.parts) {
    if (const auto* confirm = std::get_if<ConfirmWrite>(&part.body)) {
      return confirm->token;
    }
  }
  return {};
}

/// Proposes a write and confirms it.
inline Reply write(Guest& guest, const std::string& json) {
  return must(guest.utter(Record{{"confirm", token_of(send(guest, json))}}));
}

inline const std::string kCheckout =
    R"({"shape": "checkout", "args": {"name": "Ann Lee", "email": "ann@example.com",
  "street": "12 Alder Way", "city": "Portland", "postcode": "97205", "country": "US"}})";

class Running {
 public:
  explicit Running(Path folder = shop_folder()) : folder_(std::move(folder)) { restart(); }

  /// Opens the same database again. Guests from before must not be used after.
  void restart() {
    application_.reset();
    const AppOptions options{.database = database_,
                             .staff = {"boss@example.com"},
                             .jobs_by_hand = true,
                             .clock = [this] { return system_time() + waited_.load(); },
                             .send_mail =
                                 [this](const Mail& mail) {
                                   if (mail_fails) {
                                     return Result<>(Error{"mail_failed", "the server is down"});
                                   }
                                   const std::scoped_lock lock(mutex_);
                                   mailbox_.push_back(mail);
                                   return Result<>();
                                 }};
    application_ = must(Application::open(must_load(folder_), test_models(), options));
  }

  Application& operator*() { return *application_; }
  Application* operator->() { return application_.get(); }

  /// Moves the clock on, and runs the jobs that fall due.
  void wait(Millis time = {}) {
    waited_ = waited_.load() + time;
    must(application_->run_due_jobs());
  }

  std::vector<Mail> mailbox() {
    const std::scoped_lock lock(mutex_);
    return mailbox_;
  }

  Guest signed_in(const std::string& email) {
    Guest guest(*application_);
    must(guest.utter(Record{{"shape", "signIn"}, {"args", Record{{"email", email}}}}));
    std::string mail = mailbox().back().text;
    must(guest.utter(Record{{"text", mask_digits(mail, kCodeLength)}}));
    return guest;
  }

  /// The rows of a query on the database itself.
  Value query(const std::string& sql) {
    Array rows;
    must(application_->services().store.read([&](Connection& connection) -> Result<> {
      for (Array& row : TRY(connection.query(sql))) {
        rows.push_back(row.size() == 1 ? row[0] : Value(std::move(row)));
      }
      return {};
    }));
    return rows;
  }

  std::atomic<bool> mail_fails = false;

 private:
  Path folder_;
  Scratch data_;
  std::string database_ = new_database(data_);
  std::atomic<Millis> waited_{};
  std::mutex mutex_;
  std::vector<Mail> mailbox_;
  std::unique_ptr<Application> application_;
};

}  // namespace decant
