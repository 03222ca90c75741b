// An application's understanding on the real model and its seeds, for tests that speak to it.
#pragma once

#include "encoder/queue.hpp"
#include "resolve/resolve.hpp"
#include "rows/open.hpp"
#include "search/catalogue.hpp"
#include "tests/support/apps.hpp"
#include "tests/support/model.hpp"

namespace decant {

class Listening {
 public:
  explicit Listening(const Path& folder, const Path& cache = cache_folder())
      : spec_(must_load(folder)), store_(must(open_store_copy("", *spec_))) {
    catalogue_ = must(Catalogue::open(spec_, *store_, shared_test_encoder(), queue_));
    interpreter_ = Interpreter::make(spec_, shared_test_encoder(), cache);
    catalogue_->wait_until_embedded();
  }

  static const Listening& shop() {
    static const Listening shop(shop_folder());
    return shop;
  }

  const Spec& spec() const { return *spec_; }

  Understanding hear(std::string_view text, Situation situation = {}) const {
    situation.now = system_time();
    Understanding heard;
    must(store_->read([&](Connection& connection) -> Result<> {
      heard = TRY(
          resolve(interpreter_->interpret(text, situation), situation, *catalogue_, connection));
      return {};
    }));
    return heard;
  }

  /// The shape, "gate: " and the guarded shape, or "ask".
  std::string outcome(std::string_view text, const Situation& situation = {}) const {
    const Understanding heard = hear(text, situation);
    if (heard.outcome == Understanding::Outcome::gate) {
      return "gate: " + heard.guarded;
    }
    return heard.outcome == Understanding::Outcome::shape ? heard.best : "ask";
  }

 private:
  std::shared_ptr<const Spec> spec_;
  std::unique_ptr<Store> store_;
  EncoderQueue queue_{1, 256};
  std::shared_ptr<Catalogue> catalogue_;
  std::shared_ptr<const Interpreter> interpreter_;
};

/// An application of those `shapes`, with no entities.
inline Listening listening_to(const std::string& shapes, const Path& cache = cache_folder()) {
  const Scratch folder;
  write_spec(folder, R"("shapes": )" + shapes);
  return Listening(folder.path(), cache);
}

}  // namespace decant
