// Running a Lua rule, whose only reach is the built-in calls of its area.
#pragma once

#include "run/data_handle.hpp"
#include "spec/fault.hpp"

namespace decant {

Result<std::string, Fault> compile_lua(const std::string& file, const std::string& source);

/// The file that `require(name)` means in this call.
std::string module_file(const Call& call, const std::string& name);

/// Each run has a fresh state, with a cap on its memory and the plan's deadline. A rule's refusal
/// is the error `refused`, with its choices in `options`. Any other error gives the file and line.
Result<Value> run_rule(const Call& call, const Record& args, DataHandle& data, Array& options);

}  // namespace decant
