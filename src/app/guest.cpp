#include "app/guest.hpp"

#include "turn/engine.hpp"

namespace decant {

Result<Reply> Guest::utter(const Value& body) {
  const Edition edition = application_->edition();
  Input input = TRY(read_input(body, *edition.spec));
  Served served =
      TRY(block_on(application_->engine().turn(edition, {cookie_, client_}, std::move(input))));
  cookie_ = served.cookie;
  return std::move(served.reply);
}

Result<Reply> Guest::open(const std::string& address) {
  Served served =
      TRY(block_on(application_->engine().look(application_->edition(), cookie_, address)));
  switch (served.found) {
    case Served::Found::moved:
      return Error{"moved", served.moved_to};
    case Served::Found::nothing:
      return Error{"not_found", "there is nothing at " + address};
    case Served::Found::here:
      break;
  }
  return std::move(served.reply);
}

}  // namespace decant
