// A YAML file as a Value, within limits that a hostile file cannot pass.
#pragma once

#include "base/files.hpp"
#include "base/value.hpp"

namespace decant::rasa {

/// Every scalar but null is a string, so "no" and "007" stay as written. Aliases and merge keys are
/// expanded. An error names the file and the line.
Result<Value> read_yaml(const Path& file);

/// The error for a project that cannot be converted.
Error bad_project(std::string message);

}  // namespace decant::rasa
