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

/// Tells `live` what an export from `exported` held, so that importing it undoes no later edit.
/// `exported` is a copy of `live`, or the same store if nothing has written since.
Result<> record_export(Store& exported, Store& live, const Spec& spec, const Entity& entity);

}  // namespace decant
