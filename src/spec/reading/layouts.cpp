// How one shape lays out its rows: `as`, `columns` and `show`.
#include <fmt/core.h>

#include "base/text.hpp"
#include "spec/reading/reading.hpp"

namespace decant {

void read_layout(const Node& node, Shape& shape) {
  if (const auto layout = node["as"].choice({"table", "chart"})) {
    shape.layout = static_cast<Layout>(*layout + 1);
    if (shape.vessel.value_or(Vessel::list) != Vessel::list || shape.effect == Effect::write) {
      node["as"].fault("wrong_kind", "only a read whose vessel is \"list\" can have \"as\"",
                       "make its \"vessel\" \"list\"");
    }
    shape.vessel = Vessel::list;
  }
  const Node columns = node["columns"];
  if (columns && !node["as"]) {
    columns.fault("missing_key", "only a table or a chart has columns", R"(add "as": "table")");
  }
  for (const Node& column : columns.is_object() ? columns.members() : columns.items()) {
    shape.columns.set(columns.is_object() ? column.name() : column.text(),
                      columns.is_object() ? column.text() : "");
  }
  node["show"].expect_keys(
      {"title", "subtitle", "text", "image", "amount", "was", "badge", "available", "facts"});
  shape.show = node["show"].value().record();
}

}  // namespace decant
