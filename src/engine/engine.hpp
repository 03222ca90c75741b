// One turn of a conversation, and one look at an address.
#pragma once

#include <string>
#include <vector>

#include "base/task.hpp"
#include "engine/addresses.hpp"
#include "engine/input.hpp"
#include "engine/line.hpp"
#include "engine/scene.hpp"

namespace decant {

struct Served {
  enum class Found { here, moved, nothing };

  Found found = Found::here;
  std::string moved_to;
  Reply reply;
  std::string cookie;  ///< The one to hold from now on. Empty for a newcomer who only looked.
  Identity identity;
  std::vector<Turn> trail;           ///< The turns that led here, if they were asked for.
  std::vector<Reply> notifications;  ///< Those that came since the visitor last spoke.
  size_t stored = 0;                 ///< About how many bytes the turn added to the database.
};

/// Safe to use from any thread. An error is the store's, but for `unknown_turn`.
class Engine {
 public:
  explicit Engine(Services services) : services_(std::move(services)) {}

  /// An empty or unknown cookie starts a visitor. The turn is on disk when this returns.
  Task<Result<Served>> turn(Snapshot snapshot, Caller caller, Input input, Progress progress = {});

  /// `/` resumes the visitor's trail. Any other address is the same for all, and stores nothing.
  Task<Result<Served>> look(Snapshot snapshot, std::string cookie, std::string target);

  /// Who the cookie stands for, with the turns that led to `turn`, or else to their head.
  Task<Result<Served>> whereabouts(Snapshot snapshot, std::string cookie, std::string turn = {});

  /// Everything that the visitor has said, as `GET /-/trail` gives it.
  Task<Result<Value>> export_trail(Snapshot snapshot, std::string cookie);

  Task<Result<Sitemap>> sitemap(Snapshot snapshot, int64_t offset, int64_t most);

 private:
  Services services_;
  Line line_;
};

/// Forgets the trails, cookies, codes and jobs that have outlived their time. Blocks.
Result<> expire_the_old(Store& store, const Spec& spec, Instant now);

}  // namespace decant
