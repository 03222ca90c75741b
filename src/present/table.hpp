// A list as a table or a chart.
#pragma once

#include "identity/identity.hpp"
#include "pour/pour.hpp"
#include "run/filling.hpp"

namespace decant {

struct TableColumn {
  std::string name;
  std::string label;
  const Field* field = nullptr;  ///< Null if the rows are no entity's, or a call added it.
};

/// The shape's own, or else what the entity shows of a row, or else the members of the records.
std::vector<TableColumn> columns_of(const Spec& spec, const Shape& shape, const Array& rows);

/// The rows of a list's answer.
Array rows_in(const Value& answer);

ListTable tabulate(const Spec& spec, const Identity& identity, const Shape& shape,
                   const Filling& filling, const Value& answer, const Form& controls);

/// A chart's answer, with a row of zeros for each month that its rows skip.
Value with_every_month(const Spec& spec, const Shape& shape, const Value& answer);

}  // namespace decant
