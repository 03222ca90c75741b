// A write that a client has proposed, until its person settles it.
#pragma once

#include "turn/engine.hpp"

namespace decant {

struct Proposal {
  Identity identity;  ///< Of the visitor for whom it was made.
  Reply reply;
  bool is_open = false;
  bool is_spent = false;
};

/// The error is `unknown_turn` unless that turn of the cookie's visitor asked for a confirmation.
Task<Result<Proposal>> find_proposal(Engine& engine, Edition edition, std::string cookie,
                                     std::string turn);

/// The turn that confirms or cancels what the reply asks.
Input verdict_on(const Reply& reply, bool approved);

/// Makes the secret of a link that stands for this one proposal, for as long as it can be
/// confirmed.
Task<Result<std::string>> approval_for(const Services& services, const Spec& spec,
                                       const Served& served);

/// The turn that such a secret is for.
std::string turn_of_approval(std::string_view secret);

}  // namespace decant
