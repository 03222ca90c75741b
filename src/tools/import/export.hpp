// Writing out an entity's rows, in a form that an import reads back.
#pragma once

#include <functional>

#include "db/store.hpp"

namespace decant {

enum class ExportAs { csv, json };

/// Every row, hidden and owned ones too, from one snapshot and in the order of their making.
/// `write` gets the text piece by piece.
Result<> export_rows(Store& store, const Spec& spec, const Entity& entity, ExportAs form,
                     const std::function<void(std::string_view)>& write);

}  // namespace decant
