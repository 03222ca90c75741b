// The pours that run nothing: `ask`, `gate`, and leaving a draft.
#include <fmt/core.h>

#include "engine/chips.hpp"
#include "engine/stages.hpp"

namespace decant {

Poured pour_ask(const Scene& scene, Doubt doubt) {
  Poured poured = pour_note(scene, Reply::Kind::ask, doubt.text, doubt.reason);
  poured.reply.pour.phrase = "Let’s try again";
  poured.reply.pour.chips = doubt.chips.empty() ? ways_on(scene) : std::move(doubt.chips);
  poured.unmet = doubt.unmet;
  return poured;
}

Poured pour_gate(const Scene& scene, const Shape& shape, const Record& args, const std::string& why) {
  const Shape* way_in = sign_in_shape(scene.spec());
  const bool can_sign_in = way_in && scene.may_use(*way_in) && scene.identity.visitor.email.empty();
  Poured poured = pour_note(
      scene, Reply::Kind::gate,
      can_sign_in ? why + (why.empty() ? "" : " ") + "Please sign in first. We will mail you a code, and then carry on from here."
                  : "That is not open to you.",
      why.empty() ? fmt::format("not open to the persona {}", scene.identity.persona) : "past a cap on guests");
  Pour& pour = poured.reply.pour;
  pour.phrase = can_sign_in ? "Sign in to go on" : "Not open to you";
  pour.chips = ways_on(scene);
  if (can_sign_in) {
    std::erase_if(pour.chips, [&](const Chip& chip) { return chip.shape == way_in->name; });
    pour.chips.insert(pour.chips.begin(), chip_for(scene.spec(), *way_in));
    poured.context.gated = Draft{shape.name, args};
  }
  return poured;
}

Poured pour_cancel(const Scene& scene) {
  const Context& before = scene.before;
  const Draft* left = before.open ? &*before.open : nullptr;
  if (!left && !before.paused.empty()) {
    left = &before.paused.back();
  }
  Poured poured =
      pour_note(scene, Reply::Kind::answer,
                left ? "All right. Nothing was changed." : "There is nothing to cancel.");
  poured.reply.pour.phrase = left ? "Cancelled" : "Nothing is open";
  poured.reply.pour.chips = ways_on(scene);
  poured.context.gated.reset();
  poured.context.offered = false;
  if (left) {
    std::erase_if(poured.context.paused,
                  [&](const Draft& draft) { return draft.shape == left->shape; });
    poured.revoked.push_back(left->token);
  }
  return poured;
}

}  // namespace decant
