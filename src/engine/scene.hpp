// One turn in progress: who speaks, what they were looking at, and the pour as it takes form.
#pragma once

#include <optional>
#include <string>

#include "engine/context.hpp"
#include "engine/services.hpp"
#include "identity/identity.hpp"
#include "pour/pour.hpp"
#include "trail/tokens.hpp"

namespace decant {

/// Told each time that the reply grows, with the cookie that the visitor must hold from now on.
using Progress = std::function<void(const Reply& reply, const std::string& cookie)>;

struct Scene {
  const Services& services;
  Snapshot snapshot;
  std::string cookie;
  Progress progress;
  std::string client;

  Identity identity;
  bool newcomer = false;  ///< They have no row yet: recording the turn makes it.
  std::string turn;
  std::string parent;
  Context before;
  std::string said;
  std::optional<Understood> understood;

  const Spec& spec() const { return *snapshot.spec; }
  bool may_use(const Shape& shape) const { return shape.allows(identity.persona); }
};

/// A turn's answer, and all that recording it will change.
struct Poured {
  Reply reply;
  Context context;
  std::optional<Token> issued;
  Strings revoked;
  bool unmet = false;     ///< The sentence found no answer.
  bool recorded = false;  ///< It is in the trail already.
};

/// An empty answer that leads with `shape`, and leaves the visitor in its area. What was open
/// for another shape is paused.
Poured begin_pour(const Scene& scene, const Shape& shape);

/// An answer of one note, which leaves the visitor where they were. What was open is paused.
Poured pour_note(const Scene& scene, Reply::Kind kind, std::string text, std::string reason = {});

/// Puts the rows that the parts show into the context, for "the second one".
void note_screen(const Scene& scene, Poured& poured);

/// Sends the reply as it stands to a visitor who is watching it arrive.
void show_progress(const Scene& scene, const Reply& reply);

/// The turn's last touch: what was said and understood, and that nothing more will come.
void seal(const Scene& scene, Reply& reply);

/// Appends the turn with all that it changes, and makes it the head.
Result<> append_turn(Transaction& transaction, const Scene& scene, const Poured& poured);
/// About how much `append_turn` adds to the database.
size_t bytes_stored(const Scene& scene, const Poured& poured);

}  // namespace decant
