#include "mcp/proposal.hpp"

#include "commit/commit.hpp"
#include "identity/clients.hpp"
#include "pour/encoding.hpp"
#include "pour/read_only.hpp"
#include "run/run.hpp"
#include "trail/tokens.hpp"

namespace decant {

Task<Result<Proposal>> find_proposal(Engine& engine, Edition edition, std::string cookie,
                                     std::string turn) {
  Result<Proposal> proposal = Error{"unknown_turn", "this confirmation is unknown, or has expired"};
  const std::function<Result<>(Pass&)> find = [&](Pass& pass) -> Result<> {
    const Identity& identity = pass.dialogue.identity;
    const auto found = Trail(pass.connection, identity.visitor.id).find(turn);
    if (!found) {
      return found.error();
    }
    if (const Reply reply = *found ? decode_reply((*found)->reply) : Reply();
        confirmation_in(reply.pour)) {
      const auto token =
          Tokens(pass.connection, identity.visitor.id).find(confirmation_in(reply.pour)->token);
      if (!token) {
        return token.error();
      }
      proposal = Proposal{identity, reply, *token && (*token)->open(identity.now),
                          *token && !(*token)->receipt.empty()};
    }
    return {};
  };
  const Result<> read = co_await engine.read_as(edition, cookie, find);
  co_return read ? proposal : read.error();
}

Input verdict_on(const Reply& reply, bool approved) {
  Input input{.what = Input::Cancel{}, .after = reply.turn};
  if (approved) {
    input.what = Input::Confirm{confirmation_in(reply.pour)->token};
  }
  return input;
}

Task<Result<std::string>> approval_for(const Services& services, const Spec& spec,
                                       const Served& served) {
  const std::string secret = served.reply.turn + "." + new_cookie();
  const Store::Write add = [&](Transaction& transaction) {
    return Visitors(transaction)
        .add_cookie(cookie_hash(cookie_for(Secret::approval, secret)), served.identity.visitor.id,
                    served.identity.now + spec.settings.confirm_within);
  };
  const Result<> added = co_await commit(services.store, add);
  co_return added ? Result<std::string>(secret) : added.error();
}

std::string turn_of_approval(std::string_view secret) {
  return std::string(secret.substr(0, secret.find('.')));
}

}  // namespace decant
