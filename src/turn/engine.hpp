// One turn of a conversation, and one look at an address.
#pragma once

#include <string>
#include <vector>

#include "base/task.hpp"
#include "db/change_log.hpp"
#include "identity/identity.hpp"
#include "plan/input.hpp"
#include "pour/pour.hpp"
#include "turn/addresses.hpp"
#include "turn/services.hpp"
#include "turn/trail_export.hpp"
#include "turn/turn_order.hpp"

namespace decant {

struct Pass;

/// Told each time that the reply grows, with the cookie that the visitor must hold from now on.
using Progress = std::function<void(const Reply& reply, const std::string& cookie)>;

struct Served {
  enum class Found { here, moved, nothing };

  Found found = Found::here;
  std::string moved_to;
  Reply reply;
  std::string cookie;  ///< The one to hold from now on. Empty for a newcomer who only looked.
  Identity identity;
  std::vector<Turn> trail;           ///< The turns that led here, unless it is a new turn.
  std::vector<Reply> notifications;  ///< Those that came since the visitor last spoke.
  size_t stored = 0;                 ///< About how many bytes the turn added to the database.
  /// For an address that is the same for others: under this key, and until `basis` no longer holds,
  /// what is made of the reply can be kept too.
  std::string cache_key;
  ReadSet basis;
  uint64_t version = 0;  ///< With a key: the same for as long as the reply is.
};

/// Safe to use from any thread. An error is the store's, but for `unknown_turn`.
class Engine {
 public:
  explicit Engine(Services services) : services_(std::move(services)) {}

  /// An empty or unknown cookie starts a visitor. The turn is on disk when this returns.
  Task<Result<Served>> turn(Edition edition, Caller caller, Input input, Progress progress = {});

  /// `/` resumes the visitor's trail. Any other address is the same for all, and stores nothing.
  Task<Result<Served>> look(Edition edition, std::string cookie, std::string target);

  /// Who the cookie stands for, with the turns that led to `turn`, or else to their head.
  Task<Result<Served>> whereabouts(Edition edition, std::string cookie, std::string turn = {});

  /// The next piece of the JSON that `GET /-/trail` gives. Empty at its end.
  Task<Result<std::string>> export_trail(Edition edition, std::string cookie,
                                         TrailExport& progress);

  /// Runs `work` on one snapshot, as whoever the cookie stands for. It is no turn.
  Task<Result<>> read_as(Edition edition, std::string cookie, std::function<Result<>(Pass&)> work);

  Task<Result<Sitemap>> sitemap(Edition edition, int64_t offset, int64_t most);

 private:
  Services services_;
  TurnOrder order_;
};

/// Forgets the trails, cookies, codes and jobs that have outlived their time. Blocks.
Result<> expire_the_old(Store& store, const Spec& spec, Instant now);

}  // namespace decant
