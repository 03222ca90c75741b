// Reading who speaks, and what they were looking at.
#pragma once

#include "turn/addresses.hpp"
#include "turn/state.hpp"

namespace decant {

/// Reads who the cookie stands for. For an unknown one, makes a new cookie and a newcomer.
Result<> recognise(TurnState& turn, Connection& connection);

/// Stands the dialogue at a turn, or at an address, to which unfinished forms and the focus come
/// along from the head. With neither, at the head.
Result<> recall(Pass& pass, const std::string& after);

/// Stands the dialogue at a stored turn, less the drafts whose writes have been made since.
Result<> stand_at(Pass& pass, const Turn& turn);

bool is_root(std::string_view target);

struct Place {
  Located located;
  Poured poured;
};

/// What an address shows, apart from any conversation. It is no turn.
Result<Place> pour_place(Pass& pass, const std::string& target);

}  // namespace decant
