// An application's Lua and SQL, checked and made ready once for each version of its spec.
#pragma once

#include <map>

#include "run/sql/statement.hpp"
#include "spec/fault.hpp"

namespace decant {

struct CompiledCalls {
  std::map<std::string, std::string> bytecode;     ///< By the Lua file's path.
  std::map<std::string, SqlStatement> statements;  ///< By the call's name.
  Faults faults;
};

/// Also faults a report that reads outside the data of a shape that uses it.
CompiledCalls compile_calls(const Spec& spec);

}  // namespace decant
