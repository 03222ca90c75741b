// Reading an application's spec, and saying everything that is wrong with it.
#pragma once

#include <functional>
#include <memory>

#include "spec/fault.hpp"
#include "spec/spec.hpp"

namespace decant {

/// Finds the faults that only a later layer can see. The spec that it gets may have others.
using SpecCheck = std::function<Faults(const Spec&)>;

/// Reads spec.json and the files that it names. The faults are in order of file and line.
Result<std::shared_ptr<const Spec>, Faults> load_spec(const Path& folder,
                                                      const SpecCheck& more = {});

}  // namespace decant
