#include "engine/scene.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"
#include "engine/filling.hpp"
#include "pour/encoding.hpp"
#include "pour/plain.hpp"

namespace decant {

namespace {

constexpr size_t kMostPaused = 3;

/// The drafts that outlive a turn about `shape`. A quick one, such as adding a
/// product, is offered once and then forgotten; a longer form waits until it is done or cancelled.
void carry_drafts(const Scene& scene, std::string_view shape, Context& context) {
  for (const Draft& draft : scene.before.paused) {
    const Shape& begun = *scene.spec().shape(draft.shape);
    if (draft.shape != shape && !is_quick(begun) && scene.may_use(begun)) {
      context.paused.push_back(draft);
    }
  }
  if (const auto& open = scene.before.open; open && open->shape != shape) {
    const Shape& begun = *scene.spec().shape(open->shape);
    if (scene.may_use(begun) && (shape.empty() || begun.effect == Effect::write)) {
      context.paused.push_back(*open);
      context.offered = true;
    }
  }
  if (context.paused.size() > kMostPaused) {
    context.paused.erase(context.paused.begin());
  }
}

void place_in(const Spec& spec, const std::string& area, Poured& poured) {
  poured.context.area = poured.reply.area = area;
  if (const Area* inner = spec.area(area)) {
    poured.reply.address = "/" + spec.top_area(*inner)->name;
  }
}

/// The shape, the areas around it, and the calls and entities that it used.
Strings names_met(const Spec& spec, const Reply& reply) {
  const bool answered = reply.kind == Reply::Kind::answer || reply.kind == Reply::Kind::composite;
  const Shape* lead = spec.shape(reply.shape);
  const auto part = std::ranges::find(reply.pour.parts, reply.shape, &Part::id);
  const bool written =
      part != reply.pour.parts.end() && std::holds_alternative<Receipt>(part->body);
  if (!lead || !answered || (lead->effect == Effect::write && !written)) {
    return {};
  }
  Strings met;
  for (const Shape* shape = lead; shape; shape = spec.area(shape->area)) {
    met.push_back(shape->name);
  }
  if (part != reply.pour.parts.end()) {
    for (const Strings* names : {&part->verify.calls, &part->verify.read, &part->verify.wrote}) {
      met.insert(met.end(), names->begin(), names->end());
    }
  }
  std::erase_if(met, [&](const std::string& name) { return !has(spec.remembered, name); });
  return met;
}

}  // namespace

Poured begin_pour(const Scene& scene, const Shape& shape) {
  Poured poured;
  poured.reply.turn = scene.turn;
  poured.reply.shape = shape.name;
  poured.reply.pour.phrase = shape.label;
  poured.context.screen = scene.before.screen;
  place_in(scene.spec(), shape.is_area ? shape.name : shape.area, poured);
  carry_drafts(scene, shape.name, poured.context);
  return poured;
}

Poured pour_note(const Scene& scene, Reply::Kind kind, std::string text, std::string reason) {
  const std::string id(kind == Reply::Kind::answer ? "note" : kind_name(kind));
  Poured poured;
  poured.reply.turn = scene.turn;
  poured.reply.kind = kind;
  poured.reply.pour.parts.push_back(
      {.id = id,
       .body = Note{std::move(text)},
       .verify = {.area = scene.before.area, .reason = std::move(reason)}});
  poured.context.screen = scene.before.screen;
  poured.context.shape = scene.before.shape;
  poured.context.args = scene.before.args;
  poured.context.gated = scene.before.gated;
  place_in(scene.spec(), scene.before.area, poured);
  carry_drafts(scene, "", poured.context);
  return poured;
}

void note_screen(const Scene& scene, Poured& poured) {
  std::vector<Listed> screen;
  for (const Part& part : poured.reply.pour.parts) {
    Listed listed{part.id};
    for (const Item& item : items_in(part)) {
      if (!item.entity.empty() && (listed.ids.empty() || item.entity == listed.entity)) {
        listed.entity = item.entity;
        listed.ids.push_back(item.id);
      }
    }
    if (!listed.ids.empty()) {
      screen.push_back(std::move(listed));
    }
  }
  const bool lists = std::ranges::any_of(poured.reply.pour.parts, [&](const Part& part) {
    return part.id == poured.reply.shape && std::holds_alternative<List>(part.body);
  });
  if (screen.empty() && !lists) {
    return;
  }
  const auto earlier = std::ranges::find_if(
      scene.before.screen, [](const Listed& listed) { return listed.ids.size() > 1; });
  if (!lists && screen[0].ids.size() == 1 && earlier != scene.before.screen.end()) {
    screen.insert(screen.begin() + 1, {"", earlier->entity, earlier->ids});
  }
  poured.context.screen = std::move(screen);
}

void show_progress(const Scene& scene, const Reply& reply) {
  if (scene.progress) {
    Reply shown = reply;
    shown.pour.said = scene.said;
    scene.progress(shown, scene.cookie);
  }
}

void seal(const Scene& scene, Reply& reply) {
  reply.pour.said = scene.said;
  reply.pour.understood = scene.understood;
  reply.pour.done = true;
}

Result<> append_turn(Transaction& transaction, const Scene& scene, const Poured& poured) {
  const std::string& visitor = scene.identity.visitor.id;
  const Reply& reply = poured.reply;
  const Instant now = scene.identity.now;
  if (scene.newcomer) {
    TRY(start_guest(transaction, visitor, scene.cookie, now));
  }
  Tokens tokens(transaction, visitor);
  for (const std::string& token : poured.revoked) {
    TRY(tokens.revoke(token, now));
  }
  if (poured.issued) {
    TRY(tokens.issue(*poured.issued));
  }
  // A read is poured afresh when it is seen again, so its rows are not copied into the trail.
  const bool is_read = !reply.shape.empty() && reply.shape == poured.context.shape;
  const Turn turn{.id = reply.turn,
                  .parent = scene.parent,
                  .at = now,
                  .said = scene.said,
                  .phrase = reply.pour.phrase,
                  .kind = std::string(kind_name(reply.kind)),
                  .shape = reply.shape,
                  .context = encode(poured.context),
                  .reply = is_read ? Value() : encode(reply)};
  Trail trail(transaction, visitor);
  if (poured.unmet && !scene.said.empty()) {
    TRY(trail.note_unmet(turn, scene.before.area));
  }
  return trail.append(turn, names_met(scene.spec(), reply));
}

size_t bytes_stored(const Scene& scene, const Poured& poured) {
  constexpr size_t kIdsAndIndexes = 400;
  const bool is_read = !poured.reply.shape.empty() && poured.reply.shape == poured.context.shape;
  return kIdsAndIndexes + scene.said.size() + to_json(encode(poured.context)).size() +
         (is_read ? 0 : to_json(encode(poured.reply)).size());
}

}  // namespace decant
