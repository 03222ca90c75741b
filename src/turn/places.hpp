// What is at an address, from the cache while the rows that it shows stay the same.
#pragma once

#include "run/run.hpp"
#include "turn/engine.hpp"

namespace decant {

/// Fills in what `served` says of the address. It says nothing of the visitor.
Result<> read_place(Pass& pass, const std::string& target, Served& served);

}  // namespace decant
