#include "turn/recall.hpp"

#include "base/ids.hpp"
#include "plan/drafts.hpp"
#include "present/chips.hpp"

namespace decant {

Result<> recognise(TurnState& turn, Connection& connection) {
  const Spec& spec = turn.dialogue.spec;
  const Services& services = turn.services;
  Identity& identity = turn.dialogue.identity;
  if (turn.newcomer) {
    return {};
  }
  identity =
      TRY(turn.caller.cookie.empty()
              ? identity_of(connection, spec, services.staff, std::nullopt, services.clock())
              : identify(connection, spec, services.staff, turn.caller.cookie, services.clock()));
  identity.client = turn.caller.client;
  turn.newcomer = identity.visitor.id.empty();
  if (turn.newcomer) {
    turn.caller.cookie = turn.caller.keeps_cookie ? turn.caller.cookie : new_cookie();
    identity.visitor.id = random_id("v_");
  }
  return {};
}

Result<> stand_at(Pass& pass, const Turn& turn) {
  Dialogue& dialogue = pass.dialogue;
  Context& before = dialogue.before = decode_context(turn.context, dialogue.spec);
  dialogue.parent = turn.id;
  Tokens tokens(pass.connection, dialogue.identity.visitor.id);
  if (const std::string receipt = before.open ? TRY(tokens.receipt_for(before.open->id)) : "";
      !receipt.empty()) {
    dialogue.finished = {before.open->shape, receipt};
    before.open.reset();
  }
  for (Draft& draft : std::exchange(before.paused, {})) {
    if (TRY(tokens.receipt_for(draft.id)).empty()) {
      before.paused.push_back(std::move(draft));
    } else {
      before.offered = false;
    }
  }
  return {};
}

Result<> recall(Pass& pass, const std::string& after) {
  Dialogue& dialogue = pass.dialogue;
  const Visitor& visitor = dialogue.identity.visitor;
  const bool at_address = after.starts_with('/');
  const std::string& id = at_address || after.empty() ? visitor.head : after;
  dialogue.before = {};
  if (const auto turn =
          id.empty() ? std::nullopt : TRY(Trail(pass.connection, visitor.id).find_context(id))) {
    TRY(stand_at(pass, *turn));
  }
  if (at_address) {
    Context there = TRY(pour_place(pass, after)).poured.context;
    carry_drafts(dialogue, "", there);
    there.offered = false;
    there.wishes = dialogue.before.wishes;
    there.language = dialogue.before.language;
    dialogue.before.focus.merge(there.focus);
    there.focus = dialogue.before.focus;
    dialogue.before = std::move(there);
    dialogue.finished.reset();
  }
  return {};
}

bool is_root(std::string_view target) {
  return target == "/" || target.starts_with("/?");
}

Result<Place> pour_place(Pass& pass, const std::string& target) {
  const Spec& spec = pass.dialogue.spec;
  Dialogue apart{spec, pass.dialogue.identity};
  const Shape* home = spec.shape(spec.home);
  const Located located = is_root(target) ? Located{home && apart.may_use(*home) ? home : nullptr}
                                          : TRY(locate(pass.connection, spec, target));
  Pass looking{apart, pass.connection, pass.base, pass.cache, pass.read};
  Poured poured = present(apart, TRY(run(looking, plan_place(apart, located.shape, located.args))));
  pass.read.add(looking.read);
  pass.wanted.insert(pass.wanted.end(), looking.wanted.begin(), looking.wanted.end());
  if (poured.reply.kind == Reply::Kind::gate) {
    poured.reply.address = "/" + spec.top_area(*located.shape)->name;
    poured.reply.place = address_of(spec, *located.shape, {});
    pass.read.repeatable = false;
  }
  poured.reply.pour.done = true;
  return Place{located, std::move(poured)};
}

}  // namespace decant
