// The booking archetype on a database of its own, with a clock that a test can move.
#pragma once

#include <atomic>
#include <mutex>

#include "app/guest.hpp"
#include "base/text.hpp"
#include "db/store.hpp"
#include "pour/plain.hpp"
#include "rows/rows.hpp"
#include "tests/support/apps.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/models.hpp"

namespace decant {

class Guesthouse : public testing::Test {
 protected:
  /// `settings` are the payments connector's.
  void open(const std::string& settings = R"("stripe": false)") {
    const Path folder = scratch_.path() / "app";
    copy(Path(DECANT_SOURCE_DIR) / "archetypes/booking", folder,
         std::filesystem::copy_options::recursive);
    std::string spec = must(read_text(folder / "spec.json"));
    const std::string_view shipped = R"("stripe": false)";
    scratch_.write("app/spec.json", spec.replace(spec.find(shipped), shipped.size(), settings));
    const AppOptions options{.database = new_database(scratch_),
                             .threads = 4,
                             .jobs_by_hand = true,
                             .clock = [this] { return now_.load(); },
                             .send_mail =
                                 [this](const Mail& mail) {
                                   const std::scoped_lock lock(mutex_);
                                   mailed_ += mail.subject + "\n" + mail.text + "\n";
                                   return Result<>();
                                 }};
    house_ = must(Application::open(must_load(folder), test_models(), options));
  }

  static std::string shown(const Reply& reply) { return join(plain_lines(reply.pour), "\n"); }

  /// The body that confirms the write.
  static Value propose(Guest& guest, const std::string& shape, const Record& args) {
    const Reply reply = must(guest.utter(Record{{"shape", shape}, {"args", args}}));
    const auto* confirm = std::get_if<ConfirmWrite>(&reply.pour.parts.back().body);
    if (!confirm) {
      throw std::runtime_error("no confirmation:\n" + shown(reply));
    }
    return Record{{"confirm", confirm->token}};
  }

  /// In the Garden Room, at $112 a night in March.
  static Record stay(const std::string& dates) {
    return {{"room", "garden"},
            {"dates", dates},
            {"guests", 2},
            {"name", "Ann Lee"},
            {"email", "ann@example.com"}};
  }

  std::vector<Record> rows(const std::string& entity, const Record& where = {}) const {
    const auto spec = house_->edition().spec;
    std::vector<Record> found;
    must(house_->services().store.read([&](Connection& connection) -> Result<> {
      Rows all(connection, *spec, *spec->entity(entity), {.reach = {.across = true}});
      found = TRY(all.list({.where = where, .limit = 1000}));
      return {};
    }));
    return found;
  }

  /// Runs no job.
  void pass(Millis time) { now_ = now_.load() + time; }

  /// Runs the jobs that are due, and gives the mail that they sent.
  std::string settle() {
    must(house_->run_due_jobs());
    const std::scoped_lock lock(mutex_);
    return std::exchange(mailed_, "");
  }

  Scratch scratch_;
  std::atomic<Instant> now_{*parse_timestamp("2027-01-11T15:00:00Z")};
  std::mutex mutex_;
  std::string mailed_;
  std::unique_ptr<Application> house_;
};

}  // namespace decant
