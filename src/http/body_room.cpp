#include "http/body_room.hpp"

#include "http/body.hpp"
#include "http/multipart.hpp"
#include "http/pages.hpp"
#include "http/panel.hpp"
#include "run/run.hpp"
#include "turn/engine.hpp"
#include "turn/uploads.hpp"

namespace decant {

constexpr uint64_t kMostStaffsUpload = 64 << 20;

Task<BodyRoom> room_for_body(Site& site, const Request& head) {
  BodyRoom room{kMostBodyBytes};
  if (head.content_type() != kMultipartType ||
      (head.path() != "/-/utter" && head.path() != "/-/stream")) {
    co_return room;
  }
  const std::function<Result<>(Pass&)> look = [&](Pass& pass) {
    const Identity& identity = pass.dialogue.identity;
    if (const uint64_t largest = largest_upload(pass.dialogue.spec, identity); largest > 0) {
      room = {std::max(identity.staff ? kMostStaffsUpload : kMostVisitorsUpload,
                       largest + kMostBodyBytes),
              identity.staff};
    }
    return Result<>();
  };
  Task<Result<>> looking =
      site.application.engine().read_as(site.application.edition(), visitors_cookie(head), look);
  if (const Result<> looked = co_await std::move(looking); !looked) {
    logged(looked.error());
  }
  co_return room;
}

}  // namespace decant
