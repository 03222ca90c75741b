// A spec as a picture.
#pragma once

#include "spec/spec.hpp"

namespace decant {

/// A Mermaid flowchart. An area is a box around its shapes; a guard shows where it narrows.
std::string mermaid_graph(const Spec& spec);

}  // namespace decant
